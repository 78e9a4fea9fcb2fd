"""The paths that a value may refer to, from the slots' types and the tools' output schemas."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from apps.stories import slots
from apps.stories.definition import Slot
from apps.stories.schemas import Shape

MAX_PATHS, MAX_PARTS = 60, 4


def paths_of(name: str, shape: Shape) -> list[str]:
    return list(islice(walk(name, shape), MAX_PATHS))


def walk(name: str, root: Shape) -> Iterator[str]:
    """The shortest first. Of a list, the fields of its first item."""
    waiting = deque([(name, root, 0)])
    while waiting:
        path, shape, depth = waiting.popleft()
        yield path
        if depth < MAX_PARTS:
            parts = ["0"] if shape.type == "array" else shape.fields
            waiting += [(f"{path}.{part}", inner, depth + 1) for part in parts if (inner := shape.at(part))]


def slot_paths(given: Any) -> list[str]:
    try:
        schemas = slots.schemas_of(Slot.model_validate(given))
    except ValidationError:
        return []
    return [path for name, schema in schemas.items() for path in paths_of(name, Shape.of(schema))]
