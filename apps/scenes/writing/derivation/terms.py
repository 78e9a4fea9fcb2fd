"""Expressions that read an input, each with the value that it has in every example."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import islice, permutations
from operator import itemgetter
from typing import Any

DEPTH, KEYS, TERMS, OPERANDS, CATEGORIES = 6, 60, 1500, 16, 6


class Gap(Enum):
    MISSING = "the expression has no value here"
    ANY = "no value is expected here"


MISSING, ANY = Gap.MISSING, Gap.ANY
Values = tuple[Any, ...]


@dataclass(frozen=True)
class Term:
    code: str
    values: Values
    # The field that it comes from.
    name: str = ""
    cost: float = 0
    # What must hold before `code` can run.
    guards: tuple[str, ...] = ()
    # The same without its last guard, which gives None instead.
    lenient: str = ""

    def then(self, code: str, function: Callable[[Any], Any], cost: float = 1, guard: str = "") -> "Term":
        """`@` in `code` stands for this term."""
        values = tuple(attempt(function, value) for value in self.values)
        guards = (*self.guards, guard) if guard else self.guards
        return Term(code.replace("@", self.code, 1), values, self.name, self.cost + cost, guards)

    @cached_property
    def present(self) -> list[Any]:
        return [value for value in self.values if value is not MISSING and value is not None]

    def holds(self, *types: type) -> bool:
        return bool(self.present) and all(type(value) in types for value in self.present)

    @property
    def is_number(self) -> bool:
        return self.holds(int, float)

    @property
    def is_plain(self) -> bool:
        return self.holds(str, int, float, bool)


def attempt(function: Callable[..., Any], *values: Any) -> Any:
    try:
        return MISSING if any(value is MISSING for value in values) else function(*values)
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
        return MISSING


def literal(value: Any) -> str:
    match value:
        case str():
            return json.dumps(value, ensure_ascii=False)
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case dict():
            return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


def fields(term: Term, depth: int = DEPTH) -> Iterator[Term]:
    """The term, and all that can be reached from it by keys."""
    yield term
    if depth and term.holds(dict):
        for key in islice(dict.fromkeys(key for value in term.present for key in value), KEYS):
            yield from fields(field(term, key), depth - 1)


def field(parent: Term, key: str) -> Term:
    """A key that every example has is read strictly, so that the patrol notices when it goes."""
    other = other_name(parent.present, key)
    values = tuple(attempt(lambda each: each.get(key, each.get(other)), value) for value in parent.values)
    strict, lenient = f"{parent.code}[{literal(key)}]", f"{parent.code}.get({literal(key)})"
    if other is not None:
        strict = lenient = f"{parent.code}.get({literal(key)}, {parent.code}.get({literal(other)}))"
    term = Term(strict, values, key, parent.cost + 0.1, parent.guards)
    if None not in values:
        return term
    for empty in (list, dict):
        if term.holds(empty):
            filled = tuple(empty() if value is None else value for value in values)
            return replace(term, code=f"({lenient} or {empty()})", values=filled)
    gapped = tuple(MISSING if value is None else value for value in values)
    return replace(term, values=gapped, guards=(*parent.guards, f"{lenient} is not None"), lenient=lenient)


def other_name(records: Sequence[dict[str, Any]], key: str) -> str | None:
    """What a renamed key is called elsewhere: a key of its type, which is there exactly when this one is not."""
    having, lacking = [each for each in records if key in each], [each for each in records if each and key not in each]
    if not lacking:
        return None

    def only_in(some: Sequence[dict[str, Any]], others: Sequence[dict[str, Any]]) -> list[str]:
        return [
            name
            for name, value in islice(some[0].items(), KEYS)
            if kind_of(value) is kind_of(having[0][key])
            and all(name in each for each in some)
            and not any(name in each for each in others)
        ]

    ours, theirs = only_in(having, lacking), only_in(lacking, having)
    return theirs[ours.index(key)] if key in ours and len(ours) == len(theirs) else None


def kind_of(value: Any) -> type:
    return float if type(value) is int else type(value)


@dataclass(frozen=True)
class Rows:
    """A list, whose items are examples in their turn."""

    source: Term
    variable: str = "row"

    @cached_property
    def item(self) -> Term:
        return Term(self.variable, tuple(item for value in self.source.present for item in value))

    @cached_property
    def columns(self) -> list[Term]:
        return [each for each in fields(self.item, 2) if each.is_plain]

    def of(self, column: Term) -> Values:
        """The column's values, as a list for each example."""
        cells = iter(column.values)
        return tuple(attempt(lambda rows: list(islice(cells, len(rows))), value) for value in self.source.values)

    def gathered(self, column: Term) -> Term:
        values = tuple(attempt(lambda cells: [c for c in cells if c is not MISSING], each) for each in self.of(column))
        only = f" if {' and '.join(column.guards)}" if column.guards else ""
        code = f"[{column.code} for {self.variable} in {self.source.code}{only}]"
        if column.code == self.variable:
            code = self.source.code
        return Term(code, values, column.name or self.source.name, self.source.cost + 0.2, self.source.guards)

    def picked(self, code: str, column: Term, pick: Callable[[list[tuple[Any, Any]]], Any], cost: float) -> Term:
        """`pick` takes each example's rows, paired with their cells."""
        values = tuple(
            attempt(lambda rows, cells: pick(list(zip(rows, cells, strict=True))), *pair)
            for pair in zip(self.source.values, self.of(column), strict=True)
        )
        return Term(code, values, self.source.name, self.source.cost + cost, self.source.guards)

    def filtered(self) -> Iterator[Term]:
        for column in self.columns:
            seen = list(dict.fromkeys(column.present))
            if column.holds(bool):
                tests = {column.code: True, f"not {column.code}": False}
            elif column.holds(str) and len(seen) <= min(CATEGORIES, len(column.present) - 1):
                tests = {f"{column.code} == {literal(each)}": each for each in seen}
            else:
                continue
            for test, wanted in tests.items():
                yield self.where(column, test, wanted)

    def where(self, column: Term, test: str, wanted: object) -> Term:
        condition = " and ".join([*column.guards, test])
        code = f"[{self.variable} for {self.variable} in {self.source.code} if {condition}]"
        return self.picked(code, column, lambda pairs: [row for row, cell in pairs if cell == wanted], 2)

    def ordered(self, column: Term, descending: bool) -> Term:
        order = f"key=lambda {self.variable}: {column.code}{', reverse=True' if descending else ''}"
        return self.picked(
            f"sorted({self.source.code}, {order})",
            column,
            lambda pairs: [row for row, _cell in sorted(pairs, key=itemgetter(1), reverse=descending)],
            1.5,
        )

    def orders(self) -> Iterator[Term]:
        for column in self.columns:
            if column.is_number and not column.guards:
                yield from (self.ordered(column, descending) for descending in (True, False))


