"""An operation's request body."""

from dataclasses import dataclass, field
from typing import Any

from apps.tools.openapi.arguments import Argument, spelling_of
from apps.tools.openapi.keywords import types_of
from apps.tools.openapi.schemas import Schemas
from apps.tools.openapi.security import spot_of
from apps.tools.openapi.source import CHOICES, Node, is_json, is_true, mapping, text, texts

JSON, FORM, MULTIPART = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"
# In the order of preference.
KINDS = ("json", "form", "multipart", "text")
# With one of these, an object is more than its list of fields.
ENTANGLING = {*CHOICES, "not", "if", "discriminator", "patternProperties", "minProperties", "maxProperties"}


@dataclass
class Body:
    kind: str = "json"
    headers: dict[str, str] = field(default_factory=dict)
    arguments: list[Argument] = field(default_factory=list)
    # The schema of further fields, if it takes any.
    others: Any = None


def body_of(schemas: Schemas, method: str, operation: Node, parameters: list[Node]) -> Body:
    source = schemas.source
    consumes = texts(operation.get("consumes") or source.root.get("consumes"))
    if fields := [each for each in parameters if spot_of(each)[0] == "formdata"]:
        kinds = set(map(kind_of, consumes))
        has_file = any("file" in (each.get("type"), mapping(each.get("items")).get("type")) for each in fields)
        return Body("multipart" if has_file or ("multipart" in kinds and "form" not in kinds) else "form")
    if request := next((each for each in parameters if spot_of(each)[0] == "body"), None):
        content = dict.fromkeys(consumes or [JSON], request)
    else:
        request = source.resolved(operation.get("requestBody"))
        content = mapping(request.get("content"))
    if not content:
        return Body()
    media_type = min(content, key=lambda each: (KINDS.index(kind_of(each)), each != JSON))
    media, kind = mapping(content[media_type]), kind_of(media_type)
    is_usual = kind in ("form", "multipart") or media_type in (JSON, "text/plain") or "*" in media_type
    body = Body(kind, {} if is_usual else {"Content-Type": media_type})
    schema = source.merged(media.get("schema"))
    if kind != "text" and is_plain_object(schema, request, takes_others=method in ("POST", "PUT", "PATCH")):
        body.arguments = fields_of(schema, schemas.read_only(schema), mapping(media.get("encoding")))
        body.others = others_in(schema)
        return body
    whole = {"type": "string"} if kind == "text" and types_of(schema) != ["string"] else mapping(media.get("schema"))
    notes = {"description": note} if (note := text(request.get("description"))) else {}
    body.arguments = [Argument("whole_body", "body", whole | notes, is_true(request.get("required")))]
    return body


def fields_of(schema: Node, read_only: set[str], encodings: Node) -> list[Argument]:
    described, required = schema["properties"], schema["required"]
    return [
        Argument("body", name, described.get(name), name in required, encoded_as(mapping(encodings.get(name))))
        for name in dict.fromkeys([*described, *required])
        if name not in read_only
    ]


def kind_of(media_type: str) -> str:
    plain = media_type.partition(";")[0].strip().lower()
    if is_json(plain) or plain in ("*/*", "application/*"):
        return "json"
    return {FORM: "form", MULTIPART: "multipart"}.get(plain, "text")


def is_plain_object(schema: Node, request: Node, takes_others: bool) -> bool:
    """Only a method that usually has a body sends arguments that nothing describes there."""
    # Separate arguments cannot say “all of these, or no body at all”.
    is_all_or_nothing = request.get("required") is False and schema["required"]
    return (
        bool(mapping(schema.get("properties")))
        and set(types_of(schema)) <= {"object", "null"}
        and not (ENTANGLING & schema.keys() or is_all_or_nothing)
        and (takes_others or others_in(schema) is None)
    )


def others_in(schema: Node) -> Any:
    others = schema.get("additionalProperties")
    return others if others is True or isinstance(others, dict) else None


def encoded_as(encoding: Node) -> Node:
    return spelling_of(encoding, "body") or ({"style": "json"} if is_json(text(encoding.get("contentType"))) else {})
