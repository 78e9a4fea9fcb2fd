"""The schemas of arguments, as JSON Schema 2020-12 that stands without its document."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from apps.tools.checking import Schema, references_in
from apps.tools.openapi.keywords import is_nullable, pattern_of, plain_keywords
from apps.tools.openapi.source import CHOICES, BrokenReference, Node, Source, is_true, listing, mapping, required_in

# In characters, of the named schemas in one operation. The nearest are kept, and the others take any value.
BUDGET = 100_000
MAX_INLINE_DEPTH = 12
ONE = ("items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else")
SEVERAL = ("allOf", "anyOf", "prefixItems")
NAMED = ("properties", "patternProperties")


@dataclass
class Named:
    schema: Schema
    size: int
    references: list[str]


class Schemas:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._named: dict[str, Named] = {}

    def converted(self, node: Any, hidden: Collection[str] = ()) -> Any:
        """Its references still lead into the document. `hidden` are the read-only fields of its `allOf`."""
        if not isinstance(node, dict):
            return node if isinstance(node, bool) else {}
        schema = plain_keywords(node)
        if isinstance(node.get("$ref"), str):
            schema["$ref"] = node["$ref"]
        hidden = {*hidden, *self.read_only(node)}
        if described := mapping(node.get("properties")):
            schema["properties"] = {key: self.converted(each) for key, each in described.items() if key not in hidden}
        if required := [name for name in required_in(node) if name not in hidden]:
            schema["required"] = required
        if patterned := mapping(node.get("patternProperties")):
            readable = ((pattern_of(pattern), each) for pattern, each in patterned.items())
            schema["patternProperties"] = {key: self.converted(each) if key else {} for key, each in readable}
        schema |= {key: self.converted(node[key]) for key in ONE if isinstance(node.get(key), dict | bool)}
        if listed := listing(node.get("prefixItems")) or listing(node.get("items")):
            schema["prefixItems"] = [self.converted(each) for each in listed]
        parts = [self.converted(each, hidden) for each in listing(node.get("allOf"))]
        # The options of a `oneOf` often overlap, and only the server's own rules tell them apart.
        for options in filter(None, (listing(node.get(key)) for key in CHOICES)):
            choice = [self.converted(each, hidden) for each in options]
            if schema.setdefault("anyOf", choice) is not choice:
                parts.append({"anyOf": choice})
        if parts:
            schema["allOf"] = parts
        return or_null(schema) if is_nullable(node) else schema

    def read_only(self, node: Node) -> set[str]:
        with suppress(BrokenReference):
            node = self.source.merged(node) if "allOf" in node else node
        hidden = set()
        for name, each in mapping(node.get("properties")).items():
            with suppress(BrokenReference):
                if is_true(self.source.merged(each).get("readOnly")):
                    hidden.add(name)
        return hidden

    def complete(self, schema: Schema) -> Schema:
        """With what it refers to: in place when that is used once, and else under `$defs`."""
        uses = self._uses(schema)
        names: dict[str, str] = {}
        waiting: list[str] = []

        def local(node: Any, depth: int) -> Any:
            if not isinstance(node, dict):
                return node
            own = with_each_part(node, lambda each: local(each, depth + 1))
            if (reference := own.pop("$ref", None)) not in uses:
                return own
            if uses[reference] == 1 and depth < MAX_INLINE_DEPTH:
                target = local(self._named[reference].schema, depth + 1)
                is_apart = not own.keys() - {"title", "description", "default", "examples"}
                return target | own if is_apart else own | {"allOf": [target, *own.get("allOf", ())]}
            if reference not in names:
                names[reference] = free_name(reference, names.values())
                waiting.append(reference)
            return {"$ref": f"#/$defs/{names[reference]}", **own}

        whole: Schema = local(schema, 0)
        shared = {names[each]: local(self._named[each].schema, 0) for each in waiting}
        return whole | {"$defs": shared} if shared else whole

    def _uses(self, schema: Schema) -> Counter[str]:
        """How often it uses each schema that is found and that fits in the budget."""
        uses: Counter[str] = Counter()
        found, left = list(references_in(schema)), BUDGET
        for reference in found:
            if reference in uses:
                uses[reference] += 1
                continue
            with suppress(BrokenReference):
                if (named := self._find(reference)).size <= left:
                    uses[reference], left = 1, left - named.size
                    found += named.references
        return uses

    def _find(self, reference: str) -> Named:
        if reference not in self._named:
            self.source.resolved({"$ref": reference})  # refuses a circle of bare references
            node = mapping(self.source.target(reference))
            parts = [self._inherited(each, reference) for each in listing(node.get("allOf"))]
            schema = self.converted(node | {"allOf": parts} if parts else node)
            self._named[reference] = Named(schema, len(json.dumps(schema)), list(references_in(schema)))
        return self._named[reference]

    def _inherited(self, part: Any, heir: str) -> Any:
        """A pet is a cat or a dog, and a cat is a pet. Checked as written, that would never end."""
        with suppress(BrokenReference):
            parent = self.source.merged(part)
            if any(mapping(each).get("$ref") == heir for key in CHOICES for each in listing(parent.get(key))):
                return {key: each for key, each in parent.items() if key not in CHOICES}
        return part


def with_each_part(schema: Schema, change: Callable[[Any], Any]) -> Schema:
    return {
        **schema,
        **{key: change(schema[key]) for key in ONE if key in schema},
        **{key: [change(each) for each in schema[key]] for key in SEVERAL if key in schema},
        **{key: {name: change(each) for name, each in schema[key].items()} for key in NAMED if key in schema},
    }


def or_null(schema: Schema) -> Schema:
    if {"$ref", "allOf", "anyOf", "const"} & schema.keys():
        notes: Schema = {key: schema.pop(key) for key in ("title", "description", "default") if key in schema}
        return {**notes, "anyOf": [schema, {"type": "null"}]}
    if "enum" in schema and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    if (types := schema.get("type")) and "null" not in types:
        schema["type"] = [*([types] if isinstance(types, str) else types), "null"]
    return schema


def free_name(reference: str, taken: Collection[str]) -> str:
    name = re.sub(r"[^\w.-]+", "_", reference.rpartition("/")[2])[:80]
    while not name or name in taken:
        name += "_"
    return name
