"""Tests on what the tools returned: those that may part the runs, and those that keep a reply to what was seen."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import combinations, pairwise, product
from typing import Any

from pydantic import JsonValue

from apps.core.errors import Problem
from apps.stories.evolution import values
from apps.stories.evolution.flow import Run
from apps.stories.templates import placeholders
from apps.tools.plans import Test
from apps.tools.references import RATIO, paths_in, reference, resolve
from apps.tools.rows.table import number_of

LONGEST_STATUS, MOST_FIELDS = 30, 60
# Of the figures that a reply leaves out, those that may be a quoted one's limit.
MOST_LIMITS = 4
EMPTY: tuple[JsonValue, ...] = (None, "", [], {})
IN_ROW = re.compile(r"(.+?)\.(0|-1)\.")
# Of a report's query: how it was read, and not what it found.
BOOKKEEPING = re.compile(r"^query_reports\w*\.(?!rows\b|whole\b)|\.(?:page|limit|offset|timestamp|ts|took)$")


@dataclass(frozen=True)
class Split:
    test: Test
    then: list[Run]
    otherwise: list[Run]
    # How many like it would part so many runs so cleanly by chance. A status or an empty list has no such doubt.
    chance: float = 0
    # Values between the two sides belong to neither.
    beyond: Test | None = None
    # Other tests that part the runs alike. Any of them may be the cause, so a side holds only where they all agree.
    rivals: tuple["Split", ...] = ()

    @property
    def paths(self) -> list[str]:
        """The fields that it reads."""
        return [path for each in (self, *self.rivals) for path in paths_in([each.test.left, each.test.right])]

    def bounds_of(self, side: list[Run]) -> list[Test]:
        """What holds on one of its sides."""
        tests = (each.test if side == each.then else each.beyond for each in (self, *self.rivals))
        return [each for each in tests if each and each is not self.test]


def condition_on(path: str, operator: Any, right: JsonValue = None) -> Test:
    return Test(left=reference(path), operator=operator, right=right)


def is_number(value: JsonValue) -> bool:
    """Many services send their figures as text."""
    return number_of(value) is not None and not values.is_name(value)


def fields_of(runs: Sequence[Run], quoted: Sequence[str] = ()) -> list[str]:
    """Those that are quoted, and then those of the calls' outputs. Of a list, only the first item's."""
    outputs = ((id, call.output) for run in runs for id, call in run.calls.items() if not call.waits)
    found = (path for id, output in outputs for path, _value in values.nodes(output, id))
    usable = [
        each for each in dict.fromkeys(found) if not (re.search(r"\.[1-9]\d*\b", each) or BOOKKEEPING.search(each))
    ]
    return list(dict.fromkeys([*quoted, *usable[:MOST_FIELDS]]))


def statuses_at(path: str, runs: Sequence[Run]) -> list[JsonValue]:
    """The values seen, if they are a tool's own vocabulary and nobody's data."""
    seen, key = [run.at(path) for run in runs], values.key_of(path)
    if not all(isinstance(each, str | int) and len(str(each)) <= LONGEST_STATUS for each in seen):
        return []
    distinct = sorted(set(seen), key=str)
    if all(isinstance(each, bool) for each in seen):
        return distinct
    if values.STATUS.search(key):
        return distinct if len(distinct) < len(seen) or len(seen) < 3 else []
    is_worded = all(isinstance(each, str) and each and not re.search(r"\d", each) for each in seen)
    is_asked = any(str(run.at(path)) in run.case.question for run in runs)
    return (
        distinct
        if is_worded and 2 * len(distinct) <= len(seen) and not (is_asked or values.PERSONAL.search(key))
        else []
    )


def rounded(value: float, rounding: str) -> int | float:
    """To two digits, so that a bound is nobody's own figure."""
    exact = Decimal(str(value))
    bound = exact.quantize(Decimal(1).scaleb(exact.adjusted() - 1), rounding) if exact else exact
    return int(bound) if bound == bound.to_integral_value() else float(bound)


def splits_of(runs: Sequence[Run], quoted: Sequence[str], ratios: Sequence[JsonValue]) -> Iterator[Split]:
    """The likelier causes first. A run that lacks a field's step is on neither side."""
    fields = {path: [run for run in runs if values.root_of(path) in run.known] for path in fields_of(runs, quoted)}
    for path, having in fields.items():
        if not re.search(r"\.0\b", path):
            yield parted(condition_on(path, "present"), having)
        for status in statuses_at(path, having):
            yield parted(condition_on(path, "==", status), having)
    numeric = [path for path, having in fields.items() if all(is_number(run.at(path)) for run in having)]
    numeric = [path for path in numeric if not values.PERSONAL.search(values.key_of(path))]
    stated, unstated = ([path for path in numeric if (path in quoted) == side] for side in (True, False))
    for left, right in combinations(stated, 2):
        yield compared(left, right, [run for run in fields[left] if run in fields[right]], len(stated))
    for ratio in ratios:
        yield from thresholds(ratio, [run for run in runs if figure_of(ratio, run) is not None], len(ratios))
    for path in stated:
        yield from thresholds(reference(path), fields[path], len(stated))
    for left, right in product(stated, unstated[:MOST_LIMITS]):
        yield compared(left, right, [run for run in fields[left] if run in fields[right]], len(stated) * len(unstated))
    for path in unstated:
        yield from thresholds(reference(path), fields[path], len(numeric))


