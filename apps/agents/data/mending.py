"""Slips of form in a typed query that a model wrote. One with a single reading is mended, which spares a call."""

from contextlib import suppress

from apps.core.text import read_json

FIELDS = {"group_by": "by", "dimensions": "by", "metric": "metrics", "order_by": "order"}
WORDS = {"cost": "spend", "roas": "roi", "day": "date"}
LISTS_OF_WORDS = ("metrics", "by", "within", "over")
LISTS_OF_OBJECTS = ("filters", "contains", "conditions")


def given(value: object) -> object:
    """Models fill what they do not use with blanks, and send an object as its JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            value = read_json(value)
    return None if value in ("", [], {}) else value


def mended(query: object) -> object:
    if not isinstance(query, dict):
        return query
    fields = {}
    for name, value in query.items():
        if (value := given(value)) is not None:
            meant = FIELDS[name] if name in FIELDS and FIELDS[name] not in query else name
            fields[meant] = listed(meant, value)
    return fields


def listed(name: str, value: object) -> object:
    items = value if isinstance(value, list) else [value]
    if name in LISTS_OF_WORDS:
        return [WORDS.get(each.lower(), each.lower()) if isinstance(each, str) else each for each in items]
    return items if name in LISTS_OF_OBJECTS else value
