"""Finds, for each part of the expected cards, the cheapest expression that gives it in every example."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from time import monotonic
from typing import Any

from apps.scenes.judging import is_same
from apps.scenes.writing.derivation.formats import forms, joined
from apps.scenes.writing.derivation.layout import bare, listed, record
from apps.scenes.writing.derivation.terms import ANY, MISSING, Rows, Term, Values, literal, terms_of

SECONDS, CONDITIONS, LOOKUP, FIXED_ITEMS, SAMPLE = 10, 6, 12, 30, 15
# These say how a block is drawn, so a field that happens to hold the same word is not their source.
DRAWING = ("type", "kind", "format", "tone", "key", "language", "label_format")
VARIABLES = ("row", "item", "part")
WORD = re.compile(r"[A-Z]?[a-z]+|[^\W_]+")


@dataclass(frozen=True)
class Fit:
    code: str
    # The places in the card that no expression gives. Each holds a guess.
    unmapped: tuple[str, ...] = ()


@dataclass
class Fitter:
    terms: Sequence[Term]
    depth: int = 0
    deadline: float = field(default_factory=lambda: monotonic() + SECONDS)

    @cached_property
    def forms(self) -> list[Term]:
        return [form for term in self.terms for form in forms(term)]

    def fit(self, wanted: Values, path: tuple[str, ...] = (), may_split: bool = True) -> Fit:
        found = self.attempts(wanted, path, may_split) if monotonic() < self.deadline else ()
        best = None
        for each in found:
            if not each.unmapped:
                return each
            best = each if best is None or len(each.unmapped) < len(best.unmapped) else best
        return best or self.guess(wanted, path)

    def attempts(self, wanted: Values, path: tuple[str, ...], may_split: bool) -> Iterator[Fit]:
        given, name = known(wanted), path[-1] if path else ""
        is_fixed = all(is_same(value, given[0]) for value in given)
        if all(isinstance(value, dict) for value in given):
            yield from self.copied(wanted, name) if any(given) else ()
            yield from self.of_objects(wanted, path)
        elif all(isinstance(value, list) for value in given) and any(given):
            yield from self.copied(wanted, name)
            yield from self.of_lists(wanted, path)
        elif is_fixed and (name in DRAWING or given[0] in (None, "", [])):
            yield from self.copied(wanted, name, by_name=True)
        else:
            yield from self.copied(wanted, name, by_name=is_fixed and len(given) > 1 and not isinstance(given[0], str))
            if all(isinstance(value, str) for value in given) and (len(given) == 1 or not is_fixed):
                yield from filter(None, [matched(text, wanted)] if (text := joined(self.forms, wanted)) else [])
        if is_fixed and not (isinstance(given[0], dict | list) and given[0]):
            yield Fit(literal(given[0]))
        if may_split:
            yield from self.looked_up(wanted, [term for term in self.terms if likeness(name, term.name)], repeats=0)
            yield from self.split(wanted, path)
            yield from self.looked_up(wanted, self.terms, repeats=2)

    def copied(self, wanted: Values, name: str, by_name: bool = False) -> Iterator[Fit]:
        is_lone = len({literal(value) for value in known(wanted)}) == 1
        fits = [
            (term.cost - 1.5 * likeness(name, term.name), fit)
            for term in self.forms
            if (fit := matched(term, wanted))
            if likeness(name, term.name) or not (by_name or (is_lone and term.cost > 4.5))
        ]
        if fits:
            yield min(fits, key=lambda each: each[0])[1]

    def of_objects(self, wanted: Values, path: tuple[str, ...]) -> Iterator[Fit]:
        given = known(wanted)
        if all(value.keys() == given[0].keys() for value in given):
            parts = {key: self.fit(part_of(wanted, key), (*path, key)) for key in given[0]}
            yield Fit(record({key: part.code for key, part in parts.items()}), unmapped_in(*parts.values()))

    def of_lists(self, wanted: Values, path: tuple[str, ...]) -> Iterator[Fit]:
        given = known(wanted)
        items = [item for value in given for item in value]
        # A card's blocks and a table's columns are laid out by its author, however many rows there are.
        is_layout = path[-1:] in (("blocks",), ("columns",), ("series",))
        by_rows = self.by_rows(wanted, path) if self.depth < len(VARIABLES) else iter(())
        yield from () if is_layout else by_rows
        if len(items) == len(given) * len(given[0]) == len(given) * max(map(len, given)) <= len(given) * FIXED_ITEMS:
            parts = [self.fit(part_of(wanted, place), (*path, str(place))) for place in range(len(given[0]))]
            yield Fit(listed([part.code for part in parts]), unmapped_in(*parts))
        yield from by_rows

    def by_rows(self, wanted: Values, path: tuple[str, ...]) -> Iterator[Fit]:
        variable, most = VARIABLES[self.depth], max(map(len, known(wanted)))
        lists = [Rows(term, variable) for term in self.terms if term.holds(list)]
        others = (source for rows in lists for source in chain(rows.filtered(), rows.orders()))
        for whole in chain((rows.source for rows in lists), others):
            for source in (whole, whole.then(f"@[:{most}]", lambda rows: rows[:most])):
                if all(
                    b is ANY or len([] if a is MISSING else a) == len(b)
                    for a, b in zip(source.values, wanted, strict=True)
                ):
                    yield from self.mapped(Rows(source, variable), wanted, path)
                    break

    def mapped(self, rows: Rows, wanted: Values, path: tuple[str, ...]) -> Iterator[Fit]:
        if monotonic() > self.deadline:
            return
        source = rows.source
        owners = [place for place, value in enumerate(source.values) if value is not MISSING for _row in value]
        cells = tuple(
            cell
            for value, cards in zip(source.values, wanted, strict=True)
            if value is not MISSING
            for cell in ([ANY] * len(value) if cards is ANY else cards)
        )
        kept = sampled(rows.item.values, cells)
        item = replace(rows.item, values=tuple(rows.item.values[index] for index in kept))
        outer = [
            replace(term, values=tuple(term.values[owners[index]] for index in kept), cost=term.cost + 1)
            for term in self.terms
            if term.is_plain and term.cost < 0.5
        ]
        fitter = Fitter([*terms_of(item), *outer], self.depth + 1, self.deadline)
        inner = fitter.fit(tuple(cells[index] for index in kept), path)
        # Rows that read nothing of their source only happen to be as many.
        if re.search(rf"\b{rows.variable}\b(?!\")", inner.code):
            code = listed([f"{inner.code} for {rows.variable} in {source.code}"], is_loop=True)
            yield Fit(
                guarded(source.code if inner.code == rows.variable else code, source.guards, "[]"), inner.unmapped
            )

    def split(self, wanted: Values, path: tuple[str, ...]) -> Iterator[Fit]:
        """One expression where a list has rows or a flag is set, and another elsewhere."""
        for test, holds in self.conditions(wanted):
            sides = [
                tuple(value if truth == side else ANY for value, truth in zip(wanted, holds, strict=True))
                for side in (True, False)
            ]
            yes, no = (self.fit(side, path, may_split=False) for side in sides)
            rest = known(sides[1])
            # What a card says when there is nothing is fixed words, whatever zeros the input has.
            if isinstance(rest[0], str) and len(set(map(literal, rest))) == 1 and not re.search(r"\d", rest[0]):
                no = Fit(literal(rest[0]))
            first = f"({yes.code})" if " else " in yes.code and yes.code[0] not in "[{" else yes.code
            if "\n" not in yes.code and (own := re.fullmatch(rf"(.*) if {re.escape(test)} else \S+", yes.code)):
                first = own[1]
            yield Fit(f"{first} if {test} else {no.code}", unmapped_in(yes, no))

    def conditions(self, wanted: Values) -> list[tuple[str, tuple[bool, ...]]]:
        found: dict[tuple[bool, ...], str] = {}
        for term in sorted(self.terms, key=lambda term: (not term.holds(list, bool), term.cost)):
            holds = tuple(value is not MISSING and bool(value) for value in term.values)
            sides = {truth for truth, value in zip(holds, wanted, strict=True) if value is not ANY}
            if term.cost < 1 and len(sides) == 2:
                tests = [*term.guards[:-1], term.lenient] if term.lenient else [*term.guards, term.code]
                found.setdefault(holds, " and ".join(tests))
        return [(test, holds) for holds, test in found.items()][:CONDITIONS]

    def looked_up(self, wanted: Values, terms: Sequence[Term], repeats: int) -> Iterator[Fit]:
        """Codes and their names. Any table fits values that never repeat, so then the field's name must agree."""
        if not all(isinstance(value, str) for value in known(wanted)):
            return
        for term in terms:
            if term.holds(str, int) and term.cost < 1:
                pairs = [pair for pair in zip(term.values, wanted, strict=True) if pair[1] is not ANY]
                table = {key: value for key, value in pairs if key is not MISSING and key is not None}
                if len(table) <= min(LOOKUP, len(pairs) - repeats) and len(set(table.values())) > 1:
                    named = replace(
                        term.then("@", table.get), code=f"{literal(table)}.get({term.code}, str({term.code}))"
                    )
                    yield from filter(None, [matched(named, wanted)])

    def guess(self, wanted: Values, path: tuple[str, ...]) -> Fit:
        first, name = known(wanted)[0], path[-1] if path else ""
        alike = [term for term in self.terms if term.holds(type(first)) and likeness(name, term.name)]
        nothing = literal(None if first is None else type(first)())
        return Fit(guarded(alike[0].code, alike[0].guards, nothing) if alike else nothing, (".".join(path) or "card",))