def parted(test: Test, runs: Sequence[Run]) -> Split:
    then = [run for run in runs if test.holds(run.known)]
    return Split(test, then, [run for run in runs if run not in then])


def doubted(split: Split, tried: int, beyond: Test) -> Split:
    chance = 2 * tried / math.comb(len(split.then) + len(split.otherwise), len(split.then))
    return replace(split, chance=chance, beyond=beyond)


def compared(left: str, right: str, runs: Sequence[Run], tried: int) -> Split:
    """Equal figures are on a side only if a run had them."""
    split, below = parted(condition_on(left, ">", reference(right)), runs), condition_on(left, "<", reference(right))
    is_strict = all(below.holds(run.known) for run in split.otherwise)
    return doubted(split, tried, below if is_strict else condition_on(left, "<=", reference(right)))


def figure_of(measure: JsonValue, run: Run) -> float | None:
    """`measure` is a reference or a ratio."""
    with suppress(Problem):
        value = resolve(measure, run.known)
        return float(number_of(value) or 0) if is_number(value) else None
    return None


def figures_of(measure: JsonValue, runs: Sequence[Run]) -> list[float]:
    return sorted({each for run in runs if (each := figure_of(measure, run)) is not None})


def thresholds(measure: JsonValue, runs: Sequence[Run], tried: int) -> Iterator[Split]:
    for below, above in pairwise(figures_of(measure, runs)):
        low, high = rounded(below, ROUND_CEILING), rounded(above, ROUND_FLOOR)
        low, high = (low, high) if low < high else (below, above)
        split = parted(Test(left=measure, operator=">=", right=high), runs)
        yield doubted(split, tried, Test(left=measure, operator="<=", right=low))


def ratios_in(template: str) -> list[JsonValue]:
    """The shares and rates that it works out."""
    divided = (hole for hole in placeholders(template) if "/" in hole.signs and len(hole.paths) == 2)
    return [{RATIO: [reference(path) for path in hole.paths]} for hole in divided]


def status_guards(path: str, runs: Sequence[Run]) -> Iterator[Test]:
    if statuses := statuses_at(path, runs):
        yield condition_on(path, "in", statuses) if len(statuses) > 1 else condition_on(path, "==", statuses[0])


def emptiness_guards(path: str, runs: Sequence[Run]) -> Iterator[Test]:
    """An alert, an error or a count of faults that no run had may change the answer."""
    seen = [run.at(path) for run in runs]
    if all(each in EMPTY for each in seen):
        yield condition_on(path, "absent")
    elif all(type(each) in (int, float) and each == 0 for each in seen):
        yield condition_on(path, "==", 0)


def presence_guards(path: str, runs: Sequence[Run]) -> Iterator[Test]:
    if all(isinstance(each := run.at(path), list) and each for run in runs):
        yield condition_on(path, "present")


def row_guards(quoted: Sequence[str], runs: Sequence[Run]) -> Iterator[Test]:
    """A reply about one row rests on that row's status, and perhaps on there being no other."""
    for table, number in dict.fromkeys(found.groups() for path in quoted if (found := IN_ROW.match(path))):
        if values.root_of(table) in runs[0].calls and all(run.at(f"{table}.1") is None for run in runs):
            yield condition_on(f"{table}.1", "absent")
        for path, value in values.leaves(runs[0].at(f"{table}.{number}"), f"{table}.{number}"):
            if path not in quoted and (isinstance(value, bool) or values.STATUS.search(values.key_of(path))):
                yield from status_guards(path, runs)


def range_guards(measure: JsonValue, runs: Sequence[Run], slack: float) -> Iterator[Test]:
    """From the least value seen to the greatest, each moved out by the factor `slack`."""
    if all(figure_of(measure, run) is not None for run in runs):
        seen = figures_of(measure, runs)
        yield Test(left=measure, operator=">=", right=rounded(min(seen[0] / slack, seen[0] * slack), ROUND_FLOOR))
        yield Test(left=measure, operator="<=", right=rounded(max(seen[-1] / slack, seen[-1] * slack), ROUND_CEILING))


def order_guards(left: str, right: str, runs: Sequence[Run]) -> Iterator[Test]:
    tests = (condition_on(left, each, reference(right)) for each in (">", "<", ">=", "<="))
    if held := next((each for each in tests if all(each.holds(run.known) for run in runs)), None):
        yield held
