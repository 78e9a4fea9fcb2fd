"""Drafts of many tools at once, in a few queries however many they are. Use it in one transaction."""

from collections.abc import Iterable
from typing import Any

from apps.accounts import audit
from apps.accounts.models import AuditEntry, Member
from apps.releases import actions as releases
from apps.releases.models import Release, Version
from apps.tools import actions
from apps.tools.definition import Definition
from apps.tools.models import Registration
from apps.tools.recall.changes import touch
from apps.tools.registry import registrations


class Drafts:
    """What `create_tool`, `grant` and `save_version` would do. Each is checked when given, and stored by `save`."""

    def __init__(self, by: Member) -> None:
        self.by, self.organisation = by, actions.take_turns(by)
        tools = registrations(by.organisation_id)
        list(Release.objects.filter(id__in=tools.values("release")).select_for_update(no_key=True).values_list("id"))
        self.held = {tool.name: tool for tool in tools.select_related("release__latest", "release__stable", "provider")}
        self.new: list[Registration] = []
        self.revised: list[Registration] = []
        self.versions: list[Version] = []
        self.entries: list[AuditEntry] = []

    def is_free(self, name: str) -> bool:
        return not actions.is_reserved(name) and name not in self.held

    def create(self, name: str, definition: Definition, tags: Iterable[str], roles: list[str] | None) -> Registration:
        tool = actions.new_tool(self.organisation, name, definition, tags, self.is_free)
        self.held[tool.name] = tool
        self.new.append(tool)
        self.entries.append(audit.entry(self.by, "tool.create", tool, kind=definition.kind))
        self._add_version(tool, definition)
        if roles is not None and set(roles) != set(tool.roles):
            tool.roles = actions.clean_roles(roles)
            self.entries.append(audit.entry(self.by, "tool.grant", tool, tags=tool.tags, roles=tool.roles, members=[]))
        return tool

    def revise(self, tool: Registration, definition: Definition, note: str) -> None:
        actions.require_versions(tool)
        if self._add_version(tool, definition, note):
            self.revised.append(tool)

    def _add_version(self, tool: Registration, definition: Definition, note: str = "") -> bool:
        assert tool.release
        if not (version := releases.next_version(tool.release, definition.dump(), self.by, note)):
            return False
        tool.release.latest = version
        actions.copy_columns(tool)
        self.versions.append(version)
        self.entries.append(audit.entry(self.by, "tool.save", tool, version=version.number))
        return True

    def save(self) -> None:
        if not self.versions:
            return
        # A release and its version refer to each other, which is checked only at the commit.
        upsert: dict[str, Any] = {"update_conflicts": True, "unique_fields": ["id"], "batch_size": 500}
        Release.objects.bulk_create([each.release for each in self.versions], update_fields=["latest"], **upsert)
        Version.objects.bulk_create(self.versions, batch_size=500)
        Registration.objects.bulk_create(self.new + self.revised, update_fields=actions.COPIED, **upsert)
        AuditEntry.objects.bulk_create(self.entries, batch_size=500)
        actions.spread_writing()
        touch(*self.new, *self.revised)
