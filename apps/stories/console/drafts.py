"""A definition while it is edited: JSON of any shape, so that what is unfinished or wrong is kept as it was typed."""

import json
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from apps.core.errors import Problem, TooLarge
from apps.stories.definition import MAX_SIZE, Story, place_of
from apps.stories.validation import Fault

Draft = dict[str, Any]
Path = tuple[str | int, ...]

# Pydantic names each side of `Words` that it tried.
UNION_SIDES = ("Both", "constrained-str")
MAX_ROWS = 1500


def mapping(value: Any) -> Draft:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def place(path: Path) -> str:
    """As faults name it: `steps.2.tool`, counted from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def draft_from(value: Any) -> Draft:
    if not isinstance(value, dict):
        raise Problem(_("A story is a mapping, with triggers, steps and a reply."))
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > 2 * MAX_SIZE or rows_in(value) > MAX_ROWS:
        raise TooLarge(_("This is too long for a story."))
    return value


def rows_in(value: Any) -> int:
    if isinstance(value, list):
        return len(value) + sum(map(rows_in, value))
    return sum(map(rows_in, mapping(value).values()))


def holder_of(draft: Draft, path: Path) -> Any:
    """The mapping or list that holds the path's end. Those on the way are made if need be."""
    node: Any = draft
    for part, following in pairwise(path):
        inner = node[part] if isinstance(part, int) else node.get(part)
        node[part] = listed(inner) if isinstance(following, int) else mapping(inner)
        node = node[part]
    return node


def put(draft: Draft, path: Path, value: Any) -> None:
    """None takes a key away. An item of a list stays, blank, so that those after it keep their places."""
    holder, key = holder_of(draft, path), path[-1]
    if value is None and isinstance(key, str):
        holder.pop(key, None)
    else:
        holder[key] = "" if value is None else value


def read(draft: Draft) -> Story | list[Fault]:
    try:
        return Story.model_validate(draft)
    except ValidationError as error:
        faults = [
            Fault(
                place_of([part for part in each["loc"] if part not in UNION_SIDES]), reworded(each["type"], each["msg"])
            )
            for each in error.errors()
            if not (each["type"] == "model_type" and each["loc"][-1] in UNION_SIDES)
        ]
    return list(dict.fromkeys(faults))


def reworded(kind: str, message: str) -> str:
    """The faults that the form can lead to, in the reader's language."""
    known = {
        "missing": _("This field is required."),
        "string_pattern_mismatch": _("This does not have the form that is asked for."),
        "string_too_long": _("This is too long."),
        "int_parsing": _("Enter a whole number."),
        "extra_forbidden": _("A story has no such key."),
    }
    return known.get(kind, message.removeprefix("Value error, "))
