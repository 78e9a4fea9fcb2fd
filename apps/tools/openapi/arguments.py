"""An operation's parameters and body, as the arguments of a tool and their places."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.tools.definition import OWN_HEADERS
from apps.tools.openapi.security import spot_of
from apps.tools.openapi.source import Node, Source, is_json, is_true, mapping, text

# When two share a name, the earlier keeps it.
ORDER = ("path", "query", "body", "whole_body", "header", "cookie")
NOT_ARGUMENTS = {*OWN_HEADERS, "accept", "content-type"}
STYLES = {
    "path": ("simple", "label", "matrix"),
    **dict.fromkeys(("query", "body"), ("form", "spaceDelimited", "pipeDelimited", "deepObject")),
}
COLLECTION_FORMATS = {"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}


@dataclass
class Argument:
    where: str
    name: str
    # As the document has it.
    schema: Any
    required: bool
    # The style and explode of its `Place`.
    spelling: Node = field(default_factory=dict)


def parameters_of(source: Source, item: Node, operation: Node) -> list[Node]:
    """Those of the operation replace those of its path."""
    given = [each.get("parameters") or [] for each in (item, operation)]
    if not all(isinstance(each, list) for each in given):
        raise Problem(_("Its parameters are not a list."))
    parameters = {spot_of(each): each for each in map(source.resolved, given[0] + given[1])}
    for where, name in parameters:
        if where not in ("path", "query", "header", "cookie", "body", "formdata") or not (name or where == "body"):
            raise Problem(_("A parameter lacks its name, or a known place to go."))
    return [each for (where, name), each in parameters.items() if where != "header" or name not in NOT_ARGUMENTS]


def argument_of(source: Source, parameter: Node) -> Argument:
    where = spot_of(parameter)[0].replace("formdata", "body")
    spelling = spelling_of(parameter, where)
    if content := mapping(parameter.get("content")):
        media_type, media = next(iter(content.items()))
        given, spelling = mapping(media).get("schema"), {"style": "json"} if is_json(media_type) else {}
    else:
        # In 2.0 a parameter is its own schema.
        given = parameter.get("schema", {key: each for key, each in parameter.items() if key != "required"})
    schema = source.resolved(given)
    if source.is_swagger and schema.get("type") == "array":
        collection = text(parameter.get("collectionFormat"))
        spelling = {"style": COLLECTION_FORMATS.get(collection, ""), "explode": collection == "multi"}
    notes = {key: parameter[key] for key in ("description", "example") if text(parameter.get(key))}
    required = where == "path" or is_true(parameter.get("required"))
    return Argument(where, text(parameter["name"]), schema | notes, required, spelling)


def spelling_of(node: Node, where: str) -> Node:
    spelling: Node = {"explode": is_true(node["explode"])} if "explode" in node else {}
    return spelling | {"style": node["style"]} if node.get("style") in STYLES.get(where, ()) else spelling


def fitted_to(placeholders: list[str], own_keys: list[str], arguments: list[Argument]) -> list[Argument]:
    """The address decides: documents declare placeholders that it lacks, and forget or misplace those that it has."""
    fitted = [each for each in arguments if each.where != "path" or each.name in placeholders]
    for name in placeholders:
        if not any((each.where, each.name) == ("path", name) for each in fitted):
            misplaced = next((each for each in fitted if (each.where, each.name) == ("query", name)), None)
            fitted = [each for each in fitted if each is not misplaced]
            fitted.append(
                Argument("path", name, misplaced.schema if misplaced else {"type": ["string", "integer"]}, True)
            )
    return [each for each in fitted if each.where != "query" or each.name not in own_keys]


def named(arguments: list[Argument]) -> dict[str, Argument]:
    """A name that is taken gets its place before it, as in `body_id`."""
    found: dict[str, Argument] = {}
    wanted = {each.name for each in arguments}
    for argument in sorted(arguments, key=lambda each: ORDER.index(each.where)):
        name = argument.name
        while name in found or (name != argument.name and name in wanted):
            name = f"{argument.where}_{name}"
        found[name] = argument
    return found


def place_of(name: str, argument: Argument) -> Node:
    return {"where": argument.where, "name": "" if name == argument.name else argument.name, **argument.spelling}
