"""The organisation's tools by name. It is read at each use, so a change is in force at once on every process."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.text import localised
from apps.releases import canary
from apps.releases.models import Version
from apps.tools import running
from apps.tools import tool as tools
from apps.tools.canary import Watched
from apps.tools.definition import AGENT_KINDS, Definition
from apps.tools.models import Kind, Registration, State
from apps.tools.tool import Tool

Named = dict[str, Registration | None]


class NoSuchTool(Problem):
    pass


def named(names: Collection[str]) -> Named:
    rows = Registration.objects.select_related("release__stable", "provider").filter(name__in=names)
    return dict.fromkeys(names) | {each.name: each for each in rows}


def find(
    name: str,
    pinned: int | None = None,
    member: Member | None = None,
    shown: int | None = None,
    read: Named | None = None,
) -> Tool:
    """The version in force, or the one that a configuration has pinned. A tool that is offline has neither.

    Without a member it is the stable version, whatever the canary. `read` holds rows that were just read together.
    """
    if name in tools.BUILT_IN:
        rows = Registration.objects.filter(name=name).values_list("kind", "tags", "roles", "member_ids")
        grants = next(iter(rows), None)
        if not grants:
            return tools.BUILT_IN[name]
        # An organisation's own tool keeps a name that a later release gives to a built-in one.
        if grants[0] == Kind.BUILT_IN:
            return replace(tools.BUILT_IN[name], grants=tools.Grants(*grants[1:]))
    found = read[name] if read and name in read else named([name])[name]
    if not (found and found.release):
        raise NoSuchTool(_("There is no tool named %(name)s.") % {"name": name})
    if not found.release.stable:
        raise NoSuchTool(_("%(name)s is not published.") % {"name": name})
    if pinned:
        return tool_at(found, found.release.versions.filter(number=pinned).first())
    return serving(found, member, shown) if member else tool_at(found)


def serving(registration: Registration, member: Member, shown: int | None = None) -> Tool:
    """The member's side of a canary. A version that they were `shown` wins, for as long as it is on either side."""
    release = registration.release
    if not (release and release.canary and release.stable):
        return tool_at(registration)
    sides = {each.number: each for each in (release.stable, release.canary)}
    version = sides.get(shown or 0) or canary.side(release, member.id)
    assert version
    tool = tool_at(registration, version)
    return replace(tool, run=Watched(registration, release, version, tool, partial(tool_at, registration)))


def tool_at(registration: Registration, version: Version | None = None) -> Tool:
    """Any version. By default the one in force, or else the latest."""
    if not registration.release:
        return find(registration.name)
    version = version or registration.release.stable or registration.release.latest
    assert version
    return tool_from(registration, Definition.model_validate(version.content), version.number)


def tool_from(registration: Registration, definition: Definition, version: int | None = None) -> Tool:
    # An agent asks about each write as it comes to it.
    calls_a_writer = (
        bool(definition.code and definition.calls)
        and Registration.objects.filter(name__in=definition.calls, writes=True).exists()
    )
    return Tool(
        registration.name,
        localised(definition.label) or registration.name,
        definition.description,
        definition.parameters,
        definition.output,
        definition.writes_itself or calls_a_writer,
        partial(running.run, registration, definition, version),
        registration.grants,
        version,
        definition.kind == "python",
        definition.kind in AGENT_KINDS,
    )


def registrations(organisation_id: UUID) -> QuerySet[Registration]:
    """All of them, after giving the built-in tools their rows."""
    rows = Registration.objects.filter(organisation=organisation_id)
    held = set(rows.filter(name__in=tools.BUILT_IN).values_list("name", flat=True))
    if missing := [tool for name, tool in tools.BUILT_IN.items() if name not in held]:
        with translation.override("en"):
            Registration.objects.bulk_create(
                [row_for(each, organisation_id) for each in missing], ignore_conflicts=True
            )
    return rows


def row_for(tool: Tool, organisation_id: UUID) -> Registration:
    return Registration(
        organisation_id=organisation_id,
        name=tool.name,
        kind=Kind.BUILT_IN,
        state=State.PUBLISHED,
        label=tool.shown_label,
        description=tool.description,
        tags=list(tool.grants.tags),
        writes_itself=tool.writes,
        writes=tool.writes,
    )
