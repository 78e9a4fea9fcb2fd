"""Filters, groups and sorts rows. Every value that comes out is in the rows, or was computed from them."""

import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from statistics import mean, median
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from apps.core.errors import Problem
from apps.core.text import fold
from apps.llm.context.sizes import written
from apps.tools.rows.finding import NAMED, Row

NUMBER = re.compile(r"\s*[¥￥$€£]?([-+]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?)\s*([%元]?)\s*", re.ASCII)
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
ARITHMETIC: dict[str, Callable[[list[Decimal]], Any]] = {"sum": sum, "avg": mean, "median": median}
DIGITS = 10  # decimal places of a mean

Key = tuple[bool, Decimal | str]


class Condition(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    column: str
    op: Literal["=", "!=", ">", ">=", "<", "<=", "contains", "in"]
    value: Any


class Aggregate(BaseModel):
    model_config = ConfigDict(extra="forbid")

    fn: Literal["count", "distinct", "sum", "avg", "median", "min", "max"]
    column: str = ""


class Table:
    def __init__(self, rows: list[Row], columns: Sequence[str] = ()) -> None:
        self.rows = rows
        self.columns = list(columns or dict.fromkeys(key for row in rows for key in row))

    def column(self, name: str) -> str:
        """As the rows spell it. The last part of a nested one's name is enough, unless another ends the same."""
        if name in self.columns:
            return name
        near = [each for each in self.columns if fold(name) in (fold(each), fold(each).rpartition(".")[2])]
        if len(near) != 1:
            raise Problem(f"There is no column {name[:60]}. There are: {', '.join(self.columns[:NAMED])}")
        return near[0]

    def where(self, condition: Condition) -> "Table":
        column, holds = self.column(condition.column), check_for(condition)
        return Table([row for row in self.rows if holds(row.get(column))], self.columns)

    def grouped(self, by: Sequence[str], aggregates: Sequence[Aggregate]) -> "Table":
        by = [self.column(name) for name in by]
        wanted = {}
        for each in aggregates or [Aggregate(fn="count")]:
            column = "" if each.fn == "count" and each.column in ("", "*") else self.column(each.column)
            wanted[f"{each.fn}({column})" if column else "count"] = each.fn, column
        groups: dict[str, list[Row]] = {} if by else {written([]): []}
        for row in self.rows:
            groups.setdefault(written([row.get(name) for name in by]), []).append(row)
        rows = [
            {name: group[0].get(name) for name in by} | {name: computed(*how, group) for name, how in wanted.items()}
            for group in groups.values()
        ]
        return Table(rows, [*by, *wanted])

    def sorted(self, order: str) -> "Table":
        """Empty cells come last either way, and so do words among numbers."""
        rows = self.rows
        for term in reversed([order] if order.removeprefix("-") in self.columns else order.split(",")):
            column = self.measure(term.strip().removeprefix("-"))
            keyed = [(key_of(row.get(column)), row) for row in rows if not is_empty(row.get(column))]
            keyed.sort(key=operator.itemgetter(0), reverse=term.strip().startswith("-"))
            keyed.sort(key=lambda each: each[0][0])
            rows = [row for _key, row in keyed] + [row for row in rows if is_empty(row.get(column))]
        return Table(rows, self.columns)

    def measure(self, name: str) -> str:
        """After grouping, "spend" means the one aggregate of it."""
        made = [each for each in self.columns if each.endswith(f"({name})")]
        return made[0] if len(made) == 1 and name not in self.columns else self.column(name)


def is_empty(value: JsonValue) -> bool:
    return value is None or value == ""


def number_of(value: JsonValue) -> Decimal | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Decimal(str(value))
    if isinstance(value, str) and (found := NUMBER.fullmatch(value)):
        return Decimal(found[1].replace(",", "")) / 100 if found[2] == "%" else Decimal(found[1].replace(",", ""))
    return None


def key_of(value: JsonValue) -> Key:
    """Whether it is text, and what it is compared by."""
    number = number_of(value)
    return (True, text_of(value)) if number is None else (False, number)


def text_of(value: JsonValue) -> str:
    return fold(value if isinstance(value, str) else written(value))


def check_for(condition: Condition) -> Callable[[JsonValue], bool]:
    given = condition.value
    if condition.op == "contains":
        words = text_of(given)
        return lambda cell: cell is not None and words in text_of(cell)
    if compare := ORDERINGS.get(condition.op):
        is_text, bound = key_of(given)
        return lambda cell: not is_empty(cell) and (key := key_of(cell))[0] == is_text and compare(key[1], bound)
    keys = {key_of(each) for each in (given if isinstance(given, list) else [given])}
    return lambda cell: (key_of(cell) in keys) != (condition.op == "!=")


def computed(function: str, column: str, rows: list[Row]) -> JsonValue:
    if not column:
        return len(rows)
    cells = [row[column] for row in rows if not is_empty(row.get(column))]
    if function in ("count", "distinct"):
        return len(cells if function == "count" else set(map(written, cells)))
    if not cells:
        return None
    numeric = [cell for cell in cells if number_of(cell) is not None]
    if function in ("min", "max"):
        return (min if function == "min" else max)(numeric or cells, key=key_of)
    # Leaving out "1.2万" would give a wrong total that looks right. A dash is only a blank.
    if any(number_of(cell) is None and text_of(cell).strip("-—") not in ("", "n/a") for cell in cells) or not numeric:
        raise Problem(f"{column} holds values that are not numbers. Filter them out, or count them.")
    result = Decimal(ARITHMETIC[function]([number for cell in numeric if (number := number_of(cell)) is not None]))
    return int(result) if result == result.to_integral_value() else round(float(result), DIGITS)
