"""What depends on a tool. Apps above this one add to `FINDERS` in `AppConfig.ready`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.core.errors import Conflict
from apps.core.punctuation import commas
from apps.tools.models import Kind, Registration


@dataclass(frozen=True)
class Use:
    # What kind of thing it is, in the reader's language.
    kind: str
    name: str
    url: str


class InUse(Conflict):
    pass


def code_that_calls(tool: Registration) -> list[Use]:
    callers = Registration.objects.filter(calls__contains=[tool.name]).exclude(id=tool.id).order_by("name")
    kinds = {Kind.AGENT.value: _("Defined agent")}
    return [Use(kinds.get(each.kind, _("Python tool")), each.name, each.get_absolute_url()) for each in callers]


FINDERS: list[Callable[[Registration], list[Use]]] = [code_that_calls]


def uses_of(tool: Registration) -> list[Use]:
    return [use for finder in FINDERS for use in finder(tool)]


def check_unused(tool: Registration) -> None:
    if uses := uses_of(tool):
        users = commas(f"{use.name} ({use.kind})" for use in uses)
        message = _("%(tool)s is used by %(users)s, which would stop working. Change those first, or force it.")
        raise InUse(message % {"tool": tool.name, "users": users})
