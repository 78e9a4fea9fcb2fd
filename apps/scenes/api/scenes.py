from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Member, Role
from apps.core.api import paged
from apps.core.lists import search
from apps.core.text import storable
from apps.scenes import actions
from apps.scenes.api.schemas import (
    ExampleItem,
    NewExample,
    NewScene,
    RecordedInput,
    SceneChange,
    SceneDetail,
    SceneItem,
    SceneKind,
)
from apps.scenes.kinds import KINDS
from apps.scenes.models import Example, Recorded, Scene

router = Router(auth=Key(Role.OPERATOR), tags=["scenes"])


def scenes() -> QuerySet[Scene]:
    return Scene.objects.select_related("release__stable", "release__canary", "release__latest")


def named(name: str) -> Scene:
    return get_object_or_404(scenes(), name=storable(name))


@router.get("/cards/scenes/kinds", response=list[SceneKind])
@paged
def list_scene_kinds(request: HttpRequest) -> list[SceneKind]:
    return [
        SceneKind(name=name, label=str(kind.label), summary=str(kind.summary), prompt=kind.prompt, target=kind.schema)
        for name, kind in KINDS.items()
    ]


@router.get("/cards/scenes", response=list[SceneItem])
@paged
def list_scenes(request: HttpRequest, q: str = "", kind: str = "", tool: str = "") -> QuerySet[Scene]:
    wanted = {column: value for column, value in (("kind", kind), ("tool", tool)) if value}
    return search(scenes().filter(**wanted), ["name", "tool", "requirement"], q).order_by("name")


@router.post("/cards/scenes", response={201: SceneDetail})
def create_scene(request: HttpRequest, body: NewScene) -> Status[Scene]:
    scene = actions.create_scene(
        member_of(request),
        body.name,
        kind=body.kind,
        tool=body.tool,
        requirement=body.requirement,
        schema=body.own_schema,
        required=body.required,
        examples=[(each.input, each.expected) for each in body.examples],
    )
    return Status(201, scene)


@router.get("/cards/scenes/{name}", response=SceneDetail)
def get_scene(request: HttpRequest, name: str) -> Scene:
    return named(name)


@router.patch("/cards/scenes/{name}", response=SceneDetail)
def edit_scene(request: HttpRequest, name: str, body: SceneChange) -> Scene:
    """A new kind, schema or set of required fields is saved as a draft version."""
    actions.edit_scene(
        member_of(request),
        named(name),
        kind=body.kind,
        tool=body.tool,
        requirement=body.requirement,
        schema=body.own_schema,
        required=body.required,
        owner=get_object_or_404(Member, id=body.owner_id) if body.owner_id else None,
    )
    return named(name)


@router.delete("/cards/scenes/{name}", response={204: None})
def delete_scene(request: HttpRequest, name: str) -> Status[None]:
    actions.delete_scene(member_of(request), named(name))
    return Status(204, None)


@router.get("/cards/scenes/{name}/examples", response=list[ExampleItem])
@paged
def list_scene_examples(request: HttpRequest, name: str) -> QuerySet[Example]:
    return named(name).examples.all()


@router.post("/cards/scenes/{name}/examples", response={201: ExampleItem})
def add_scene_example(request: HttpRequest, name: str, body: NewExample) -> Status[Example]:
    return Status(201, actions.add_example(member_of(request), named(name), body.input, body.expected))


@router.put("/cards/scenes/{name}/examples/{example_id}", response=ExampleItem)
def change_scene_example(request: HttpRequest, name: str, example_id: UUID, body: NewExample) -> Example:
    return actions.change_example(member_of(request), named(name), example_id, body.input, body.expected)


@router.delete("/cards/scenes/{name}/examples/{example_id}", response={204: None})
def remove_scene_example(request: HttpRequest, name: str, example_id: UUID) -> Status[None]:
    actions.remove_example(member_of(request), named(name), example_id)
    return Status(204, None)


@router.get("/cards/scenes/{name}/inputs", response=list[RecordedInput])
@paged
def list_scene_inputs(request: HttpRequest, name: str, failed: bool = False) -> QuerySet[Recorded]:
    """Recorded live inputs, the latest first."""
    recorded = named(name).recorded.order_by("-seen_at")
    return recorded.exclude(cause="") if failed else recorded


@router.delete("/cards/scenes/{name}/inputs/{input_id}", response={204: None})
def forget_scene_input(request: HttpRequest, name: str, input_id: UUID) -> Status[None]:
    actions.forget_input(member_of(request), named(name), input_id)
    return Status(204, None)
