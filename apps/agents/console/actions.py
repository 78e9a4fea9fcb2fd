"""The writes that the pages and the API share."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.agents.console.gate import objections
from apps.agents.console.versions import in_force, latest, numbered, release_of, settings_of, starting_point
from apps.configuration.settings import Part, Settings
from apps.core.errors import Problem
from apps.llm.prompts import shipped
from apps.releases import actions as releases
from apps.releases.models import Release, Version


@transaction.atomic
def save_version(
    by: Member, changes: Mapping[str, Any], based_on: int, note: str = "", start_from: int | None = None
) -> Version:
    """A draft, unless nothing changes. `based_on` is the latest number that the author had seen."""
    release = locked(by)
    before = latest(release)
    if based_on > before.number:
        raise Problem(_("There is no version %(number)d yet.") % {"number": based_on})
    old = settings_of(starting_point(release, start_from))
    new = changed(old, changes)
    if new == settings_of(usual := starting_point(release)):
        return usual
    version = releases.add_version(release, new.model_dump(mode="json", exclude_defaults=True), by, note, based_on)
    if version != before:
        parts = [name for name, part in new if part != getattr(old, name)]
        audit.record(by, "configuration.save", version, changed=parts, note=version.note)
    return version


@transaction.atomic
def publish_version(by: Member, number: int) -> Version:
    release = locked(by)
    version, before = numbered(release, number), in_force(release)
    releases.publish(release, version, objections)
    if version != before:
        audit.record(by, "configuration.publish", version, replaces=before.number)
    version.refresh_from_db()
    return version


@transaction.atomic
def roll_back(by: Member) -> Version:
    release = locked(by)
    before = in_force(release)
    version = releases.roll_back(release, objections)
    audit.record(by, "configuration.roll_back", version, replaces=before.number)
    return version


def locked(by: Member) -> Release:
    return releases.locked(release_of(by.organisation_id).id)


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """A setting that is left out keeps its value. A list or a mapping, such as the prompts, is one setting."""
    content = settings.model_dump()
    for name, given in changes.items():
        content[name] = content[name] | given if isinstance(getattr(settings, name), Part) else given
    # A copy of a shipped prompt would keep a later release's better one out.
    texts = {name: text.replace("\r\n", "\n").strip() for name, text in sorted(content["prompts"].items())}
    content["prompts"] = {name: text for name, text in texts.items() if text and text != shipped().get(name)}
    return Settings.model_validate(content)
