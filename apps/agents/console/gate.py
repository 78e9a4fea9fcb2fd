"""What a version must pass to be in force. A draft may name what does not exist yet."""

from collections.abc import Callable, Iterator
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from apps.agents.console.versions import settings_of
from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.configuration.terms import runs_of
from apps.core.punctuation import colon, commas
from apps.knowledge.models import Scenario
from apps.llm.models import Endpoint
from apps.llm.prompts import shipped
from apps.releases.models import Version
from apps.tools import gate as tool_gate
from apps.tools.models import Registration
from apps.tools.registry import registrations
from apps.tools.usage import Use

NAMED = 10


def models(settings: Settings, _organisation_id: UUID) -> Iterator[str]:
    chosen = {purpose: id for purpose, id in settings.models if isinstance(id, UUID)}
    known = set(Endpoint.objects.filter(id__in=chosen.values()).values_list("id", flat=True))
    if lost := [purpose for purpose, id in chosen.items() if id not in known]:
        yield _("The model chosen for these purposes does not exist: %(names)s.") % {"names": listed(lost)}


def prompts(settings: Settings, _organisation_id: UUID) -> Iterator[str]:
    if unknown := [name for name in settings.prompts if name not in shipped()]:
        yield _("There are no prompts with these names: %(names)s.") % {"names": listed(unknown)}


def tools(settings: Settings, organisation_id: UUID) -> Iterator[str]:
    names = list(dict.fromkeys([*settings.tools.excluded, *settings.tools.pinned]))
    found = {
        each.name: each for each in registrations(organisation_id).filter(name__in=names).select_related("release")
    }
    if unknown := [name for name in names if name not in found]:
        yield _("There are no tools with these names: %(names)s.") % {"names": listed(unknown)}
    for name, number in settings.tools.pinned.items():
        if name in found:
            yield from pin(found[name], number)


def pin(tool: Registration, number: int) -> Iterator[str]:
    if not (tool.release and (version := tool.release.versions.filter(number=number).first())):
        yield _("%(tool)s has no version %(number)d.") % {"tool": tool.name, "number": number}
    elif not tool.release.stable_id:
        yield _("%(name)s is not published.") % {"name": tool.name}
    else:
        # A pin puts a version to work, so it is no way around the tool's own gate.
        yield from (colon(f"{tool.name} {version}", reason) for reason in tool_gate.objections(tool, version))


def knowledge(settings: Settings, _organisation_id: UUID) -> Iterator[str]:
    if (chosen := settings.knowledge.scenario_id) and not Scenario.objects.filter(id=chosen).exists():
        yield _("The knowledge scenario does not exist.")


def guards(settings: Settings, _organisation_id: UUID) -> Iterator[str]:
    if not all(map(runs_of, settings.guards.blocked_terms)):
        yield _("One of the blocked terms has only invisible characters.")


CHECKS: list[Callable[[Settings, UUID], Iterator[str]]] = [models, prompts, tools, knowledge, guards]


def objections(version: Version) -> list[str]:
    settings = settings_of(version)
    return [reason for check in CHECKS for reason in check(settings, version.organisation_id)]


def listed(names: list[str]) -> str:
    return commas(names[:NAMED]) + ("…" if names[NAMED:] else "")


def pins_of(tool: Registration) -> list[Use]:
    """So that a tool is not taken away from under the version in force."""
    version = configured(tool.organisation_id)
    if tool.name not in version.settings.tools.pinned:
        return []
    return [Use(_("Assistant's configuration"), f"v{version.number}", f"{reverse('assistant:edit')}?part=tools")]
