"""An organisation's versions. Number 0 holds the defaults, so that it can be compared, tried and returned to."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from apps.accounts.locks import lock_organisation
from apps.configuration.models import Configuration
from apps.configuration.settings import Settings
from apps.knowledge.models import Scenario
from apps.llm.models import Endpoint
from apps.llm.prompts import shipped
from apps.releases.comparison import Line, compare
from apps.releases.models import Release, Version


def release_of(organisation_id: UUID) -> Release:
    ours = Release.objects.filter(configuration__organisation=organisation_id).select_related("stable", "latest")
    return ours.first() or _begin(organisation_id)


@transaction.atomic
def _begin(organisation_id: UUID) -> Release:
    lock_organisation(organisation_id)
    if made_meanwhile := Release.objects.filter(configuration__organisation=organisation_id).first():
        return made_meanwhile
    release = Release.objects.create(organisation_id=organisation_id)
    release.stable = release.latest = Version.objects.create(
        organisation_id=organisation_id, release=release, number=0, content={}, published_at=timezone.now()
    )
    release.save(update_fields=["stable", "latest"])
    Configuration.objects.create(organisation_id=organisation_id, release=release)
    return release


def numbered(release: Release, number: int) -> Version:
    return get_object_or_404(release.versions, number=number)


def in_force(release: Release) -> Version:
    assert release.stable
    return release.stable


def latest(release: Release) -> Version:
    assert release.latest
    return release.latest


def starting_point(release: Release, number: int | None = None) -> Version:
    """Unless one is chosen, an edit goes on from the draft, and never from a version that was rolled back."""
    return (release.draft or in_force(release)) if number is None else numbered(release, number)


def settings_of(version: Version) -> Settings:
    return Settings.model_validate(version.content)


def differences(old: Version, new: Version) -> list[list[Line]]:
    rows = (*Endpoint.objects.values_list("id", "name"), *Scenario.objects.values_list("id", "name"))
    # Two may have one name.
    names = {str(id): f"{name} ({id.hex[:6]})" for id, name in rows}
    before, after = spelt_out(settings_of(old), names), spelt_out(settings_of(new), names)
    # Their long lines would bury the changes beside them.
    for name, _text in before["prompts"].items() & after["prompts"].items():
        del before["prompts"][name], after["prompts"][name]
    return compare(before, after)


def spelt_out(settings: Settings, names: dict[str, str]) -> dict[str, Any]:
    """With the defaults and the shipped prompts, so that a change shows what it replaced."""
    content = settings.model_dump(mode="json") | {"prompts": shipped() | settings.prompts}
    for part in (content["models"], content["knowledge"]):
        part |= {key: names[value] for key, value in part.items() if value in names}
    return content
