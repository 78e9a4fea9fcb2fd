"""A version that serves some keys beside the stable one, and is judged by what becomes of their uses.

`start`, `move` and `stop` run in their caller's transaction, on a release that `actions.locked` gave. They write their
own audit entries and send `canary_changed`. `side` and `observe` take any copy of the release, even a cached one.
"""

from hashlib import blake2b
from random import randrange
from typing import Protocol
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.accounts.notices import notify_owner
from apps.core.errors import Conflict
from apps.core.replaying import is_replay
from apps.core.text import storable
from apps.releases import actions
from apps.releases.actions import Gate, GateClosed
from apps.releases.evidence import WINDOW, evidence_of, forget_old
from apps.releases.models import Observation, Outcome, Release, Rollout, Version
from apps.releases.plans import ALL, Plan
from apps.releases.signals import canary_changed, promoting

By = Member | Organisation
State = Rollout.State

# Where only latency could change the verdict, one use in so many looks.
GLANCE = 10


class Subject(Protocol):
    def get_absolute_url(self) -> str: ...


def start(
    by: By, subject: Subject, release: Release, version: Version, gate: Gate, plan: Plan, owner: Member | None = None
) -> None:
    """It replaces another canary, and moves itself. `owner`, or else whoever starts it, is told how it ends."""
    if plan.first == ALL:
        actions.publish(release, version, gate)
        return
    if not release.stable_id:
        raise Conflict(_("A canary needs a published version beside it. Publish one to everybody first."))
    if version.id == release.stable_id:
        raise Conflict(_("Version %(number)d already serves everybody.") % {"number": version.number})
    if version.id != release.canary_id:
        actions.pass_gate(version, gate)
        actions.end_canary(release, State.STOPPED)
    rollout = release.rollout or Rollout(organisation_id=release.organisation_id, release=release, version=version)
    rollout.stages, rollout.uses = [] if plan.percent else list(plan.stages), plan.uses
    rollout.subject, rollout.url = str(subject)[:200], subject.get_absolute_url()
    rollout.owner, rollout.language = (
        owner or (by if isinstance(by, Member) else None),
        translation.get_language() or "",
    )
    rollout.save()
    release.canary, release.rollout, release.percent = version, rollout, plan.first
    release.save(update_fields=["canary", "rollout", "percent"])
    _announce(by, "canary.start", release, rollout, percent=plan.first, stages=rollout.stages)


def move(by: By, release: Release, percent: int) -> None:
    """It then holds there. At 100 it becomes the stable version."""
    rollout = _running(release)
    percent = Plan(percent=percent).first
    rollout.stages = []
    rollout.save(update_fields=["stages"])
    _widen(by, release, rollout, percent)


def stop(by: By, release: Release) -> None:
    rollout = _running(release)
    actions.end_canary(release, State.STOPPED)
    _announce(by, "canary.stop", release, rollout)


def takes(release: Release, key: object) -> bool:
    """Whether the canary serves a key. Its place is fixed for the version, so widening only adds keys."""
    if not release.canary_id:
        return False
    salted = f"{release.id}:{release.canary_id}:{key}".encode(errors="backslashreplace")
    return int.from_bytes(blake2b(salted, digest_size=8).digest()) % ALL < release.percent


def side(release: Release, key: object) -> Version | None:
    """The version for a key. It makes no query if `stable` and `canary` were selected with the release."""
    return release.canary if takes(release, key) else release.stable


def observe(
    release: Release,
    version_id: UUID,
    outcome: Outcome,
    duration_ms: float,
    *,
    shared: bool | None = None,
    error: str = "",
) -> None:
    """Report a use of the version that `side` gave. Without a canary it does nothing.

    When the canary failed and the stable version was then given the same input, `shared` says whether it failed too.
    That second run is not reported.
    """
    if not release.rollout_id or version_id not in (release.canary_id, release.stable_id) or shared or is_replay():
        return
    is_canary = version_id == release.canary_id
    Observation.objects.create(
        organisation_id=release.organisation_id,
        rollout_id=release.rollout_id,
        is_canary=is_canary,
        percent=release.percent,
        outcome=outcome,
        shared=shared,
        duration_ms=duration_ms,
        error=storable(error)[:300],
    )
    is_glancing = not randrange(GLANCE)
    if is_canary or is_glancing:
        _judge(release.rollout_id, is_due=is_glancing or outcome != Outcome.OK)
    if not randrange(WINDOW):
        forget_old(release.rollout_id)


def _judge(rollout_id: UUID, is_due: bool) -> None:
    """It reads without a lock, and takes one only to act."""
    rollout = Rollout.objects.select_related("release").filter(id=rollout_id, state=State.RUNNING).first()
    if not (rollout and (is_due or rollout.stages)):
        return
    evidence, percent = evidence_of(rollout_id), rollout.release.percent
    with translation.override(rollout.language or None):
        fault = evidence.fault()
        if fault or (rollout.stages and evidence.passes(percent, rollout.uses)):
            _conclude(rollout, percent, fault)


@transaction.atomic
def _conclude(seen: Rollout, percent: int, fault: str) -> None:
    """Of the processes that reach a verdict together, the first acts and the others find that it has."""
    try:
        organisation, release = actions.locked_in_turn(seen.organisation_id, seen.release_id)
    except Http404:
        return
    if release.rollout_id != seen.id:
        return
    rollout = _running(release)
    if not fault and rollout.stages and release.percent == percent:
        try:
            _widen(organisation, release, rollout, min(each for each in rollout.stages if each > percent))
        except GateClosed as refusal:
            fault = str(refusal)
    facts = {"name": rollout.subject, "version": rollout.version, "reason": fault}
    if fault:
        actions.end_canary(release, State.FAILED, fault)
        _announce(organisation, "canary.roll_back", release, rollout, percent=percent, reason=fault)
        notify_owner(
            rollout.owner_id,
            lambda: _("The canary %(version)s of %(name)s was rolled back. %(reason)s") % facts,
            rollout.url,
        )
    elif rollout.state == State.PROMOTED:
        notify_owner(
            rollout.owner_id,
            lambda: _("%(name)s %(version)s passed every stage, and now serves everybody.") % facts,
            rollout.url,
        )


def _widen(by: By, release: Release, rollout: Rollout, percent: int) -> None:
    if percent == ALL:
        actions.publish(release, rollout.version, _last_objections)
    else:
        release.percent = percent
        release.save(update_fields=["percent"])
    _announce(by, "canary.promote" if percent == ALL else "canary.move", release, rollout, percent=percent)


def _last_objections(version: Version) -> list[str]:
    return [reason for _receiver, reasons in promoting.send(Release, version=version) for reason in reasons or ()]


def _running(release: Release) -> Rollout:
    if not release.rollout:
        raise Conflict(_("There is no canary. It may just have ended."))
    return release.rollout


def _announce(by: By, action: str, release: Release, rollout: Rollout, **details: object) -> None:
    audit.record(by, action, rollout, version=rollout.version.number, **details)
    canary_changed.send(Release, release=release, rollout=rollout)
