from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.releases.models import Version
from apps.scenes import actions, releasing
from apps.scenes.api.scenes import named
from apps.scenes.api.schemas import Chosen, NewSceneVersion, SceneDetail, SceneRelease, SceneVersion
from apps.scenes.models import Scene

router = Router(auth=Key(Role.OPERATOR), tags=["scenes"])


@router.get("/cards/scenes/{name}/versions", response=list[SceneVersion])
@paged
def list_scene_versions(request: HttpRequest, name: str) -> QuerySet[Version]:
    return named(name).release.versions.order_by("-number")


@router.post("/cards/scenes/{name}/versions", response={201: SceneVersion})
def save_scene_version(request: HttpRequest, name: str, body: NewSceneVersion) -> Status[Version]:
    """Saving runs no gate."""
    version = actions.save_version(member_of(request), named(name), body.given, note=body.note, based_on=body.based_on)
    return Status(201, version)


@router.get("/cards/scenes/{name}/versions/{number}", response=SceneVersion)
def get_scene_version(request: HttpRequest, name: str, number: int) -> Version:
    return get_object_or_404(named(name).release.versions, number=number)


@router.post("/cards/scenes/{name}/release", response=SceneDetail)
def release_scene(request: HttpRequest, name: str, body: SceneRelease) -> Scene:
    """409 when the gate fails. Releasing the canary again moves it."""
    releasing.release(member_of(request), named(name), body.version, body.plan)
    return named(name)


@router.post("/cards/scenes/{name}/rollback", response=SceneDetail)
def roll_back_scene(request: HttpRequest, name: str) -> Scene:
    """Ends a canary, or else returns to the version that was stable before."""
    releasing.roll_back(member_of(request), named(name))
    return named(name)


@router.post("/cards/scenes/{name}/restore", response=SceneDetail)
def restore_scene(request: HttpRequest, name: str, body: Chosen) -> Scene:
    """Only a version that was never stable has to pass the gate."""
    releasing.restore(member_of(request), named(name), body.version)
    return named(name)


@router.post("/cards/scenes/{name}/offline", response=SceneDetail)
def take_scene_offline(request: HttpRequest, name: str) -> Scene:
    releasing.take_offline(member_of(request), named(name))
    return named(name)
