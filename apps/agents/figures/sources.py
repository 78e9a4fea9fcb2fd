"""Decides whether each figure of a sentence has a source.

Among enough figures, one operation gives almost any number. So a match counts only if there were few candidates, or
if few of the figures around it would have matched too. The candidates that the sentence points at are tried first.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import JsonValue

from apps.agents.figures.amounts import Amount, before, loosened
from apps.agents.figures.facts import Fact, Facts, Origin
from apps.agents.figures.mentions import Mention, mentions_in
from apps.agents.figures.operations import Candidates, Pairs, Sense, Target, Working, quoted, shares, summaries
from apps.agents.figures.visible import visible
from apps.cards.blocks import Sourced

__all__ = ["Checked", "Origin", "Sources"]

FEW = 40  # candidates
CHANCE_POINTED_AT = 0.15
CHANCE = 0.05
MOST_OPERANDS = 400
RECENT = 4  # figures

CHANGE = re.compile(
    r"(?:增[长加]|[上下][升涨降跌滑]|减少|[提降][高低升]|\b(?:up|down|rose|fell|grew|dropped|by))[了约 ]*\Z"
)
SHARE = re.compile(r"(?:占[^,，。0-9]{0,8}|\b(?:accounts? for|accounted for|share (?:of|is|was)) )\Z")
COUNT = re.compile(r"count|rows|total|distinct|数", re.I)
TOTAL = re.compile(r"\b(?:total|overall|all)\b|[合总小共]计|全部|整体")

Tier = tuple[Candidates, float]


@dataclass(frozen=True)
class Checked:
    # Their places count from the start of the text that was checked.
    figures: list[Sourced]
    unsourced: list[str]


class Stock:
    """Some values, read only when a figure is first looked for in them."""

    def __init__(self, values: Sequence[tuple[Origin, JsonValue]] = ()) -> None:
        self.values = values

    def including(self, origin: Origin, value: JsonValue) -> "Stock":
        return self if (origin, value) in self.values else Stock([*self.values, (origin, value)])

    @cached_property
    def facts(self) -> Facts:
        facts = Facts()
        for origin, value in self.values:
            facts.take(origin, value)
        # A result is shown again with fewer rows as the prompt fills up.
        if len({origin for origin, _value in self.values}) < len(self.values):
            facts.all = list({(*each[:3], each.is_count): each for each in facts.all}.values())
        return facts

    @cached_property
    def quotes(self) -> Candidates:
        return quoted(self.facts.all)

    @cached_property
    def operands(self) -> list[Fact]:
        """A summary's words repeat its table's cells, and are no further figures."""
        cells = {rough(each.value) for each in self.facts.all if not each.in_words}
        words = {rough(each.value): each for each in self.facts.all if each.in_words}
        fresh = [each for value, each in words.items() if value not in cells]
        return [*(each for each in self.facts.all if not each.in_words), *fresh]

    @cached_property
    def columns(self) -> list[list[Fact]]:
        return list(self.facts.columns())

    @cached_property
    def summaries(self) -> Candidates:
        return summaries(self.columns)

    @cached_property
    def shares(self) -> Candidates:
        return shares(self.columns, None)

    @cached_property
    def pairs(self) -> list[Pairs]:
        return pairs_of(self.operands)


def rough(value: float) -> float:
    return round(value, 2 if abs(value) >= 1 else 4)


def pairs_of(facts: Sequence[Fact]) -> list[Pairs]:
    return [Pairs(facts, "column"), Pairs(facts, "row")] if 1 < len(facts) <= MOST_OPERANDS else []


class Sources:
    def __init__(self) -> None:
        self.added, self.shown = Stock(), Stock()
        # A sentence may work on the figures of those before it.
        self.recent: deque[Fact] = deque(maxlen=RECENT)

    def add(self, origin: Origin, value: JsonValue) -> None:
        """Its figures may be quoted."""
        self.added = self.added.including(origin, value)

    def show(self, origin: Origin, value: JsonValue) -> None:
        """The model has seen this, so its figures may be quoted, and be operands too. It may be called again."""
        self.shown = self.shown.including(origin, value)

    def check(self, text: str) -> Checked:
        seen = visible(text)
        if not (mentions := mentions_in(seen.text)):
            return Checked([], [])
        sentence = Sentence(self, seen.text, mentions)
        figures, unsourced = [], []
        for mention in mentions:
            if (workings := sentence.account_for(mention)) is None:
                unsourced.append(seen.text[mention.start : mention.end])
            figures += [sourced(*seen.span(each.start, each.end), how) for each, how in (workings or {}).items()]
        self.recent.extend(each for each in sentence.stated if each not in self.recent)
        return Checked(figures, unsourced)


class Sentence:
    def __init__(self, sources: Sources, text: str, mentions: list[Mention]) -> None:
        self.shown, self.added, self.recent = sources.shown, sources.added, list(sources.recent)
        self.text, self.mentions = text, mentions
        self.named = self.shown.facts.named_in(text, mentions)
        amounts = [amount for each in mentions if each.kind == "amount" for amount in each.amounts]
        quotes = [self.quote(amount) for amount in amounts]
        self.stated = list(dict.fromkeys(each.operands[0] for each in quotes if each))

    def account_for(self, mention: Mention) -> dict[Amount, Working] | None:
        """None when it has no source. An id, a date or a rank that has one is no figure, and has no working."""
        is_name = mention.kind in ("id", "moment") or any("<" in key for key in self.known(mention, self.shown))
        if is_name and self.known(mention, self.shown):
            return {}
        if self.is_self_evident(mention):
            return {}
        for find in (self.quote, self.quote_hedged, self.work_out, self.work_out_hedged, self.quote_unseen):
            found = {each: working for each in mention.amounts if (working := self.quote(each) or find(each))}
            if mention.amounts and len(found) == len(mention.amounts):
                return found
            if self.known(mention, self.shown) or (is_name and self.known(mention, self.added)):
                return {}
        return {} if self.known(mention, self.added) else None

    def is_self_evident(self, mention: Mention) -> bool:
        """A place in a list, some of its rows, or the 100% of a total."""
        if mention.kind not in ("rank", "amount"):
            return False
        amount, rows = mention.amounts[0], self.shown.facts.longest_list
        if amount.percent:
            is_whole = amount.value == 100 and self.sense_of(amount) != "change"
            return is_whole and self.text.startswith("|") and bool(TOTAL.search(self.text))
        return 0 < amount.value <= rows if mention.kind == "rank" else amount.counts_rows and 0 < amount.value < rows

    def quote_hedged(self, amount: Amount) -> Working | None:
        return self.quote(loose) if (loose := loosened(self.text, amount)) else None

    def work_out_hedged(self, amount: Amount) -> Working | None:
        return self.work_out(loose, is_hedged=True) if (loose := loosened(self.text, amount)) else None

    def known(self, mention: Mention, stock: Stock) -> set[str]:
        return stock.facts.keys.intersection(mention.keys)

    def quote(self, amount: Amount) -> Working | None:
        facts, quotes = self.shown.facts.all, self.shown.quotes
        for target in targets_of(amount):
            places = [each for each in quotes.matching(target) if fits(facts[each], amount)]
            if not places:
                continue
            best = min(places, key=lambda place: self.unlikeliness(facts[place]))
            # The sentence speaks of some rows, and this is another's.
            is_stray = self.named and facts[best].row not in {0, *self.named}
            if not is_stray or likely(quotes, target, CHANCE_POINTED_AT):
                return quotes.working(best)
        return None

    def unlikeliness(self, fact: Fact) -> tuple[bool, ...]:
        return (
            fact.row not in self.named,
            bool(self.named and fact.row),
            fact.is_count,
            fact.origin.step is None,
            fact.in_words,
        )

    def quote_unseen(self, amount: Amount) -> Working | None:
        """From the rows that the model was not shown, of which there may be enough to hold any short number."""
        for target in targets_of(amount):
            for candidates, limit in self.unseen:
                working = likely(candidates, target, limit)
                if working and fits(working.operands[0], amount):
                    return working
        return None

    @cached_property
    def unseen(self) -> list[Tier]:
        facts = self.added.facts
        named = facts.named_in(self.text, self.mentions)
        pointed_at = [each for each in facts.all if not each.row or each.row in named]
        return [(quoted(pointed_at), CHANCE_POINTED_AT), (self.added.quotes, CHANCE)]

    def work_out(self, amount: Amount, is_hedged: bool = False) -> Working | None:
        target = targets_of(amount)[0]
        for candidates, limit in self.tiers(self.sense_of(amount)):
            # So coarse a figure is near to what some pair gives, unless the sentence points at the pair.
            if is_hedged and limit != CHANCE_POINTED_AT:
                break
            working = likely(candidates, target, limit)
            if working and (not amount.counts_rows or is_counting(working)):
                return working
            # A difference is listed once, as the larger less the smaller.
            unsigned = likely(candidates, replace(target, sign=0), limit) if target.sign < 0 else None
            if unsigned and " − " in unsigned.how and "÷" not in unsigned.how:
                return replace(unsigned, how=f"−({unsigned.how})")
        # Rates that a tool gave as 5.2 and 4.1 are 1.1 points apart.
        if amount.percent and self.text[amount.start : amount.end].endswith(("点", "point", "points")):
            return self.work_out(amount._replace(percent=False))
        return None

    def sense_of(self, amount: Amount) -> Sense:
        if not amount.percent:
            return "amount"
        is_change, is_share = (before(each, self.text, amount.start) for each in (CHANGE, SHARE))
        return "change" if is_change else "share" if is_share else "percentage"

    def tiers(self, sense: Sense) -> Iterator[Tier]:
        def results(pairs: list[Pairs], limit: float) -> Iterator[Tier]:
            return ((each.results(sense), limit) for each in pairs)

        yield from results(self.stated_pairs, CHANCE_POINTED_AT)
        if sense in ("share", "percentage"):
            theirs = [cells for cells in self.shown.columns if not set(cells).isdisjoint(self.stated)]
            yield shares(theirs, {each.row for each in self.stated}), CHANCE_POINTED_AT
        yield self.shown.summaries, CHANCE_POINTED_AT
        if sense in ("share", "percentage"):
            yield shares(self.shown.columns, self.named | {each.row for each in self.stated}), CHANCE_POINTED_AT
        yield from results(self.named_pairs, CHANCE_POINTED_AT)
        if sense in ("share", "percentage"):
            yield self.shown.shares, CHANCE
        yield from results(self.shown.pairs, CHANCE)

    @cached_property
    def stated_pairs(self) -> list[Pairs]:
        lately = list(dict.fromkeys([*self.recent, *self.stated]))
        return [Pairs(each, "any") for each in (self.stated, lately) if 1 < len(each) <= MOST_OPERANDS]

    @cached_property
    def named_pairs(self) -> list[Pairs]:
        rows = [each for each in self.shown.operands if each.row in self.named]
        loose = [each for each in self.shown.operands if not each.row and not each.is_count]
        return [*pairs_of(rows), *pairs_of([*rows, *loose])[1:]] if rows else pairs_of(loose)


def targets_of(amount: Amount) -> list[Target]:
    """A tool may give 5% as 0.05 or as 5."""
    scales = [amount.shared_scale / 100] if amount.percent else []
    scales = list(dict.fromkeys([*scales, amount.shared_scale, 1]))
    return [Target(amount.value * scale, amount.step * scale, amount.sign) for scale in scales]


def fits(fact: Fact, amount: Amount) -> bool:
    if amount.counts_rows:
        return fact.value == amount.value
    return not (amount.percent and (fact.is_count or fact.quantity))


def is_counting(working: Working) -> bool:
    return all(each.is_count or COUNT.search(each.name) for each in working.operands) and "÷" not in working.how


def likely(candidates: Candidates, target: Target, limit: float) -> Working | None:
    places = candidates.matching(target)
    if places and (len(candidates.values) <= FEW or candidates.chance(target) <= limit):
        return candidates.working(places[0])
    return None


def sourced(start: int, end: int, working: Working) -> Sourced:
    origins = list(dict.fromkeys(each.origin for each in working.operands))
    main = max(origins, key=lambda each: each.step or 0)
    label = " · ".join(dict.fromkeys(each.label for each in origins))
    return Sourced(start=start, end=end, label=label, step=main.step, trace_id=main.trace_id, how=working.how[:200])
