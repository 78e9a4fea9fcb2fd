"""All that one operation gives on some figures, and how likely an invented figure is to be among it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Literal, TypeAlias

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from apps.agents.figures.facts import Fact

Floats: TypeAlias = NDArray[np.float64]
Relation = Literal["column", "row", "any"]
Sense = Literal["amount", "change", "share", "percentage"]
# How it is written, what it gives for each pair, and the pairs for which that means something.
Operation: TypeAlias = tuple[str, Floats, NDArray[np.bool_]]

# The chance of a coincidence is taken over at least so many figures on each side of the one that was written.
NEIGHBOURS = 30
MONEY = ["spend", "revenue", "budget", "price", "花费", "金额", "预算"]


@dataclass(frozen=True)
class Target:
    """What a written figure may have been rounded from."""

    value: float
    step: float
    sign: int = 0

    @property
    def reach(self) -> float:
        # 0 says that there were none, which 0.3 does not.
        return (0 if self.value == 0 and self.step >= 1 else self.step / 2) + self.value * 1e-14


@dataclass(frozen=True)
class Working:
    operands: Sequence[Fact]
    how: str


class Candidates:
    def __init__(self, values: Floats, working: Callable[[int], Working]) -> None:
        self.values, self.working = values, working
        self.order = np.argsort(np.abs(values), kind="stable")
        self.sizes = np.abs(values)[self.order]

    def between(self, low: float, high: float) -> slice:
        return slice(self.sizes.searchsorted(low), self.sizes.searchsorted(high, "right"))

    def matching(self, target: Target) -> list[int]:
        """The nearest first."""
        near = self.order[self.between(target.value - target.reach, target.value + target.reach)]
        near = near[self.values[near] * target.sign >= 0]
        misses = np.abs(np.abs(self.values[near]) - target.value)
        return [int(each) for each in near[np.lexsort((near, misses))]]

    def chance(self, target: Target) -> float:
        """The share of the figures around this one, written as finely, that would match too."""
        reach = max(target.value / 2, NEIGHBOURS * target.step)
        low, high = max(target.value - reach, target.step / 2), target.value + reach
        taken = len(np.unique(np.rint(self.sizes[self.between(low, high)] / target.step)))
        return max(0, taken - 1) * target.step / (high - low)


def quoted(facts: Sequence[Fact]) -> Candidates:
    def working(place: int) -> Working:
        fact = facts[place]
        count = _("The number of rows in %(place)s") % {"place": fact.path} if fact.path else _("The number of rows")
        return Working([fact], count if fact.is_count else fact.path)

    return Candidates(np.array([fact.value for fact in facts], dtype=float), working)


def summaries(columns: Sequence[list[Fact]]) -> Candidates:
    def working(place: int) -> Working:
        cells = columns[place // 2]
        how = _("The mean of %(count)d figures") if place % 2 else _("The total of %(count)d figures")
        name = cells[0].column or cells[0].path.rpartition(".")[0]
        return Working(cells[:1], " · ".join(filter(None, [how % {"count": len(cells)}, name])))

    return Candidates(np.array([total(cells) / by for cells in columns for by in (1, len(cells))]), working)


def shares(columns: Sequence[list[Fact]], rows: set[int] | None) -> Candidates:
    """Of the cells in these rows, or in all, each in its column's total."""
    parts = [
        (cell, whole)
        for cells in columns
        if (whole := total(cells))
        for cell in cells
        if rows is None or cell.row in rows
    ]

    def working(place: int) -> Working:
        cell, whole = parts[place]
        how = _("%(part)s ÷ %(whole)s, the total of its column")
        return Working([cell], how % {"part": written(cell.value), "whole": written(whole)})

    return Candidates(np.array([cell.value / whole for cell, whole in parts]), working)


def total(cells: Sequence[Fact]) -> float:
    return fsum(min(max(cell.value, -1e300), 1e300) for cell in cells)


class Pairs:
    """The pairs of some figures that stand in one relation."""

    def __init__(self, facts: Sequence[Fact], relation: Relation) -> None:
        self.facts = facts
        values = np.array([fact.value for fact in facts], dtype=float)
        rows = np.array([fact.row for fact in facts])
        # By name alone, so that this week's result pairs with last week's.
        names = np.array([fact.name for fact in facts], dtype=str)
        first, second = np.nonzero(~np.eye(len(facts), dtype=bool))
        alike = (names[first] == names[second]) & (names[first] != "")
        together = ((rows[first] == rows[second]) | (rows[first] == 0) | (rows[second] == 0)) & ~alike
        related = {"column": alike, "row": together, "any": alike | True}[relation]
        self.first, self.second, self.alike = first[related], second[related], alike[related]
        self.a, self.b = values[self.first], values[self.second]
        counts = np.array([fact.is_count for fact in facts])
        kinds = np.array([fact.quantity for fact in facts], dtype=str)
        one, other = kinds[self.first], kinds[self.second]
        # Clicks are not added to money, nor a count of rows to either, unless the sentence states both.
        self.comparable = (counts[self.first] == counts[self.second]) & (
            (one == other) | (one == "") | (other == "") | (np.isin(one, MONEY) & np.isin(other, MONEY))
        ) | (relation == "any")
        self._results: dict[Sense, Candidates] = {}

    def results(self, sense: Sense) -> Candidates:
        if sense not in self._results:
            with np.errstate(all="ignore"):
                self._results[sense] = self._of(*(self._amounts() if sense == "amount" else self._percentages(sense)))
        return self._results[sense]

    def _amounts(self) -> Iterator[Operation]:
        a, b, once = self.a, self.b, self.first < self.second
        yield "{a} + {b}", a + b, once & self.comparable
        yield "{a} − {b}", a - b, (a >= b) & (a * b != 0) & self.comparable
        yield "{a} ÷ {b}", a / b, b != 0
        yield "{a} × {b}", a * b, once & ~self.alike

    def _percentages(self, sense: Sense) -> Iterator[Operation]:
        a, b = self.a, self.b
        rates = (np.abs(a) < 1) & (np.abs(b) < 1) & (a != 0) & (b != 0)
        if sense != "share":
            # Any rate is 100% less than a sum of money.
            is_of_a_size = self.alike | (a == 0) | (np.abs(a) > np.abs(b) / 100)
            yield "({a} − {b}) ÷ {b}", (a - b) / np.abs(b), (b != 0) & self.comparable & is_of_a_size
            yield "{a} − {b}", a - b, rates & (a >= b)
        if sense != "change":
            yield "{a} ÷ {b}", a / b, b != 0
            yield "{a} + {b}", a + b, rates & (self.first < self.second)

    def _of(self, *operations: Operation) -> Candidates:
        kept = [np.flatnonzero(wanted & np.isfinite(values)) for _form, values, wanted in operations]
        pairs, forms = np.concatenate(kept), np.repeat(np.arange(len(kept)), [len(each) for each in kept])

        def working(place: int) -> Working:
            a, b = self.facts[self.first[pairs[place]]], self.facts[self.second[pairs[place]]]
            return Working([a, b], operations[forms[place]][0].format(a=written(a.value), b=written(b.value)))

        return Candidates(np.concatenate([each[1][at] for each, at in zip(operations, kept, strict=True)]), working)


def written(value: float) -> str:
    digits = f"{value:,.6f}".rstrip("0").rstrip(".")
    return f"({digits})" if value < 0 else digits
