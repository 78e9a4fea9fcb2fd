"""How an input's shape differs from those that a scene was written for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

ANY = "*"
Path = tuple[str, ...]
Shape = dict[Path, set[type]]


def step_of(key: str) -> str:
    """Days and ids, used as keys, are data and not fields."""
    return ANY if key[:1].isdigit() else key


def shape_of(value: JsonValue) -> Shape:
    """The types at each place. Null and an empty object say nothing, so they have none."""
    shape: Shape = defaultdict(set)

    def walk(item: JsonValue, path: Path) -> None:
        if item is not None and (item != {} or not path):
            shape[path].add(float if type(item) is int else type(item))
        if isinstance(item, dict):
            for key, part in item.items():
                walk(part, (*path, step_of(key)))
        elif isinstance(item, list):
            for part in item:
                walk(part, (*path, ANY))

    walk(value, ())
    return dict(shape)


def lost(known: Sequence[Shape], shape: Shape) -> list[Path]:
    """The places that every known input has, and this one lacks or fills with another type. No rows is not a loss."""
    found = []
    for path in dict.fromkeys(path for each in known for path in each):
        types = {kind for each in known for kind in each.get(path, ())}
        if path in shape:
            is_lost = not types & shape[path]
        else:
            is_steady = all(path in each for each in known if path[:-1] in each)
            is_lost = is_steady and path[-1:] != (ANY,) and (not path or dict in shape.get(path[:-1], ()))
        if is_lost:
            found.append(path)
    return found


def gained(known: Sequence[Shape], shape: Shape) -> list[Path]:
    seen = {path for each in known for path in each}
    return [path for path in shape if path not in seen and path[:-1] in seen and path[-1:] != (ANY,)]


def without(value: JsonValue, paths: Sequence[Path], path: Path = ()) -> JsonValue:
    if path in paths:
        return {}
    if isinstance(value, dict):
        places = {key: (*path, step_of(key)) for key in value}
        return {key: without(value[key], paths, place) for key, place in places.items() if place not in paths}
    return [without(item, paths, (*path, ANY)) for item in value] if isinstance(value, list) else value


def leaves(value: JsonValue, path: Path = ()) -> Iterator[tuple[Path, JsonValue]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, str(key)))
    else:
        yield path, value


def named(paths: Sequence[Path]) -> list[str]:
    return [".".join(path) or "data" for path in paths]
