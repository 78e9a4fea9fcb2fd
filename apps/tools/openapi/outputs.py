"""The shape of an operation's answer, for planning with it.

Real servers leave out required fields, add others and send null, and a call must not fail for that. So only the
names, notes and types of fields are kept.
"""

from collections import deque
from contextlib import suppress
from typing import Any

from apps.tools.checking import Schema
from apps.tools.openapi.keywords import is_nullable, types_of
from apps.tools.openapi.source import CHOICES, BrokenReference, Node, Source, is_json, is_true, listing, mapping, text

MAX_FIELDS, MAX_DEPTH, MAX_NOTE = 150, 5, 200


def output_of(source: Source, operation: Node) -> Schema:
    with suppress(BrokenReference):
        responses = mapping(operation.get("responses")).items()
        found = [schema_in(source.resolved(each)) for status, each in responses if status.startswith("2")]
        # Which of several answers will come is not known.
        if (schemas := [each for each in found if each]) and all(each == schemas[0] for each in schemas):
            return shape_of(source, schemas[0])
    return {}


def schema_in(response: Node) -> Node:
    content = mapping(response.get("content"))
    media = next((each for kind, each in content.items() if is_json(kind) or kind == "*/*"), response)
    return mapping(mapping(media).get("schema"))


def shape_of(source: Source, schema: Node) -> Schema:
    """Level by level, so that it is the deepest fields that the limits leave out."""
    root: Schema = {}
    waiting, room = deque([(schema, root, 0)]), MAX_FIELDS
    while waiting:
        given, shape, depth = waiting.popleft()
        node = without_wrappers(source, given)
        # The answer as a whole may also be empty, or text.
        if depth and (types := types_sent(node)):
            shape["type"] = types
        if note := text(node.get("description")):
            shape["description"] = note[:MAX_NOTE]
        if depth == MAX_DEPTH:
            continue
        if isinstance(node.get("items"), dict):
            waiting.append((node["items"], shape.setdefault("items", {}), depth + 1))
        fields = [
            each for each in mapping(node.get("properties")).items() if not is_true(mapping(each[1]).get("writeOnly"))
        ]
        for name, each in fields[:room]:
            waiting.append((each, shape.setdefault("properties", {}).setdefault(name, {}), depth + 1))
        room = max(0, room - len(fields))
    return root


def without_wrappers(source: Source, given: Any) -> Node:
    """A choice between one schema and null is that schema."""
    try:
        node = source.merged(given)
        options = [mapping(each) for key in CHOICES for each in listing(node.get(key))]
        real = [each for each in options if types_of(each) != ["null"] and not (len(each) == 1 and is_nullable(each))]
        return source.merged(real[0]) | node if len(real) == 1 else node
    except BrokenReference:
        return {}


def types_sent(node: Node) -> list[str]:
    """Ids and amounts come as numbers or as text, whichever is declared."""
    types = types_of(node)
    if {"string", "integer", "number"} & set(types):
        types += ["string", "number"]
    return list(dict.fromkeys([*types, "null"])) if types else []
