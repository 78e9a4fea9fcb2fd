"""Each runs in its caller's transaction, on a release that `locked` gave. The caller writes the audit entry."""

import json
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.core.errors import Conflict
from apps.releases.models import Observation, Release, Rollout, Version

# The reasons why a version may not be in force. None lets it through.
Gate = Callable[[Version], list[str]]


class GateClosed(Conflict):
    pass


def locked(release_id: UUID) -> Release:
    return Release.objects.select_for_update(no_key=True).get(id=release_id)


def locked_in_turn(organisation_id: UUID, release_id: UUID) -> tuple[Organisation, Release]:
    """The organisation first, as tools and stories lock them, since a receiver of `canary_changed` may need both."""
    organisation = lock_organisation(organisation_id)
    return organisation, get_object_or_404(Release.objects.select_for_update(no_key=True), id=release_id)


def add_version(
    release: Release, content: dict[str, Any], author: Member | None, note: str = "", based_on: int | None = None
) -> Version:
    """Saving what the latest version holds adds nothing. `based_on` is the latest number that the author had seen."""
    latest = release.latest
    if not (version := next_version(release, content, author, note)):
        assert latest
        return latest
    if latest and based_on is not None and based_on != latest.number:
        message = _("Version %(number)d was saved while you were editing. Compare it with your changes first.")
        raise Conflict(message % {"number": latest.number})
    version.save(force_insert=True)
    release.latest = version
    release.save(update_fields=["latest"])
    return version


def next_version(release: Release, content: dict[str, Any], author: Member | None, note: str = "") -> Version | None:
    """Not yet saved. None if the latest holds the same."""
    latest = release.latest
    # As text, since the order of keys counts, and 1 is not true.
    if latest and json.dumps(latest.content) == json.dumps(content):
        return None
    return Version(
        organisation_id=release.organisation_id,
        release=release,
        number=latest.number + 1 if latest else 1,
        content=content,
        author=author,
        note=note[:200],
    )


def publish(release: Release, version: Version, gate: Gate) -> None:
    """It serves everybody, so any canary ends."""
    if release.stable_id == version.id:
        end_canary(release, Rollout.State.STOPPED)
    else:
        pass_gate(version, gate)
        Version.objects.filter(id=version.id, published_at=None).update(published_at=timezone.now())
        _move(release, version, [*release.history, release.stable.number] if release.stable else release.history)


def roll_back(release: Release, gate: Gate) -> Version:
    """Return to what was in force before the last publication or withdrawal. During a canary, that is the stable."""
    if release.canary_id and release.stable:
        end_canary(release, Rollout.State.STOPPED)
        return release.stable
    earlier = previous(release)
    if not earlier:
        raise Conflict(_("No earlier version was published, so there is none to go back to."))
    version = release.versions.get(number=earlier[-1])
    pass_gate(version, gate)
    _move(release, version, earlier[:-1])
    return version


def previous(release: Release) -> list[int]:
    """The history, without the present version at its end, where withdrawing and publishing again leaves it."""
    numbers = list(release.history)
    while release.stable and numbers[-1:] == [release.stable.number]:
        numbers.pop()
    return numbers


def withdraw(release: Release) -> None:
    if not release.stable:
        raise Conflict(_("It is not published."))
    _move(release, None, [*release.history, release.stable.number])


def end_canary(release: Release, state: Rollout.State, reason: str = "") -> None:
    if rollout := release.rollout:
        rollout.state, rollout.reason, rollout.ended_at = state, reason, timezone.now()
        rollout.save(update_fields=["state", "reason", "ended_at"])
        release.canary, release.percent, release.rollout = None, 0, None
        release.save(update_fields=["canary", "percent", "rollout"])
        # Those of earlier rollouts too, which were added as they ended.
        Observation.objects.filter(rollout__release=release).delete()


def pass_gate(version: Version, gate: Gate) -> None:
    if reasons := gate(version):
        message = _("Version %(number)d cannot be published. %(reasons)s")
        raise GateClosed(message % {"number": version.number, "reasons": " ".join(reasons)})


def _move(release: Release, version: Version | None, history: list[int]) -> None:
    is_promoted = version is not None and version.id == release.canary_id
    end_canary(release, Rollout.State.PROMOTED if is_promoted else Rollout.State.STOPPED)
    release.stable, release.history = version, history
    release.save(update_fields=["stable", "history"])
