"""Which version of a scene is in force. Releasing one is the operator's approval, and is audited as that."""

from functools import partial

from django.db import transaction
from django.shortcuts import get_object_or_404

from apps.releases import actions as releases
from apps.releases import canary
from apps.releases.models import Version
from apps.releases.plans import AT_ONCE, Plan
from apps.scenes.actions import locked, record_change
from apps.scenes.gate import gate_of
from apps.scenes.models import Scene
from apps.tools.actions import By


@transaction.atomic
def release(by: By, scene: Scene, number: int, plan: Plan = AT_ONCE) -> Version:
    """`Plan()` climbs the canary's stages, or serves everybody when there is no stable version to compare with."""
    held = locked(scene)
    version = get_object_or_404(held.versions, number=number)
    if plan.percent is None and not held.stable_id:
        plan = AT_ONCE
    canary.start(by, scene, held, version, gate_of(scene), plan, scene.owner)
    record_change(by, "scene.release", scene, version=number, percent=plan.first)
    return version


@transaction.atomic
def roll_back(by: By, scene: Scene) -> Version:
    """Ends a canary, or else returns to the version that was stable before."""
    version = releases.roll_back(locked(scene), partial(_unless_proven, scene))
    record_change(by, "scene.roll_back", scene, version=version.number)
    return version


@transaction.atomic
def restore(by: By, scene: Scene, number: int) -> Version:
    """For a version that has never served everybody, it is a release, with its gate and its audited approval."""
    held = locked(scene)
    version = get_object_or_404(held.versions, number=number)
    if not version.published_at:
        return release(by, scene, number)
    releases.publish(held, version, partial(_unless_proven, scene))
    record_change(by, "scene.restore", scene, version=number)
    return version


@transaction.atomic
def take_offline(by: By, scene: Scene) -> None:
    releases.withdraw(locked(scene))
    record_change(by, "scene.take_offline", scene)


def _unless_proven(scene: Scene, version: Version) -> list[str]:
    """A version that has served everybody may do so again, though later inputs have tripped it."""
    return [] if version.published_at else gate_of(scene)(version)
