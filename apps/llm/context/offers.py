"""Tools as a model is offered them. Every token of a schema is paid for at each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from apps.llm.context.situation import Offer
from apps.llm.context.sizes import cut, fits, size

Schema = dict[str, Any]

BY_NAME = {"properties", "patternProperties", "$defs", "definitions"}
NESTED = {"items", "prefixItems", "additionalProperties", "propertyNames", "anyOf", "oneOf", "allOf", "not"}
NOISE = {"title", "$schema", "$comment", "$id", "xml", "externalDocs"}
# A call that breaks one of these is told so, which is cheaper than telling every call beforehand.
BOUNDS = {"minLength", "maxLength", "minItems", "maxItems", "pattern", "exclusiveMaximum", "propertyNames"}
ESSENTIAL = {"type", "description", "enum", "const", "format", "required", "$ref", *BY_NAME, *NESTED}
LOCAL = "#/$defs/"


@dataclass(frozen=True)
class Detail:
    # In characters, of the tool's description and of each parameter's.
    description: int
    remark: int
    choices: int = 1000
    depth: int = 64
    properties: int = 1000
    essential: bool = True


FULL = Detail(2000, 500, essential=False)
DETAILS = (FULL, Detail(600, 100, 60), Detail(300, 40, 20, 4, 40), Detail(200, 0, 10, 2, 20), Detail(80, 0, 0, 1, 6))


def offered(offers: Sequence[Offer], own: float, recalled: float, dropped: list[str]) -> list[Schema]:
    """Ours come first and the others by name, so that the same tools are the same bytes however they were ranked."""
    ours = [fitted(offer, own, dropped) for offer in offers if offer.own]
    others, theirs = [offer for offer in offers if not offer.own], []
    wants = [size(defined(offer, FULL)) for offer in others]
    for place, offer in enumerate(others):
        # The likeliest may take half of the room, or whatever the others do not need.
        notes: list[str] = []
        tool = fitted(offer, max(recalled / 2, recalled - sum(wants[place + 1 :])), notes)
        if fits(tool, recalled):
            theirs.append(tool)
            recalled -= size(tool)
        else:
            notes = [f"the tool {offer.name}"]
        dropped += notes
    return [*ours, *sorted(theirs, key=lambda tool: tool["function"]["name"])]


def fitted(offer: Offer, tokens: float, dropped: list[str]) -> Schema:
    for detail in DETAILS:
        if fits(tool := defined(offer, detail), tokens):
            break
    if detail != FULL or len(offer.description) > FULL.description:
        dropped.append(f"details of the tool {offer.name}")
    return tool


def defined(offer: Offer, detail: Detail) -> Schema:
    description = cut(" ".join(offer.description.split()), detail.description)
    description += " (Writes: the user confirms it.)" if offer.writes else ""
    parameters = {"type": "object", "properties": {}} | Compactor(offer.parameters, detail, offer.own).whole()
    return {"type": "function", "function": {"name": offer.name, "description": description, "parameters": parameters}}


class Compactor:
    def __init__(self, schema: Schema, detail: Detail, own: bool) -> None:
        self.schema, self.detail, self.own = schema, detail, own
        self.definitions: Schema = {LOCAL + name: each for name, each in schema.get("$defs", {}).items()}
        self.uses = Counter(references(schema))
        self.needed: list[str] = []

    def whole(self) -> Schema:
        compact = self.compact({key: value for key, value in self.schema.items() if key != "$defs"}, 0)
        # The list grows as definitions refer to others.
        kept = {each.removeprefix(LOCAL): self.compact(self.definitions[each], 1) for each in self.needed}
        return dict(compact) | ({"$defs": kept} if kept else {})

    def compact(self, schema: Any, depth: int) -> Any:
        if isinstance(schema, list):
            return [self.compact(each, depth) for each in schema]
        if not isinstance(schema, dict):
            return schema
        schema = self.unwrapped(schema)
        if depth >= self.detail.depth:
            bare = self.definitions.get(str(schema.get("$ref")), schema)
            kind = bare.get("type") if isinstance(bare, dict) else None
            # OpenAI refuses an array that has no `items`.
            return ({"type": kind} if kind else {}) | ({"items": {}} if kind == "array" else {})
        compact: Schema = {}
        for key, value in schema.items():
            if not self.is_wanted(key, value):
                continue
            if key in BY_NAME and isinstance(value, dict):
                compact[key] = {name: self.compact(value[name], depth + 1) for name in self.names_in(value, schema)}
            elif key in NESTED:
                compact[key] = self.compact(value, depth + (key == "items"))
            else:
                compact[key] = cut(str(value), self.detail.remark) if key == "description" else value
        if (reference := compact.get("$ref")) in list(self.definitions) and reference not in self.needed:
            self.needed.append(reference)
        if self.detail.essential and isinstance(required := compact.get("required"), list):
            compact["required"] = [name for name in required if name in compact.get("properties", ())]
        return compact

    def unwrapped(self, schema: Schema) -> Schema:
        """Without the "or null" of what may be left out, and with a definition in the one place that uses it."""
        match schema:
            case {"anyOf": [dict(only), {"type": "null"}], "default": None, **rest}:
                return self.unwrapped(only | rest)
            case {"$ref": str(name), **rest} if self.uses[name] == 1 and isinstance(self.definitions.get(name), dict):
                return self.unwrapped(self.definitions[name] | rest)
        return schema

    def names_in(self, properties: Schema, schema: Schema) -> list[str]:
        required = schema["required"] if isinstance(schema.get("required"), list) else []
        kept = set(sorted(properties, key=lambda name: name not in required)[: self.detail.properties])
        return [name for name in properties if name in kept]

    def is_wanted(self, key: str, value: Any) -> bool:
        if key in NOISE or key.startswith("x-") or (self.detail.essential and key not in ESSENTIAL):
            return False
        if self.own and (key in BOUNDS or (key in ("default", "additionalProperties") and not value)):
            return False
        if key == "enum":
            return isinstance(value, list) and len(value) <= self.detail.choices
        return bool(self.detail.remark and value) if key == "description" else True


def references(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("$ref"), str):
        yield value["$ref"]
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from references(each)
