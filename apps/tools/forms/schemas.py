"""The part of a JSON Schema that the editor's controls stand for."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from typing import Any

from django.utils.translation import gettext_lazy as _

from apps.tools.checking import Schema

TYPES = {
    "string": _("String"),
    "integer": _("Whole number"),
    "number": _("Number"),
    "boolean": _("Yes or no"),
    "date": _("Date"),
    "array": _("List"),
    "object": _("Object"),
    "": _("Any value"),
}
BOUNDS = {
    "string": ("minLength", "maxLength"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
# They stay true when a field's type changes.
OF_ANY_TYPE = {"title", "description", "deprecated", "readOnly", "writeOnly", "$defs", "definitions", "$comment"}
MAX_ROWS, MAX_LEVELS = 200, 4
MAX_WRAPPERS = 8


def type_of(schema: Schema) -> str:
    declared = schema.get("type", "object" if "properties" in schema else [])
    types = set([declared] if isinstance(declared, str) else declared) - {"null"}
    if "string" in types:
        return "date" if schema.get("format") == "date" else "string"
    return "number" if types == {"integer", "number"} else types.pop() if len(types) == 1 else ""


def retype(schema: Schema, chosen: str) -> None:
    nullable = isinstance(schema.get("type"), list) and "null" in schema["type"]
    for keyword in schema.keys() - OF_ANY_TYPE:
        del schema[keyword]
    if chosen:
        name = "string" if chosen == "date" else chosen
        schema["type"] = [name, "null"] if nullable else name
    if chosen == "date":
        schema["format"] = "date"


def opened(schema: Schema, root: Schema) -> Schema:
    """The part that holds the type, behind references and "or null". It changes `schema`, to copy a reference in."""
    for _wrapper in range(MAX_WRAPPERS):
        options = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, ())]
        options = [each for each in options if each not in ({"type": "null"}, {"enum": [None]})]
        target = target_of(schema, root)
        if target is not None and (schema.keys() & target.keys()) <= OF_ANY_TYPE | {"type", "default", "$ref"}:
            del schema["$ref"]
            schema.update(deepcopy({key: each for key, each in target.items() if key not in schema}))
        elif len(options) == 1 and isinstance(options[0], dict) and not type_of(schema):
            schema = options[0]
        else:
            break
    return schema


def target_of(schema: Schema, root: Schema) -> Schema | None:
    match schema.get("$ref", "").split("/"):
        case ["#", "$defs" | "definitions" as shelf, name] if isinstance(target := root.get(shelf, {}).get(name), dict):
            return target
    return None


def element_of(core: Schema, root: Schema) -> Schema:
    """What has the choices, the pattern or the fields: of a list, its items."""
    if type_of(core) != "array":
        return core
    return opened(core["items"], root) if isinstance(core.get("items"), dict) else {}


def editable(schema: Any) -> Schema:
    """`true` and `false` are schemas too."""
    return deepcopy(schema) if isinstance(schema, dict) else {}


def levels_that_fit(root: Schema) -> int:
    """How deep the rows can go before they are too many. Schemas can be cyclic."""

    def rows(schema: Any, levels: int) -> Iterator[str]:
        if levels:
            for name, each in element_of(opened(editable(schema), root), root).get("properties", {}).items():
                yield name
                yield from rows(each, levels - 1)

    def fit(levels: int) -> bool:
        return len(list(islice(rows(root, levels), MAX_ROWS + 1))) <= MAX_ROWS

    return next(filter(fit, range(MAX_LEVELS, 0, -1)), 0)
