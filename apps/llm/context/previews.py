"""The part of a large value that is shown: its shape, with the beginning of each list and text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pydantic import JsonValue

from apps.llm.context.sizes import cut, fits, written

NOTES, COLUMNS, NAME = 4, 30, 60
SAMPLED = 50  # rows, for a schema
TYPES = {str: "text", int: "number", float: "number", bool: "boolean", list: "list", dict: "object"}


@dataclass(frozen=True)
class Trim:
    rows: int
    characters: int
    keys: int = 60
    depth: int = 12


FEW = (
    Trim(5, 2000),
    Trim(5, 600),
    Trim(3, 300, 40, 8),
    Trim(2, 120, 30, 6),
    Trim(1, 60, 20, 4),
    Trim(1, 40, 8, 3),
    Trim(0, 20, 4, 1),
)
# For a reader that cannot ask for the rest.
MANY = (
    Trim(200, 20_000, 500),
    Trim(50, 6000, 200),
    Trim(30, 3000),
    Trim(20, 1200),
    Trim(10, 2000),
    Trim(10, 600),
    *FEW,
)


@dataclass
class Preview:
    part: JsonValue = None
    # What was left out, in words.
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([*self.notes, written(self.part)])


def preview(value: JsonValue, tokens: float, trims: Sequence[Trim] = FEW) -> Preview:
    if fits(written(value), tokens):
        return Preview(value)
    for trim in trims:
        notes: list[str] = []
        shorter = Preview(trimmed(value, trim, (), notes), notes[:NOTES])
        if fits(shorter.text, tokens):
            return shorter
    return Preview(None, ["too large to show"])


def trimmed(value: JsonValue, trim: Trim, path: tuple[str, ...], notes: list[str]) -> JsonValue:
    def note(words: str) -> None:
        if len(notes) < NOTES:
            notes.append(f"{written(cut('.'.join(path), NAME))}: {words}" if path else words)

    is_deep = len(path) >= trim.depth
    if isinstance(value, str) and len(value) > trim.characters:
        note(f"the start of {len(value)} characters")
        return cut(value, trim.characters)
    if isinstance(value, list):
        rows = value[: 0 if is_deep else trim.rows]
        if len(rows) < len(value):
            note(f"first {len(rows)} of {len(value)} rows {schema_of(value, trim.keys)}")
        return [trimmed(row, trim, (*path, str(place)), notes) for place, row in enumerate(rows)]
    if isinstance(value, dict):
        items = list(islice(value.items(), 0 if is_deep else trim.keys))
        if len(items) < len(value):
            note(f"first {len(items)} of {len(value)} keys")
        return {cut(key, trim.characters + NAME): trimmed(item, trim, (*path, key), notes) for key, item in items}
    return value


def schema_of(rows: Sequence[JsonValue], most: int = COLUMNS) -> str:
    types: dict[str, str] = {}
    for row in rows[:: max(len(rows) // SAMPLED, 1)]:
        for key, value in row.items() if isinstance(row, dict) else [("value", row)]:
            if types.get(key, "null") == "null":
                types[key] = TYPES.get(type(value), "null")
    named = [f"{written(cut(key, NAME))[1:-1]}:{kind}" for key, kind in islice(types.items(), min(most, COLUMNS))]
    return f"{{{','.join(named)}{',…' if len(named) < len(types) else ''}}}"
