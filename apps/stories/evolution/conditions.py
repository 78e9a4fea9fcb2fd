"""Tests on what the tools returned: those that may part the runs, and those that keep a reply to what was seen."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import combinations, pairwise
from typing import Any

from pydantic import JsonValue

from apps.stories.evolution import values
from apps.stories.evolution.flow import Run
from apps.tools.plans import Test
from apps.tools.references import reference

LONGEST_STATUS, MOST_FIELDS = 30, 60
EMPTY: tuple[JsonValue, ...] = (None, "", [], {})
# Of a report's query: how it was read, and not what it found.
BOOKKEEPING = re.compile(r"^query_reports\w*\.(?!rows\b|whole\b)|\.(?:page|limit|offset|timestamp|ts|took)$")


@dataclass(frozen=True)
class Split:
    test: Test
    then: list[Run]
    otherwise: list[Run]
    # The fields that it reads.
    paths: tuple[str, ...]
    # How many like it would part so many runs so cleanly by chance. A status or an empty list has no such doubt.
    chance: float = 0
    # Values between the two sides belong to neither.
    beyond: Test | None = None


def condition_on(path: str, operator: Any, right: JsonValue = None) -> Test:
    return Test(left=reference(path), operator=operator, right=right)


def is_number(value: object) -> bool:
    return type(value) in (int, float)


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


def splits_of(runs: Sequence[Run], quoted: Sequence[str]) -> Iterator[Split]:
    """The likelier causes first. A run that lacks a field's step is on neither side."""
    fields = {path: [run for run in runs if values.root_of(path) in run.known] for path in fields_of(runs, quoted)}
    for path, having in fields.items():
        if not re.search(r"\.0\b", path):
            yield parted(condition_on(path, "present"), having, path)
        for status in statuses_at(path, having):
            yield parted(condition_on(path, "==", status), having, path)
    numeric = [path for path, having in fields.items() if all(is_number(run.at(path)) for run in having)]
    numeric = [path for path in numeric if not values.PERSONAL.search(values.key_of(path))]
    stated = [path for path in numeric if path in quoted]
    for left, right in combinations(stated, 2):
        split = parted(
            condition_on(left, ">", reference(right)),
            [run for run in fields[left] if run in fields[right]],
            left,
            right,
        )
        yield Split(split.test, split.then, split.otherwise, split.paths, chance_of(split, len(stated)))
    for path in numeric:
        yield from thresholds(path, fields[path], len(stated) if path in stated else len(numeric))


def parted(test: Test, runs: Sequence[Run], *paths: str) -> Split:
    then = [run for run in runs if test.holds(run.known)]
    return Split(test, then, [run for run in runs if run not in then], paths)


def chance_of(split: Split, tried: int) -> float:
    return 2 * tried / math.comb(len(split.then) + len(split.otherwise), len(split.then))


def numbers_at(path: str, runs: Sequence[Run]) -> list[float]:
    return sorted({each for run in runs if isinstance(each := run.at(path), int | float)})


def thresholds(path: str, runs: Sequence[Run], tried: int) -> Iterator[Split]:
    for below, above in pairwise(numbers_at(path, runs)):
        low, high = rounded(below, ROUND_CEILING), rounded(above, ROUND_FLOOR)
        low, high = (low, high) if low < high else (below, above)
        split = parted(condition_on(path, ">=", high), runs, path)
        yield Split(
            split.test, split.then, split.otherwise, (path,), chance_of(split, tried), condition_on(path, "<=", low)
        )


def status_guards(path: str, runs: Sequence[Run]) -> Iterator[Test]:
    if statuses := statuses_at(path, runs):
        yield condition_on(path, "in", statuses) if len(statuses) > 1 else condition_on(path, "==", statuses[0])


def emptiness_guards(path: str, runs: Sequence[Run]) -> Iterator[Test]:
    seen = [run.at(path) for run in runs]
    if all(each in EMPTY for each in seen):
        yield condition_on(path, "absent")
    elif all(isinstance(each, list) and each for each in seen):
        yield condition_on(path, "present")


def range_guards(path: str, runs: Sequence[Run], slack: float) -> Iterator[Test]:
    """From the least value seen to the greatest, each moved out by the factor `slack`."""
    if all(is_number(run.at(path)) for run in runs):
        seen = numbers_at(path, runs)
        yield condition_on(path, ">=", rounded(min(seen[0] / slack, seen[0] * slack), ROUND_FLOOR))
        yield condition_on(path, "<=", rounded(max(seen[-1] / slack, seen[-1] * slack), ROUND_CEILING))


def order_guards(left: str, right: str, runs: Sequence[Run]) -> Iterator[Test]:
    tests = (condition_on(left, each, reference(right)) for each in (">", "<", ">=", "<="))
    if held := next((each for each in tests if all(each.holds(run.known) for run in runs)), None):
        yield held
