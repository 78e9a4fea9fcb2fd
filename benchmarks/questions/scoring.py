"""Whether an answer is right, declined or wrong."""

from fractions import Fraction
from math import isclose
from typing import Any, Literal

from benchmarks.questions.expectation import Row
from benchmarks.questions.reference import Table
from benchmarks.questions.shop import TODAY

Verdict = Literal["right", "declined", "wrong"]


def judge(tables: list[Table], status: str, output: Any) -> Verdict:
    """`output` is the envelope's, as JSON."""
    if status == "unsupported":
        return "declined" if tables else "right"
    if status != "success" or not is_table(output) or not tables or not same_table(tables[-1], output):
        return "wrong"
    # The earlier parts, in order. The steps of a dependency may lie between them.
    parts = iter(output.get("parts", [])[:-1])
    return "right" if all(any(same_table(table, part) for part in parts) for table in tables[:-1]) else "wrong"


def is_table(output: dict[str, Any]) -> bool:
    """A diagnosis has rows too, and a period of another shape."""
    return "rows" in output and isinstance(output.get("period"), list)


def same_table(table: Table, output: dict[str, Any]) -> bool:
    start, end = output["period"]
    if (start, min(end, str(TODAY))) != tuple(map(str, table.period)) or len(output["rows"]) != len(table.rows):
        return False
    unused = [*table.rows, *table.ties]
    for in_place, given in zip(table.rows, output["rows"], strict=True):
        match = next((row for row in unused if same_row(row, given, table.optional)), None)
        if match is None or (table.order and match[table.order] != in_place[table.order]):
            return False
        unused.remove(match)
    return True


def same_row(row: Row, given: dict[str, Any], optional: set[str]) -> bool:
    return all(same_value(value, given[key]) if key in given else key in optional for key, value in row.items())


def same_value(value: str | Fraction | None, given: object) -> bool:
    if isinstance(value, Fraction):
        return isinstance(given, int | float) and isclose(value, given, rel_tol=1e-6, abs_tol=1e-6)
    return value == given
