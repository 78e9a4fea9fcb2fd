"""A valid card's merits: whether it is the one expected, which required fields it lacks, and how much it shows."""

import json
import math
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.cards.blocks import Block, Chart, Facts, Figures, Table
from apps.tools.checking import shortened


def differences(card: JsonValue, expected: JsonValue, place: str = "card") -> Iterator[str]:
    if isinstance(card, dict) and isinstance(expected, dict):
        for key in {**expected, **card}:
            if key not in card:
                yield _("%(place)s is absent.") % {"place": f"{place}.{key}"}
            elif key not in expected:
                yield _("%(place)s is not expected.") % {"place": f"{place}.{key}"}
            else:
                yield from differences(card[key], expected[key], f"{place}.{key}")
    elif isinstance(card, list) and isinstance(expected, list) and len(card) == len(expected):
        for index, (item, wanted) in enumerate(zip(card, expected, strict=True)):
            yield from differences(item, wanted, f"{place}.{index}")
    elif not is_same(card, expected):
        got, wanted = (shortened(json.dumps(each, ensure_ascii=False)) for each in (card, expected))
        yield _("%(place)s is %(got)s, not %(wanted)s.") % {"place": place, "got": got, "wanted": wanted}


def is_same(one: JsonValue, other: JsonValue) -> bool:
    """0.1 + 0.2 is 0.3, and 2.0 is 2, but 1 is not true."""
    if isinstance(one, bool) != isinstance(other, bool):
        return False
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other


def lacking(card: JsonValue, blocks: Sequence[Block], required: Sequence[str]) -> list[str]:
    """A field is the label of a figure, column, series or fact, or else a path such as `rows.*.name`."""
    if not required:
        return []
    filled = {label for block in blocks for label in filled_labels(block)}
    return [field for field in required if field not in filled and not is_filled(card, field.split("."))]


def filled_labels(block: Block) -> list[str]:
    """With no rows, nothing is missing from them."""
    match block:
        case Figures():
            return [each.label for each in block.items if is_value(each.value)]
        case Facts():
            return [label for label, value in block.items if is_value(value)]
        case Table():
            return [each.label for each in block.columns if all(is_value(row.get(each.key)) for row in block.rows)]
        case Chart():
            return [each.label for each in block.series if not each.values or any(map(is_value, each.values))]
    return []


def is_filled(value: JsonValue, path: Sequence[str]) -> bool:
    if not path:
        return is_value(value)
    step, rest = path[0], path[1:]
    if isinstance(value, list):
        items = [item for index, item in enumerate(value) if step in ("*", str(index))]
        return (step == "*" or bool(items)) and all(is_filled(item, rest) for item in items)
    return isinstance(value, dict) and is_filled(value.get(step), rest)


def is_value(value: JsonValue) -> bool:
    return value is not None and value != ""


def fullness(value: JsonValue) -> int:
    """How many values it holds that are neither null nor blank."""
    if isinstance(value, dict | list):
        return sum(map(fullness, value.values() if isinstance(value, dict) else value))
    return int(is_value(value))
