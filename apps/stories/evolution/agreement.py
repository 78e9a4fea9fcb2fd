"""Whether two answers to one question come to the same conclusion, however they word it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.figures.amounts import Amount
from apps.stories.evolution import values, words
from apps.stories.evolution.values import BLANK
from apps.tools.slots.mentions import Question

CLAUSE = re.compile(r"[^，。；！？,;!?.\n—]+")


@dataclass(frozen=True)
class Conclusion:
    """What an answer says beyond its question."""

    names: frozenset[str]
    amounts: Mapping[str, Amount]
    # With the values blanked.
    rest: str
    asked: frozenset[str]
    # The figures that it gives more than once.
    repeated: frozenset[str]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words.words_of(self.rest)

    @cached_property
    def remarks(self) -> list[str]:
        """The clauses that hold no value, and are no courtesy: verdicts and advice."""
        clauses = [each.strip() for each in CLAUSE.findall(self.rest) if BLANK not in each]
        return [each for each in clauses if set(words.words_of(each)) - self.asked]

    @property
    def size(self) -> int:
        return len(self.names) + len(self.amounts)

    def facts_beyond(self, other: "Conclusion") -> list[str]:
        theirs = other.amounts.values()
        amounts = [text for text, own in self.amounts.items() if not any(values.is_same(own, each) for each in theirs)]
        return [*sorted(self.names - other.names), *amounts]

    def remarks_beyond(self, other: "Conclusion") -> list[str]:
        theirs = frozenset(other.words)
        return [each for each in self.remarks if not is_mostly_echoed(set(words.words_of(each)) - self.asked, theirs)]


class Reader:
    """Reads the answers to one question, given the data that they drew on."""

    def __init__(self, question: str, known: Mapping[str, JsonValue], given: Iterable[str] = ()) -> None:
        """`given` are other ways to write what the question states, such as the days of its period."""
        self.known, self.question, self.given = known, Question(question).typed, frozenset(given)
        self.names = {str(each) for _path, each in values.leaves(dict(known)) if values.is_name(each)} | self.given
        self.amounts = values.amounts_in(self.question)

    def read(self, text: str) -> Conclusion:
        rest, found = values.without_names(values.plain(text, self.known), self.names)
        names, repeated = set(found.values()) - self.given, set[str]()
        amounts: dict[str, Amount] = {}
        for mention in values.numerals_in(rest):
            written = rest[mention.start : mention.end]
            if not mention.amounts or mention.kind == "moment":
                names.add(written)
            elif not any(mention.amounts[0].value == each.value for each in self.amounts):
                repeated |= {written} & amounts.keys()
                amounts[written] = mention.amounts[0]
            rest = values.blanked(rest, (mention.start, mention.end))
        names |= words.proper_names_in(rest)
        new = frozenset(each.lower() for each in names if not values.position(each, self.question))
        return Conclusion(new, amounts, rest, frozenset(words.words_of(self.question)), frozenset(repeated))


def is_mostly_echoed(said: set[str], others: frozenset[str]) -> bool:
    return 2 * sum(words.is_echoed(each, others) for each in said) >= len(said)


def difference(ours: Conclusion, confirmed: Conclusion) -> str:
    """Blank when they agree. One may say more than the other, but neither may say something else instead."""
    extra, lacking = ours.facts_beyond(confirmed), confirmed.facts_beyond(ours)
    if (extra and lacking) or 2 * len(lacking) > confirmed.size or (extra and 3 * len(extra) > 2 * ours.size):
        return instead(extra, lacking)
    if lacking and (again := ours.repeated - confirmed.repeated):
        return instead(sorted(again), lacking)
    if (extra := ours.remarks_beyond(confirmed)) and (lacking := confirmed.remarks_beyond(ours)):
        return instead(extra, lacking)
    if is_opposed(ours, confirmed) or is_swapped(ours, confirmed):
        return _("The figures agree, but the verdict differs.")
    return ""


def instead(ours: list[str], confirmed: list[str]) -> str:
    said = {name: _(", ").join(each[:5]) or "—" for name, each in (("ours", ours), ("confirmed", confirmed))}
    return _("Only the story says: %(ours)s. Only the confirmed answer says: %(confirmed)s.") % said


def is_opposed(one: Conclusion, other: Conclusion) -> bool:
    ours, theirs = words.judgements_in(one.rest), words.judgements_in(other.rest)
    if any((axis, not side) in theirs for axis, side in ours - theirs):
        return True
    denied = words.negated_in(one.rest) ^ words.negated_in(other.rest)
    return bool(denied & set(one.words) & set(other.words))


def is_swapped(one: Conclusion, other: Conclusion) -> bool:
    """The same sentence with an unrelated word in one place says something else."""
    frames = [re.sub(f"{BLANK}+", BLANK, each.rest) for each in (one, other)]
    changes = [each for each in SequenceMatcher(a=one.words, b=other.words).get_opcodes() if each[0] != "equal"]
    if len(changes) != 1 or changes[0][0] != "replace" or SequenceMatcher(a=frames[0], b=frames[1]).ratio() < 0.75:
        return False
    _kind, start, end, other_start, other_end = changes[0]
    theirs = frozenset(other.words[other_start:other_end])
    return not any(words.is_echoed(each, theirs) for each in one.words[start:end])
