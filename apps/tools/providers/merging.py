"""Carrying a provider's changes into a definition that the operator may have edited meanwhile."""

from collections.abc import Iterator
from typing import Any

ABSENT = object()


def merged(before: Any, edited: Any, now: Any, key: str = "") -> Any:
    """`before` and `now` are the provider's. Where both sides changed a value the operator's stands, unless the
    provider has dropped the whole part, such as a parameter."""
    if edited == before or (now is ABSENT and isinstance(before, dict)):
        return now
    if now == before:
        return edited
    if isinstance(edited, dict) and isinstance(now, dict):
        earlier = before if isinstance(before, dict) else {}
        members = {
            name: merged(earlier.get(name, ABSENT), edited.get(name, ABSENT), now.get(name, ABSENT), name)
            for name in now | edited
        }
        return {name: value for name, value in members.items() if value is not ABSENT}
    sides = [[] if side is ABSENT else side for side in (before, edited, now)]
    if key == "required" and all(isinstance(side, list) for side in sides):
        return merged_names(*sides)
    return edited


def merged_names(before: list[Any], edited: list[Any], now: list[Any]) -> list[Any]:
    """Binding an argument takes it off the required ones, which must not hide the provider's additions."""
    kept = [name for name in now if name in edited or name not in before]
    return kept + [name for name in edited if name not in before and name not in now]


def differences(before: Any, now: Any, path: str = "") -> Iterator[str]:
    """Such as `parameters.limit`."""
    if isinstance(before, dict) and isinstance(now, dict) and "." not in path:
        for name in now | before:
            place = path if name == "properties" else f"{path}.{name}".lstrip(".")
            yield from differences(before.get(name, ABSENT), now.get(name, ABSENT), place)
    elif before != now:
        yield path
