"""The keywords of a schema that hold no other schema, mended into JSON Schema 2020-12. The senseless are dropped."""

import re
import warnings
from contextlib import suppress
from typing import Any

from apps.core.text import read_json
from apps.tools.checking import Schema
from apps.tools.kinds.styles import as_text
from apps.tools.openapi.source import Node, is_true, listing, text, texts

MAX_NOTE = 500
SCALARS = ("string", "integer", "number", "boolean")
TYPES = {
    **{each: each for each in (*SCALARS, "array", "object", "null")},
    **{"int": "integer", "long": "integer", "float": "number", "double": "number", "bool": "boolean", "file": "string"},
}
COUNTS = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
# Python reads these otherwise than JavaScript, or its writer, meant them.
MISREAD = re.compile(r"\[\[:\w+:\]|\[\^?\]|^/\^.*/[gimsu]*$")


def plain_keywords(node: Node) -> Schema:
    schema: Schema = {}
    if types := types_of(node):
        schema["type"] = types[0] if len(types) == 1 else types
    schema |= {key: note[:MAX_NOTE] for key in ("title", "description", "format") if (note := text(node.get(key)))}
    if node.get("type") == "file" or "contentMediaType" in node:
        schema["format"] = "binary"
    choices = [as_typed(each, types) for each in listing(node.get("enum"))]
    # Some generators repeat the choices of the items on the list itself.
    if choices and ("array" not in types or any(isinstance(each, list) for each in choices)):
        schema["enum"] = choices
    schema |= {key: as_typed(node[key], types) for key in ("const", "default") if key in node}
    if text(example := node.get("example")):
        schema["examples"] = [example[:MAX_NOTE] if isinstance(example, str) else as_typed(example, types)]
    if pattern := pattern_of(node.get("pattern")):
        schema["pattern"] = pattern
    if is_true(node.get("uniqueItems")):
        schema["uniqueItems"] = True
    return schema | bounds_of(node)


def types_of(node: Node) -> list[str]:
    declared = node.get("type")
    # Unquoted in YAML, the type "null" is null itself.
    names = texts(["null" if each is None else each for each in declared] if isinstance(declared, list) else declared)
    return texts([TYPES.get(each.lower()) for each in names])


def is_nullable(node: Node) -> bool:
    return is_true(node.get("nullable")) or is_true(node.get("x-nullable"))


def as_typed(value: Any, types: list[str]) -> Any:
    """Documents list 1 among strings, and "1" among integers."""
    kinds = set(types) - {"null"}
    if kinds == {"string"} and isinstance(value, int | float):
        return as_text(value)
    if kinds and kinds <= {"integer", "number", "boolean"} and isinstance(value, str):
        with suppress(ValueError):
            return read_json(value)
    return value


def bounds_of(node: Node) -> Schema:
    def number(key: str) -> Any:
        value = as_typed(node.get(key), ["number"])
        return value if type(value) in (int, float) else None

    bounds = {key: int(value) for key in COUNTS if key in node and (value := number(key)) is not None and value >= 0}
    for key, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        bounds[exclusive] = number(exclusive)
        bounds[exclusive if node.get(exclusive) is True else key] = number(key)
    # In binary fractions, 19.99 is no multiple of 0.01.
    if (step := number("multipleOf")) and step > 0 and step % 1 == 0:
        bounds["multipleOf"] = step
    return {key: value for key, value in bounds.items() if value is not None}


def pattern_of(given: object) -> str:
    """Nothing, if Python cannot read it: the server checks it in any case."""
    if not isinstance(given, str) or MISREAD.search(given):
        return ""
    pattern = re.sub(r"\\k<(\w+)>", r"(?P=\1)", re.sub(r"(?<!\\)\(\?<(?=\w+>)", "(?P<", given))
    try:
        with warnings.catch_warnings(action="error"):
            re.compile(pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        return ""
    return pattern