def summaries(source: Term) -> Iterator[Term]:
    rows, filled = Rows(source), source.code
    yield replace(source.then("len(@)", len, 0.5), name=f"{source.name} count")
    yield from fields(source.then("@[0]", itemgetter(0), 0.6, filled), 2)
    yield from fields(source.then("@[-1]", itemgetter(-1), 1.4, filled), 2)
    for column in rows.columns:
        cells = rows.gathered(column)
        if column.is_number:
            some = cells.code if column.guards else filled
            yield replace(cells.then("sum(@)", sum, 0.7), name=f"total {cells.name}")
            yield replace(cells.then("max(@)", max, 1, some), name=f"max {cells.name}")
            yield replace(cells.then("min(@)", min, 1, some), name=f"min {cells.name}")
            mean = cells.then(f"(sum(@) / len({some}))", lambda each: sum(each) / len(each), 1.2, some)
            yield replace(mean, name=f"average {cells.name}")
        elif column.holds(str):
            yield from (cells.then(f"{literal(gap)}.join(@)", gap.join, 1) for gap in (", ", "、", "，", " / ", " "))
    for order in rows.orders():
        yield from fields(order.then("@[0]", itemgetter(0), 0, filled), 1)
    for some_rows in rows.filtered():
        yield replace(some_rows.then("len(@)", len, 0.5), name=f"{source.name} count")


def arithmetic(terms: Sequence[Term]) -> Iterator[Term]:
    def both(left: Term, sign: str, right: Term, function: Callable[[Any, Any], Any], *guard: str) -> Term:
        values = tuple(attempt(function, *pair) for pair in zip(left.values, right.values, strict=True))
        guards = tuple(dict.fromkeys([*left.guards, *right.guards, *guard]))
        return Term(f"({left.code} {sign} {right.code})", values, "", left.cost + right.cost + 2.5, guards)

    for left, right in permutations([each for each in terms if each.is_number][:OPERANDS], 2):
        yield both(left, "/", right, lambda a, b: a / b, right.code)
        yield both(left, "-", right, lambda a, b: a - b)
        if left.code < right.code:
            yield both(left, "+", right, lambda a, b: a + b)
            yield both(left, "*", right, lambda a, b: a * b)


def terms_of(root: Term) -> list[Term]:
    """The cheapest first."""
    plain = list(islice(fields(root), TERMS))
    summed = islice((each for source in plain if source.holds(list) for each in summaries(source)), TERMS)
    terms = sorted([*plain, *summed], key=lambda term: term.cost)
    return [*terms, *arithmetic([term for term in terms if "[0]" not in term.code and "[-1]" not in term.code])]
