"""The parsed file. Any part of it may have the wrong type, or be a reference."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from django.utils.translation import gettext as _

from apps.core.errors import Problem

Node = dict[str, Any]

# How many references and `allOf` parts may make up one thing.
MAX_PARTS = 200
CHOICES = ("anyOf", "oneOf")


class BrokenReference(Problem):
    pass


def mapping(value: Any) -> Node:
    return value if isinstance(value, dict) else {}


def listing(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def text(value: Any) -> str:
    """YAML reads an unquoted 2024 as a number, wherever it stands."""
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()


def texts(value: Any) -> list[str]:
    return list(dict.fromkeys(filter(None, map(text, value if isinstance(value, list) else [value]))))


def is_true(value: Any) -> bool:
    return text(value).lower() in ("true", "yes")


def is_json(media_type: str) -> bool:
    return "json" in (kind := media_type.partition(";")[0].lower()) and not kind.endswith(("ndjson", "jsonl"))


def required_in(schema: Node) -> list[str]:
    """Many documents put `required: true` into the property, as JSON Schema once did."""
    own = [name for name, each in mapping(schema.get("properties")).items() if mapping(each).get("required") is True]
    return texts([*listing(schema.get("required")), *own])


@dataclass
class Source:
    root: Node

    @property
    def is_swagger(self) -> bool:
        return "openapi" not in self.root

    def target(self, reference: str) -> Any:
        facts = {"place": reference[:200]}
        if not reference.startswith("#/"):
            raise BrokenReference(_("It refers to %(place)s, outside the document, which is not fetched.") % facts)
        node: Any = self.root
        # Generators often leave the slashes of a name unescaped, so a step that finds nothing joins the next.
        steps: list[str] = []
        for step in reference[2:].split("/"):
            steps.append(unquote(step).replace("~1", "/").replace("~0", "~"))
            members = {str(index): each for index, each in enumerate(node)} if isinstance(node, list) else mapping(node)
            if (key := "/".join(steps)) in members:
                node, steps = members[key], []
            elif len(steps) > MAX_PARTS:
                break
        if steps:
            raise BrokenReference(_("It refers to %(place)s, which is not in the document.") % facts)
        return node

    def resolved(self, value: Any) -> Node:
        """What stands beside a reference replaces what it leads to."""
        node = mapping(value)
        for _hop in range(MAX_PARTS):
            if not isinstance(reference := node.get("$ref"), str):
                return node
            node = mapping(self.target(reference)) | {key: each for key, each in node.items() if key != "$ref"}
        raise BrokenReference(_("Its references go round in a circle."))

    def merged(self, schema: Any) -> Node:
        """A schema and its `allOf` parts as one. A property that several describe must fit them all."""
        parts, seen = [self.resolved(schema)], {text(mapping(schema).get("$ref"))}
        for part in parts:
            for each in listing(part.get("allOf")):
                reference = text(mapping(each).get("$ref"))
                if not reference or reference not in seen:
                    seen.add(reference)
                    parts.append(self.resolved(each))
            if len(parts) > MAX_PARTS:
                raise BrokenReference(_("A schema is made of too many parts."))
        whole: Node = {}
        described: dict[str, list[Any]] = {}
        for part in parts:
            whole = part | whole
            for name, each in mapping(part.get("properties")).items():
                described.setdefault(name, []).append(each)
        whole.pop("allOf", None)
        if described:
            whole["properties"] = {name: all_of(each) for name, each in described.items()}
        return whole | {"required": texts([name for part in parts for name in required_in(part)])}


def all_of(schemas: list[Any]) -> Any:
    return schemas[0] if len(schemas) == 1 else {"allOf": schemas}
