"""From a server's answer to a tool's output."""

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.secrets import without
from apps.tools.definition import Response
from apps.tools.references import BrokenReference, look_up
from apps.tools.tool import ToolFailed, Unreadable, WrongOutput


def mapped(answer: JsonValue, response: Response) -> JsonValue:
    if response.ok_path and (found := optional(answer, response.ok_path)) != response.ok_value:
        said = optional(answer, response.error_path) if response.error_path else None
        reason = without(f"{response.ok_path} = {found}" if said is None else str(said))
        kind = Unreadable if found is None and said is None else ToolFailed
        raise kind(_("The server reported a failure: %(reason)s") % {"reason": reason})
    try:
        part = at(answer, response.root)
    except BrokenReference:
        raise WrongOutput(_("The answer has nothing at “%(path)s”.") % {"path": response.root}) from None
    if not response.fields:
        return part
    return [fields_of(item, response) for item in part] if isinstance(part, list) else fields_of(part, response)


def fields_of(part: JsonValue, response: Response) -> JsonValue:
    """A field that the answer lacks is left out; the output's schema says whether it may be."""
    return {name: value for name, path in response.fields.items() if (value := optional(part, path)) is not None}


def at(value: JsonValue, path: str) -> JsonValue:
    return look_up(f"answer.{path}", {"answer": value}) if path else value


def optional(value: JsonValue, path: str) -> JsonValue:
    try:
        return at(value, path)
    except BrokenReference:
        return None
