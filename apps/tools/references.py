"""`{"$from": "result_1.rows.0.spend"}` in a plan stands for a slot, a variable or an earlier step's output.

A path's parts are keys, list positions, or ranges of positions such as `0:3`. A key applied to a list is applied to
each of its items.
"""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Problem

MARK = "$from"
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
        case dict():
            return {key: resolve(item, known) for key, item in value.items()}
        case list():
            return [resolve(item, known) for item in value]
    return value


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
