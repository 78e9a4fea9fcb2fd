"""A card for any tool's output, from its shape and its schema's titles. No value is rounded or reworded."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.cards.blocks import Block, Cell, Column, Facts, Format, Items, Table, Text
from apps.tools.checking import Schema
from apps.tools.inputs import as_text, plain, title_of

ROWS, COLUMNS, FACTS, BLOCKS = 500, 20, 50, 8
LONGEST_VALUE, LONGEST_TEXT = 500, 5000
# A whole number under such a name is no quantity, and gets no separators.
NO_QUANTITY = re.compile(
    r"(?i:(?:^|[\W_])(?:id|no|number|code|sku|year|phone|zip|time|timestamp|at|date))$|Id$|ID$|[号码年]$"
)


def default_blocks(output: JsonValue, schema: Schema) -> list[Block]:
    layout = Layout(schema)
    blocks = list(layout.blocks(output, plain(schema, schema), ""))
    if layout.cut or len(blocks) > BLOCKS:
        return [*blocks[:BLOCKS], Text(text=_("The result is long, and only a part of it is shown."), tone="note")]
    return blocks


class Layout:
    def __init__(self, root: Schema) -> None:
        self.root, self.cut = root, False

    def blocks(self, value: JsonValue, schema: Schema, title: str) -> Iterator[Block]:
        match value:
            case dict():
                yield from self.of_object(value, schema, title)
            case list() if value and all(isinstance(item, dict) for item in value):
                yield self.table(self.first(value, ROWS), plain(schema.get("items"), self.root), title)
            case list() if value:
                yield Items(title=title, items=[self.text(item) for item in self.first(value, FACTS)])
            case str() | int() | float() if value != "":
                yield Text(text=self.text(value, LONGEST_TEXT))

    def of_object(self, value: dict[str, JsonValue], schema: Schema, title: str) -> Iterator[Block]:
        fields = [
            (self.label(key, schema), item, self.part(key, schema)) for key, item in self.first([*value.items()], FACTS)
        ]
        if facts := [(label, self.text(item)) for label, item, _schema in fields if not is_nested(item)]:
            yield Facts(title=title, items=facts)
        for label, item, part in fields:
            if is_nested(item):
                yield from self.blocks(item, part, label)

    def table(self, rows: list[dict[str, JsonValue]], schema: Schema, title: str) -> Table:
        keys = self.first(list(dict.fromkeys(key for row in rows for key in row)), COLUMNS)
        columns = [
            Column(
                key=f"c{place}", label=self.label(key, schema), format=format_of(key, [row.get(key) for row in rows])
            )
            for place, key in enumerate(keys)
        ]
        cells = [
            {column.key: self.cell(row.get(key), column) for key, column in zip(keys, columns, strict=True)}
            for row in rows
        ]
        return Table(title=title, columns=columns, rows=cells)

    def cell(self, value: JsonValue, column: Column) -> Cell:
        if value is None or (column.format != "text" and isinstance(value, int | float)):
            return value
        return self.text(value)

    def part(self, key: str, schema: Schema) -> Schema:
        return plain(schema.get("properties", {}).get(key), self.root)

    def label(self, key: str, schema: Schema) -> str:
        return self.text(title_of(self.part(key, schema), key), 80)

    def text(self, value: JsonValue, longest: int = LONGEST_VALUE) -> str:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        text = "—" if value in (None, [], {}) else as_text(value)
        self.cut |= len(text) > longest
        return text if len(text) <= longest else f"{text[:longest]}…"

    def first(self, items: list[Any], most: int) -> list[Any]:
        self.cut |= len(items) > most
        return items[:most]


def is_nested(value: JsonValue) -> bool:
    return isinstance(value, dict | list) and bool(value)


def format_of(key: str, values: list[JsonValue]) -> Format:
    """A figure's format only where that shows every digit."""
    numbers = [
        each for each in values if isinstance(each, int | float) and not isinstance(each, bool) and abs(each) < 10**12
    ]
    if not numbers or len(numbers) < sum(each is not None for each in values) or NO_QUANTITY.search(key):
        return "text"
    if all(isinstance(each, int) for each in numbers):
        return "count"
    return "number" if all(round(each, 2) == each for each in numbers) else "text"
