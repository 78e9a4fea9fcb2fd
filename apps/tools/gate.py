"""What a version must pass to be in force."""

from django.utils.translation import gettext as _

from apps import sandbox
from apps.core.punctuation import commas
from apps.releases.models import Version
from apps.tools.agents import CONTROLLER
from apps.tools.definition import Definition
from apps.tools.kinds.python import FUNCTION
from apps.tools.models import Kind, Registration, State
from apps.tools.registry import registrations, tool_at


def objections(tool: Registration, version: Version) -> list[str]:
    definition, reasons = Definition.model_validate(version.content), []
    if definition.auth.type != "none" and definition.origin not in tool.sealed:
        reasons.append(_("No credential is saved for %(server)s.") % {"server": definition.origin})
    if definition.kind == "python" and (fault := sandbox.check(definition.code, FUNCTION)):
        reasons.append(str(fault))
    if definition.calls:
        published = dict(registrations(tool.organisation_id).filter(state=State.PUBLISHED).values_list("name", "calls"))
        if tool.name in reached(definition.calls, published):
            reasons.append(_("Its calls would lead back to itself."))
        elif missing := [name for name in definition.calls if name not in published]:
            reasons.append(_("It calls tools that are not published: %(names)s.") % {"names": commas(missing)})
    if definition.agent:
        others = Registration.objects.filter(name__in=definition.calls).exclude(tags__contains=[CONTROLLER])
        if names := commas(others.values_list("name", flat=True)):
            reasons.append(_("It calls tools that are not offered to chat: %(names)s.") % {"names": names})
    return reasons


def objections_to_canary(tool: Registration, version: Version) -> list[str]:
    definition, reasons = Definition.model_validate(version.content), objections(tool, version)
    # Lists, recall and the code that calls it all go by the stable version.
    if tool_at(tool, version).writes != tool_at(tool).writes:
        reasons.append(_("A canary cannot turn a read into a write, or a write into a read. Publish it to everybody."))
    if Kind.AGENT in (definition.kind, tool.kind):
        reasons.append(_("A defined agent has no canary. Publish it to everybody."))
    return reasons


def reached(names: list[str], calls: dict[str, list[str]]) -> set[str]:
    seen: set[str] = set()
    while new := set(names) - seen:
        seen |= new
        names = [each for name in new for each in calls.get(name, ())]
    return seen
