"""Values as text, with lists and objects spelt in the styles of OpenAPI."""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from urllib.parse import quote

from pydantic import JsonValue

from apps.tools.definition import Place

Escape = Callable[[str], str]
Pair = tuple[str, str]

DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}


def in_url(text: str) -> str:
    return quote(text, safe="")


def in_cookie(text: str) -> str:
    return quote(text, safe="!#$&'()*+/:<=>?@[]^`{|}")


def as_json(value: JsonValue) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def as_text(value: JsonValue) -> str:
    # JSON Schema takes 7.0 for an integer and 1e-05 for a number. Many servers take neither.
    if isinstance(value, float):
        return f"{Decimal(as_json(value)):f}".removesuffix(".0")
    return value if isinstance(value, str) else as_json(value)


def pairs(name: str, value: JsonValue, place: Place, escape: Escape) -> list[Pair]:
    """For a query, a form or cookies: names as they are, and values escaped. Null and empty lists give none."""
    if value is None:
        return []
    # OpenAPI sends an object in a form as JSON, unless it is given a style.
    is_unstyled_field = place.where == "body" and not place.style and place.explode is None
    if place.style == "json" or (is_unstyled_field and isinstance(value, dict)):
        return [(name, escape(as_json(value)))]
    if place.style == "deepObject":
        return [(key, escape(text)) for key, text in _bracketed(name, value)]
    if place.style not in DELIMITERS if place.explode is None else place.explode:
        named = value.items() if isinstance(value, dict) else [(name, value)]
        return [(key, escape(text)) for key, member in named for text in _items(member)]
    parts = _parts(value, escape)
    return [(name, _delimiter(place, escape).join(parts))] if parts else []


def joined(name: str, value: JsonValue, place: Place, escape: Escape) -> str:
    """For a placeholder or a header."""
    if place.style == "json":
        return escape(as_json(value))
    start = {"label": ".", "matrix": ";"}.get(place.style, "")
    own_name = f"{escape(name)}=" if place.style == "matrix" else ""
    if not place.explode:
        return start + own_name + _delimiter(place, escape).join(_parts(value, escape))
    if isinstance(value, dict):
        parts = [f"{escape(key)}={escape(text)}" for key, text in _members(value)]
    else:
        parts = [own_name + each for each in _parts(value, escape)]
    return start + (start or ",").join(parts)


def _delimiter(place: Place, escape: Escape) -> str:
    """A comma is left bare, so that the server can tell it from one inside a value."""
    return escape(DELIMITERS[place.style]) if place.style in DELIMITERS else ","


def _parts(value: JsonValue, escape: Escape) -> list[str]:
    texts = [text for pair in _members(value) for text in pair] if isinstance(value, dict) else _items(value)
    return [escape(text) for text in texts]


def _items(value: JsonValue) -> list[str]:
    return [as_text(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def _members(value: dict[str, JsonValue]) -> list[Pair]:
    return [(key, as_text(member)) for key, member in value.items() if member is not None]


def _bracketed(name: str, value: JsonValue) -> Iterator[Pair]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _bracketed(f"{name}[{key}]", member)
    elif value is not None:
        yield name, as_text(value)
