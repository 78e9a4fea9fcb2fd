"""A form made from a tool's parameters, and what was typed into it as arguments. `tools/inputs.html` draws it."""

import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, JsonValue

from apps.core.text import localised, read_json
from apps.tools.checking import Schema
from apps.tools.tool import Arguments, BadArguments

Widget = Literal["text", "integer", "number", "date", "choice", "boolean", "list", "json"]

NUMBER = re.compile(r"[+-]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:[eE][+-]?\d{1,2})?", re.ASCII)
SCALARS = ("text", "integer", "number", "date", "choice")
LONGEST_NUMBER = 40


class Input(BaseModel):
    name: str
    label: str
    help: str = ""
    widget: Widget = "text"
    choices: list[str] = []
    required: bool = False
    value: str = ""


def properties_of(parameters: Schema) -> dict[str, Schema]:
    return {name: plain(each, parameters) for name, each in parameters.get("properties", {}).items()}


def plain(schema: Any, root: Schema, depth: int = 8) -> Schema:
    """Without the references and wrappers that say nothing of what to type."""
    if not isinstance(schema, dict) or not depth:
        return {}
    own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    options = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, ())]
    options = [each for each in options if each != {"type": "null"} and each != {"enum": [None]}]
    if reference := re.fullmatch(r"#/(\$defs|definitions)/([^/]+)", schema.get("$ref", "")):
        options.append(root.get(reference[1], {}).get(reference[2]))
    if isinstance(own.get("items"), dict):
        own["items"] = plain(own["items"], root, depth - 1)
    return {**plain(options[0], root, depth - 1), **own} if len(options) == 1 else own


def title_of(schema: Schema, name: str) -> str:
    return localised(schema.get("title") or name)


def widget_of(schema: Schema) -> Widget:
    declared = schema.get("type", [])
    types = set([declared] if isinstance(declared, str) else declared) - {"null"}
    if schema.get("enum"):
        return "choice"
    if "string" in types:
        return "date" if schema.get("format") == "date" else "text"
    if types == {"array"}:
        return "list" if isinstance(items := schema.get("items"), dict) and widget_of(items) in SCALARS else "json"
    if types and types <= {"integer", "number"}:
        return "number" if "number" in types else "integer"
    return "boolean" if types == {"boolean"} else "json"


def inputs_of(parameters: Schema, values: Mapping[str, JsonValue] | None = None) -> list[Input]:
    """Required ones first. `values` are arguments, or texts as they were typed."""
    inputs = [
        Input(
            name=name,
            label=title_of(schema, name),
            help=str(schema.get("description", ""))[:300],
            widget=(widget := widget_of(schema)),
            choices=[as_text(each) for each in schema.get("enum", ()) if each is not None],
            required=name in parameters.get("required", ()),
            value=as_text((values or {}).get(name, schema.get("default")), widget),
        )
        for name, schema in properties_of(parameters).items()
    ]
    return sorted(inputs, key=lambda each: not each.required)


def as_text(value: JsonValue, widget: Widget = "text") -> str:
    if isinstance(value, list) and widget == "list":
        return "\n".join(map(as_text, value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def arguments_from(parameters: Schema, typed: Mapping[str, str]) -> Arguments:
    """A blank field gives no argument. Whether the values are allowed is for the call to check."""
    arguments = {}
    for name, schema in properties_of(parameters).items():
        if text := typed.get(name, "").strip():
            try:
                arguments[name] = value_from(text, schema)
            except ValueError:
                facts = {"field": title_of(schema, name), "text": text[:40], "wanted": wanted(schema)}
                raise BadArguments(_("%(field)s: “%(text)s” is not %(wanted)s.") % facts) from None
    return arguments


def value_from(text: str, schema: Schema) -> JsonValue:
    match widget_of(schema):
        case "choice":
            choice: JsonValue = next((each for each in schema["enum"] if as_text(each) == text), text)
            return choice
        case "integer" | "number" as widget:
            return number_from(text, whole=widget == "integer")
        case "list":
            return [value_from(line.strip(), schema["items"]) for line in text.splitlines() if line.strip()]
        case "boolean" | "json":
            value: JsonValue = read_json(text)
            return value
    return text


def number_from(text: str, whole: bool) -> int | float:
    text = unicodedata.normalize("NFKC", text)
    if len(text) > LONGEST_NUMBER or not NUMBER.fullmatch(text):
        raise ValueError(text)
    digits = text.replace(",", "")
    return int(digits) if whole or digits.lstrip("+-").isdigit() else float(digits)


def wanted(schema: Schema) -> str:
    if (widget := widget_of(schema)) == "list":
        return wanted(schema["items"])
    return {"integer": _("a whole number"), "number": _("a number")}.get(widget, _("valid JSON"))
