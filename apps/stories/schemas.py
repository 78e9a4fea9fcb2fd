"""Follows a path through a JSON Schema, and checks arguments that hold references. What is not declared passes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.punctuation import commas
from apps.tools.checking import Schema, misfits
from apps.tools.inputs import plain
from apps.tools.references import JOIN, RANGE, path_of, paths_in

DEFINITIONS = ("$defs", "definitions")
COMPOSED = ("anyOf", "oneOf", "allOf")
MAX_LISTS = 5  # within each other, as a schema may be its own item


@dataclass(frozen=True)
class Shape:
    schema: Schema
    root: Schema

    @classmethod
    def of(cls, schema: Schema) -> Self:
        return cls(schema, schema)

    @property
    def plain(self) -> Schema:
        """Of a choice among several, nothing is known."""
        options = [each for key in COMPOSED for each in self.schema.get(key, ()) if each != {"type": "null"}]
        return {} if len(options) > 1 else plain(self.schema, self.root)

    @property
    def type(self) -> str:
        kind = self.plain.get("type")
        return "number" if kind == "integer" else kind if isinstance(kind, str) else ""

    @property
    def fields(self) -> list[str]:
        return list((self.inner(self.plain.get("items")) if self.type == "array" else self).plain.get("properties", ()))

    def inner(self, schema: Any) -> "Shape":
        return Shape(schema if isinstance(schema, dict) else {}, self.root)

    def at(self, part: str, lists: int = 0) -> "Shape | None":
        schema = self.plain
        if self.type == "array" and lists < MAX_LISTS:
            item = self.inner(schema.get("items"))
            if RANGE.fullmatch(part):
                return self
            if part.removeprefix("-").isdecimal():
                return item
            each = item.at(part, lists + 1)
            return each and self.inner({"type": "array", "items": each.schema})
        if part in (listed := schema.get("properties", {})):
            return self.inner(listed[part])
        if self.type in ("string", "number", "boolean") or (listed and not schema.get("additionalProperties")):
            return None
        return self.inner(schema.get("additionalProperties"))


UNKNOWN = Shape.of({})


def misfits_of(value: JsonValue, wanted: Shape, shapes: Mapping[str, Shape], place: str) -> Iterator[tuple[str, str]]:
    """`shapes` has what each reference gives."""
    schema, path = wanted.plain, path_of(value)
    if not any(paths_in(value)) and not (isinstance(value, dict) and ("properties" in schema or JOIN in value)):
        definitions = {key: wanted.root[key] for key in DEFINITIONS if key in wanted.root}
        if causes := misfits(value, {**definitions, **wanted.schema}):
            yield place, causes
        return
    is_joined = isinstance(value, dict) and list(value) == [JOIN]
    written = "string" if is_joined else "array" if isinstance(value, list) else "object"
    given = written if path is None else shapes[path].type
    if given and wanted.type and given != wanted.type:
        yield (
            place,
            _("The tool takes %(wanted)s here, and this is %(given)s.") % {"wanted": wanted.type, "given": given},
        )
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from misfits_of(item, wanted.inner(schema.get("items")), shapes, f"{place}.{number}")
    elif isinstance(value, dict) and path is None and not is_joined:
        listed = schema.get("properties", {})
        for name in schema.get("required", ()):
            if name not in value:
                yield place, _("The argument %(name)s is missing.") % {"name": name}
        for name, item in value.items():
            if name in listed:
                yield from misfits_of(item, wanted.inner(listed[name]), shapes, f"{place}.{name}")
            elif False in (schema.get("additionalProperties"), schema.get("unevaluatedProperties")):
                message = _("The tool takes no such argument. It takes: %(names)s.")
                yield f"{place}.{name[:80]}", message % {"names": commas(listed) or "—"}