def sampled(rows: Values, cells: Values) -> list[int]:
    """The places of a spread of rows, and of the first with each pattern of gaps. The engine checks the others."""
    firsts: dict[object, int] = {}
    for index, (row, cell) in enumerate(zip(rows, cells, strict=True)):
        gaps = (
            tuple((key, not value, value is None) for key, value in row.items()) if isinstance(row, dict) else not row
        )
        firsts.setdefault((gaps, cell is ANY), index)
    shown = [index for index, cell in enumerate(cells) if cell is not ANY]
    return sorted({*shown[:: max(len(shown) // SAMPLE, 1)], *list(firsts.values())[:SAMPLE]})


def matched(term: Term, wanted: Values) -> Fit | None:
    """Where the term has no value, the cards must agree on a default."""
    defaults, hits = [], []
    for value, card in zip(term.values, wanted, strict=True):
        if card is ANY:
            continue
        if value is MISSING:
            defaults.append(card)
        elif is_same(value, card):
            hits.append(card)
        else:
            return None
    if not hits or not all(is_same(each, defaults[0]) for each in defaults):
        return None
    default = defaults[0] if defaults else None if hits[0] is None else type(hits[0])()
    if term.lenient and (default is None or all(term.present)):
        code = term.lenient if default is None else f"{term.lenient} or {literal(default)}"
        return Fit(guarded(code, term.guards[:-1], literal(default)))
    return Fit(guarded(bare(term.code), term.guards, literal(default)))


def guarded(code: str, guards: Sequence[str], default: str) -> str:
    return f"{code} if {' and '.join(guards)} else {default}" if guards else code


def known(wanted: Values) -> list[Any]:
    return [value for value in wanted if value is not ANY]


def part_of(wanted: Values, key: str | int) -> Values:
    return tuple(ANY if value is ANY else value[key] for value in wanted)


def unmapped_in(*fits: Fit) -> tuple[str, ...]:
    return tuple(dict.fromkeys(place for fit in fits for place in fit.unmapped))


def likeness(name: str, other: str) -> float:
    ours, theirs = ({word.lower() for word in WORD.findall(each)} for each in (name, other))
    return len(ours & theirs) / len(ours | theirs) if ours else 0
