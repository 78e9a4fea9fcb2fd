"""`{"$from": "result_1.rows.0.spend"}` in a plan stands for a slot, a variable or an earlier step's output.

A path's parts are keys, list positions, or ranges of positions such as `0:3`. A key applied to a list is applied to
each of its items. `{"$join": ["order ", {"$from": "id"}]}` is one text made of its pieces, and `{"$ratio": [a, b]}`
is one figure over another, or null.
"""

import re
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Problem
from apps.tools.inputs import as_text
from apps.tools.rows.table import number_of

MARK, JOIN, RATIO = "$from", "$join", "$ratio"
RANGE = re.compile(r"(-?\d+)?:(-?\d+)?")


class BrokenReference(Problem):
    pass


def reference(path: str) -> JsonValue:
    return {MARK: path}


def resolve(value: JsonValue, known: Mapping[str, JsonValue]) -> JsonValue:
    """Replace every reference. What is put in is data, and is not searched for further references."""
    match value:
        case {"$from": str(path), **others} if not others:
            return look_up(path, known)
        case {"$join": list(pieces), **others} if not others:
            return "".join(as_text(each) for piece in pieces if (each := resolve(piece, known)) is not None)
        case {"$ratio": [over, under], **others} if not others:
            top, bottom = (number_of(resolve(each, known)) for each in (over, under))
            return float(top / bottom) if top is not None and bottom else None
        case dict():
            return {key: resolve(item, known) for key, item in value.items()}
        case list():
            return [resolve(item, known) for item in value]
    return value


def path_of(value: JsonValue) -> str | None:
    """If it is a reference."""
    return path if isinstance(value, dict) and len(value) == 1 and isinstance(path := value.get(MARK), str) else None


def paths_in(value: JsonValue) -> Iterator[str]:
    if (path := path_of(value)) is not None:
        yield path
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from paths_in(item)


def look_up(path: str, known: Mapping[str, JsonValue]) -> JsonValue:
    name, *parts = path.split(".")
    try:
        value = known[name]
        for part in parts:
            value = descend(value, part)
    except (LookupError, ValueError):
        raise BrokenReference(_("Nothing is known as %(path)s.") % {"path": path}) from None
    return value


def descend(value: JsonValue, part: str) -> JsonValue:
    if isinstance(value, dict):
        return value[part]
    if not isinstance(value, list):
        raise LookupError(part)
    if bounds := RANGE.fullmatch(part):
        return value[slice(*(int(bound) if bound else None for bound in bounds.groups()))]
    if part.removeprefix("-").isdecimal():
        return value[int(part)]
    return [descend(item, part) for item in value]
