"""The notation in which a batch says what it expects. The package's docstring describes it."""

import operator
import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from benchmarks.questions import shop

TESTS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq}
TIMES = ("date", "week", "month")

Period = tuple[date, date]
Row = dict[str, str | Fraction | None]


class Filter(NamedTuple):
    dimension: str
    names: list[str]
    keep: bool


class Condition(NamedTuple):
    key: str
    test: Callable[[Fraction, Fraction], bool]
    bound: Fraction


@dataclass
class Expectation:
    period: Period
    by: list[str] = field(default_factory=list)
    show: list[str] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    order: str = ""
    descending: bool = False
    limit: int | None = None
    versus: Period | None = None


def parse(text: str, earlier: list[Row]) -> Expectation:
    """`earlier` holds the rows that `those` and `row N` mean."""
    first, *clauses = (clause.strip() for clause in text.split(";"))
    if not first.startswith("in "):
        raise ValueError("an expectation starts with `in PERIOD`")
    wanted = Expectation(period(first.removeprefix("in ")))
    for clause in clauses:
        match clause.replace(",", " ").split():
            case ["by", *dimensions] if set(dimensions) <= {*shop.DIMENSIONS, *TIMES}:
                wanted.by = dimensions
            case ["show", *keys]:
                wanted.show += keys
            case ["share", metric]:
                wanted.show += [metric, f"{metric}_share"]
            case ["vs", span]:
                wanted.versus = period(span)
            case ["if", key, test, bound] if test in TESTS:
                wanted.conditions.append(Condition(key, TESTS[test], Fraction(bound)))
            case ["top" | "bottom" as end, *count, key]:
                wanted.order, wanted.descending = key, end == "top"
                wanted.limit = int(" ".join(count)) if count else None
            case ["only" | "not" as word, "those"]:
                wanted.filters.append(pointed_at(earlier, word == "only"))
            case ["only" | "not" as word, "row", number]:
                wanted.filters.append(pointed_at(earlier[int(number) - 1 : int(number)], word == "only"))
            case ["only" | "not" as word, dimension, _, *_] if dimension in shop.DIMENSIONS:
                names = {name.strip() for name in clause.split(maxsplit=2)[2].split(",")}
                if unknown := names - set(shop.names(dimension)):
                    raise ValueError(f"the shop has no {dimension} called {', '.join(unknown)}")
                wanted.filters.append(Filter(dimension, sorted(names), word == "only"))
            case _:
                raise ValueError(f"`{clause}` is not a clause")
    return wanted


def pointed_at(rows: list[Row], keep: bool) -> Filter:
    dimensions = {key for row in rows for key, value in row.items() if isinstance(value, str)}
    if len(dimensions) != 1:
        raise ValueError("`those` and `row` need earlier rows of one dimension, with no tie at their cut")
    dimension = dimensions.pop()
    return Filter(dimension, [str(row[dimension]) for row in rows], keep)


def period(text: str) -> Period:
    if days := re.fullmatch(r"(\d+)d", text):
        return shop.TODAY - timedelta(int(days[1])), shop.TODAY - timedelta(1)
    if re.fullmatch(r"\d{4}-\d\d", text):
        start = date.fromisoformat(f"{text}-01")
        end = start.replace(day=monthrange(start.year, start.month)[1])
    else:
        ends = [
            date.fromisoformat(day if day.count("-") == 2 else f"{shop.TODAY.year}-{day}") for day in text.split("..")
        ]
        start, end = ends[0], ends[-1]
    if not start <= min(end, shop.TODAY):
        raise ValueError(f"{text} holds no day up to today")
    return start, min(end, shop.TODAY)
