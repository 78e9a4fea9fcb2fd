from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from pydantic import ConfigDict

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.jobs.api import Accepted
from apps.tools.definition import Auth
from apps.tools.providers import actions, offerings
from apps.tools.providers.models import Offering, Provider
from apps.tools.providers.views import SEARCHED

router = Router(auth=Key(Role.OPERATOR), tags=["tools"])


class Strict(Schema):
    model_config = ConfigDict(extra="forbid")


class FileImport(Schema):
    base_url: str = Field("", description="Replaces the document's server and base path.")
    operations: list[str] = Field([], description="Keys such as `GET /pets/{id}`, or names. By default all.")
    tags: list[str] = []


class NewFile(Schema):
    base_url: str = ""
    name: str = Field("", max_length=200)
    tags: list[str] = []


class NewProvider(Strict):
    kind: Provider.Kind
    url: str = Field(description="Of the MCP server, or of the OpenAPI document.")
    base_url: str = ""
    name: str = Field("", max_length=200)
    tags: list[str] = []
    auth: Auth = Auth()
    secret: str = Field("", description="The key, token or password.")


class ProviderChange(Strict):
    url: str | None = None
    base_url: str | None = None
    name: str | None = Field(None, max_length=200)
    tags: list[str] | None = None
    auth: Auth | None = None
    secret: str = Field("", description="Blank keeps the saved one.")


class Choice(Strict):
    operations: list[str] | None = Field(default=None, description="Keys or names. By default all.")


class Names(Strict):
    tools: list[str] | None = Field(default=None, description="By default every one with a draft.")


class Reading(Accepted):
    id: UUID


class ProviderItem(Schema):
    id: UUID
    name: str
    kind: Provider.Kind
    url: str
    file_name: str
    base_url: str
    server: str
    tags: list[str]
    auth: Auth
    asked_auth: Auth = Field(description="What the document asks for.")
    lacks_credential: bool
    read_at: datetime | None
    job_id: UUID | None = Field(description="Its latest job.")


class OfferingItem(Schema):
    key: str
    name: str
    method: str
    path: str
    summary: str
    tags: list[str]
    deprecated: bool
    writes: bool | None
    status: Offering.Status
    changes: list[str]
    reason: str
    tool: str | None = Field(alias="tool_name")


def find(provider_id: UUID) -> Provider:
    return get_object_or_404(Provider, id=provider_id)


def reading(request: HttpRequest, provider: Provider) -> Status[Reading]:
    return Status(202, Reading(id=provider.id, job_id=actions.refresh(member_of(request), provider).id))


@router.post("/tools/imports", response={202: Accepted})
def import_file(request: HttpRequest, file: File[UploadedFile], fields: Form[FileImport]) -> Status[Accepted]:
    """Makes drafts of an OpenAPI file's operations. The job gives `{tools: [{name, method, path}], skipped}`."""
    wanted = [each.strip() for each in fields.operations if each.strip()]
    job = actions.import_file(member_of(request), file, fields.base_url, wanted, fields.tags)
    return Status(202, Accepted(job_id=job.id))


@router.get("/tool-providers", response=list[ProviderItem])
@paged
def list_providers(request: HttpRequest, q: str = "") -> QuerySet[Provider]:
    return search(Provider.objects.order_by("name", "id"), SEARCHED, q)


@router.post("/tool-providers", response={202: Reading})
def add_provider(request: HttpRequest, body: NewProvider) -> Status[Reading]:
    """Reads what it offers, and makes no tool yet."""
    with transaction.atomic():
        return reading(request, actions.add_provider(member_of(request), **dict(body)))


@router.post("/tool-providers/files", response={202: Reading})
def add_file(request: HttpRequest, file: File[UploadedFile], fields: Form[NewFile]) -> Status[Reading]:
    """The same from an OpenAPI file."""
    by = member_of(request)
    with transaction.atomic():
        return reading(request, actions.add_provider(by, Provider.Kind.OPENAPI, file=file, **dict(fields)))


@router.get("/tool-providers/{provider_id}", response=ProviderItem)
def get_provider(request: HttpRequest, provider_id: UUID) -> Provider:
    return find(provider_id)


@router.patch("/tool-providers/{provider_id}", response=ProviderItem)
def change_provider(request: HttpRequest, provider_id: UUID, body: ProviderChange) -> Provider:
    """A secret is in force at once. A new address or `auth` starts a reading, which `job_id` then names."""
    actions.change_provider(member_of(request), provider := find(provider_id), **dict(body))
    return provider


@router.delete("/tool-providers/{provider_id}", response={204: None})
def delete_provider(
    request: HttpRequest, provider_id: UUID, with_tools: bool = False, force: bool = False
) -> Status[None]:
    """Its tools stay, each with a copy of the credential, unless `with_tools` is set. One in use then needs `force`."""
    actions.delete_provider(member_of(request), find(provider_id), with_tools, force)
    return Status(204, None)


@router.post("/tool-providers/{provider_id}/refresh", response={202: Reading})
def refresh(request: HttpRequest, provider_id: UUID) -> Status[Reading]:
    """Reads it again, and changes no tool. The job counts the operations of each status."""
    return reading(request, find(provider_id))


@router.post("/tool-providers/{provider_id}/file", response={202: Reading})
def replace_file(request: HttpRequest, provider_id: UUID, file: File[UploadedFile]) -> Status[Provider]:
    """A refresh from a newer file."""
    actions.change_provider(member_of(request), provider := find(provider_id), file=file)
    return Status(202, provider)


@router.get("/tool-providers/{provider_id}/operations", response=list[OfferingItem])
@paged
def list_operations(
    request: HttpRequest, provider_id: UUID, q: str = "", status: Offering.Status | None = None
) -> QuerySet[Offering]:
    rows = offerings.offerings_of(find(provider_id)).filter(**({"status": status} if status else {}))
    return search(rows, offerings.SEARCHED, q)


@router.post("/tool-providers/{provider_id}/imports", response={202: Accepted})
def import_operations(request: HttpRequest, provider_id: UUID, body: Choice = Choice()) -> Status[Accepted]:  # noqa: B008
    """A new operation becomes a draft tool, and a changed one a draft version."""
    job = actions.import_operations(member_of(request), find(provider_id), body.operations)
    return Status(202, Accepted(job_id=job.id))


@router.post("/tool-providers/{provider_id}/publish", response={202: Accepted})
def publish_tools(request: HttpRequest, provider_id: UUID, body: Names = Names()) -> Status[Accepted]:  # noqa: B008
    """The job gives `{published, skipped}`."""
    return Status(202, Accepted(job_id=actions.publish_tools(member_of(request), find(provider_id), body.tools).id))
