"""Finds the rows in a tool's output, wherever and however it holds them."""

import re
from collections.abc import Iterator
from itertools import islice

from pydantic import JsonValue

from apps.core.errors import Problem
from apps.core.punctuation import commas

Row = dict[str, JsonValue]

DEPTH, NAMED = 6, 30
# A long text is read in pieces that end with a sentence, a line or a word, and so never inside a figure.
PIECE = re.compile(r".{1,300}(?:[。！？\n]|[.!?]\s|\Z)|.{1,300}[^\d.,%万亿]|.{1,300}", re.DOTALL)
LONG = 600  # characters
HEADERS = ("columns", "headers", "header", "fields")


def rows_in(value: JsonValue, path: str = "") -> list[Row]:
    """Those at `path`, where a list stands for all its items. Without a path, those of the largest table."""
    places = at(value, path) if path else [largest(value)[1:]]
    return [row for part, parent in places for row in rows_of(part, parent)]


def has_rows(value: JsonValue) -> bool:
    return any(tables(value, None))


def largest(value: JsonValue) -> tuple[str, JsonValue, JsonValue]:
    """Its path, the table, and what holds it."""
    return max(tables(value, None), key=lambda table: weight(table[1]), default=("", value, None))


def weight(table: JsonValue) -> tuple[bool, int]:
    """Records count before plain lists and texts, such as a period's two ends, or the names of columns."""
    if isinstance(table, str):
        return False, len(table) // LONG
    items = list(table.values()) if isinstance(table, dict) else table if isinstance(table, list) else []
    return bool(items) and isinstance(items[0], dict | list), len(items)


def tables(
    value: JsonValue, parent: JsonValue, path: tuple[str, ...] = ()
) -> Iterator[tuple[str, JsonValue, JsonValue]]:
    if isinstance(value, list) or is_keyed(value) or (isinstance(value, str) and len(value) > LONG):
        yield ".".join(path), value, parent
    if len(path) >= DEPTH:
        return
    if isinstance(value, list) and len(value) == 1:
        yield from tables(value[0], parent, (*path, "0"))
    elif isinstance(value, dict) and not is_keyed(value):
        for key, item in value.items():
            if key not in HEADERS or len(value) == 1:
                yield from tables(item, value, (*path, key))


def is_keyed(value: JsonValue) -> bool:
    """Records by their ids, or very many plain values by their names."""
    if not isinstance(value, dict) or len(value) < 2:
        return False
    first = next(iter(value.values()))
    if isinstance(first, dict):
        return all(isinstance(each, dict) and each.keys() == first.keys() for each in value.values())
    return len(value) > 2 * NAMED and not any(isinstance(each, dict | list) for each in value.values())


def at(value: JsonValue, path: str) -> list[tuple[JsonValue, JsonValue]]:
    places: list[tuple[JsonValue, JsonValue]] = [(value, None)]
    for key in filter(None, re.split(r"[.\[\]*$]", path)):
        found: list[tuple[JsonValue, JsonValue]] = []
        for part, _parent in places:
            if isinstance(part, list) and key.isdecimal():
                found += [(each, part) for each in part[int(key) : int(key) + 1]]
            else:
                holders = part if isinstance(part, list) else [part]
                found += [(each[key], each) for each in holders if isinstance(each, dict) and key in each]
        if not (places := found):
            known = commas(each[0] or '""' for each in islice(tables(value, None), NAMED))
            raise Problem(f"Nothing is at that path. Leave it out, or use one of: {known}")
    return places


def rows_of(part: JsonValue, parent: JsonValue) -> list[Row]:
    if isinstance(part, str) and len(part) > LONG:
        return [{"text": piece} for piece in PIECE.findall(part)]
    if isinstance(part, dict) and is_keyed(part):
        return [{"key": key, **row_of(item, [])} for key, item in part.items()]
    header = header_in(parent)
    return [row_of(item, header) for item in (part if isinstance(part, list) else [part])]


def header_in(parent: JsonValue) -> list[str]:
    for key in HEADERS:
        if isinstance(parent, dict) and isinstance(names := parent.get(key), list):
            return [str(each.get("name") if isinstance(each, dict) else each) for each in names]
    return []


def row_of(item: JsonValue, header: list[str]) -> Row:
    if isinstance(item, list):
        names = header if len(header) == len(item) else [f"c{place}" for place in range(len(item))]
        return dict(zip(names, item, strict=True))
    return dict(flat(item)) if isinstance(item, dict) else {"value": item}


def flat(record: Row, prefix: str = "") -> Iterator[tuple[str, JsonValue]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
