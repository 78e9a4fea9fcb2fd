from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from pydantic import ConfigDict

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.core.text import fold
from apps.releases.api import Publication
from apps.releases.models import Version
from apps.tools import actions
from apps.tools.api.lookup import named, version_of
from apps.tools.definition import Definition, define
from apps.tools.guards import is_resting
from apps.tools.models import Kind, Registration, Sample, State
from apps.tools.registry import registrations, tool_at
from apps.tools.searching import SEARCHED
from apps.tools.usage import Use, uses_of

router = Router(auth=Key(Role.OPERATOR), tags=["tools"])


class Samples(Schema):
    model_config = ConfigDict(extra="forbid")

    positive: list[str] = []
    negative: list[str] = []
    evaluation: list[str] = []


class NewVersion(Definition):
    secret: str = Field("", description="The key, token or password. Blank keeps the one saved for that server.")
    note: str = ""
    based_on: int | None = Field(None, description="The latest version that you have seen. A newer one is a 409.")
    publish: bool = False


class NewTool(Definition):
    name: str
    tags: list[str] = []
    samples: Samples = Samples()
    secret: str = Field("", description="The key, token or password.")
    publish: bool = False


class GrantsChange(Schema):
    model_config = ConfigDict(extra="forbid")

    tags: list[str] | None = None
    roles: list[Role] | None = None
    member_ids: list[UUID] | None = None


class ToolItem(Schema):
    id: UUID
    name: str
    label: str
    description: str
    kind: Kind
    state: State
    writes: bool
    tags: list[str]
    roles: list[str]
    member_ids: list[UUID]
    stable: int | None = Field(None, alias="release.stable.number")
    release_id: UUID | None
    canary: int | None = Field(None, alias="release.canary.number")
    percent: int = Field(0, alias="release.percent", description="Of users, who get the canary.")
    latest: int | None = Field(None, alias="release.latest.number")
    updated_at: datetime


class UseItem(Schema):
    kind: str
    name: str


class ToolDetail(ToolItem):
    parameters: dict[str, Any]
    output: dict[str, Any]
    credentials_for: list[str] = Field(description="The servers that a secret is saved for.")
    used_by: list[UseItem]
    resting: bool = Field(description="Its breaker is open.")

    @staticmethod
    def resolve_parameters(tool: Registration) -> dict[str, Any]:
        return tool_at(tool).parameters

    @staticmethod
    def resolve_output(tool: Registration) -> dict[str, Any]:
        return tool_at(tool).output

    @staticmethod
    def resolve_credentials_for(tool: Registration) -> list[str]:
        return sorted(tool.sealed)

    @staticmethod
    def resolve_used_by(tool: Registration) -> list[Use]:
        return uses_of(tool)

    @staticmethod
    def resolve_resting(tool: Registration) -> bool:
        return bool(tool.release and tool.release.stable and is_resting(tool, tool.release.stable.number))


class VersionItem(Schema):
    number: int
    definition: dict[str, Any] = Field(alias="content")
    note: str
    author_id: UUID | None
    created_at: datetime
    published_at: datetime | None


def definition_in(body: Definition) -> Definition:
    return define(body.model_dump(mode="json", include=set(Definition.model_fields)))


@router.get("/tools", response=list[ToolItem])
@paged
def list_tools(
    request: HttpRequest,
    q: str = "",
    tag: str = "",
    kind: Kind | None = None,
    state: State | None = None,
    writes: bool | None = None,
) -> QuerySet[Registration]:
    wanted = {"tags__contains": [fold(tag)] if tag else None, "kind": kind, "state": state, "writes": writes}
    rows = registrations(member_of(request).organisation_id).filter(
        **{key: each for key, each in wanted.items() if each is not None}
    )
    rows = rows.select_related("release__stable", "release__latest", "release__canary")
    rows = rows.defer("release__stable__content", "release__latest__content", "release__canary__content")
    return search(rows, SEARCHED, q).order_by("name")


@router.post("/tools", response=ToolDetail)
def create_tool(request: HttpRequest, body: NewTool) -> Registration:
    """A published tool is callable and recallable on return. The tag `controller_agent` offers it to chat."""
    return actions.create_tool(
        member_of(request),
        body.name,
        definition_in(body),
        tags=body.tags,
        samples={Sample.Kind(kind): texts for kind, texts in body.samples},
        secret=body.secret,
        publish=body.publish,
    )


@router.get("/tools/{name}", response=ToolDetail)
def get_tool(request: HttpRequest, name: str) -> Registration:
    return named(request, name)


@router.patch("/tools/{name}", response=ToolDetail)
def change_grants(request: HttpRequest, name: str, body: GrantsChange) -> Registration:
    """Tags and grants are in force at once. Everything else is changed by a new version."""
    actions.grant(member_of(request), tool := named(request, name), body.tags, body.roles, body.member_ids)
    return tool


@router.delete("/tools/{name}", response={204: None})
def delete_tool(request: HttpRequest, name: str, force: bool = False) -> Status[None]:
    """A 409 names what uses it, unless `force` is set."""
    actions.delete_tool(member_of(request), named(request, name), force)
    return Status(204, None)


@router.get("/tools/{name}/versions", response=list[VersionItem])
@paged
def list_versions(request: HttpRequest, name: str) -> QuerySet[Version]:
    return Version.objects.filter(release=named(request, name).release_id).order_by("-number")


@router.post("/tools/{name}/versions", response=VersionItem)
def add_version(request: HttpRequest, name: str, body: NewVersion) -> Version:
    """Takes the whole definition."""
    by, tool, definition = member_of(request), named(request, name), definition_in(body)
    with transaction.atomic():
        version = actions.save_version(by, tool, definition, secret=body.secret, note=body.note, based_on=body.based_on)
        if body.publish:
            actions.publish_tool(by, tool, version.number)
    return version_of(tool, version.number)


@router.get("/tools/{name}/versions/{int:number}", response=VersionItem)
def get_version(request: HttpRequest, name: str, number: int) -> Version:
    return version_of(named(request, name), number)


@router.post("/tools/{name}/publish", response=ToolDetail)
def publish_tool(request: HttpRequest, name: str, body: Publication = Publication()) -> Registration:  # noqa: B008
    """A 409 says why the gate is closed."""
    actions.publish_tool(member_of(request), tool := named(request, name), body.version, body.plan())
    return tool


@router.post("/tools/{name}/rollback", response=ToolDetail)
def roll_back(request: HttpRequest, name: str) -> Registration:
    actions.roll_back(member_of(request), tool := named(request, name))
    return tool


@router.post("/tools/{name}/offline", response=ToolDetail)
def take_offline(request: HttpRequest, name: str, force: bool = False) -> Registration:
    """A 409 names what uses it, unless `force` is set."""
    actions.take_offline(member_of(request), tool := named(request, name), force)
    return tool
