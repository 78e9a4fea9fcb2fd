from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import Field

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.knowledge import pipeline
from apps.knowledge.actions import sources as actions
from apps.knowledge.models import Source
from apps.knowledge.pipeline import Pipeline

router = Router(auth=Key(Role.OPERATOR))

MAX_PREVIEW = 20_000  # characters


class NewSource(Schema):
    name: str
    kind: str = "upload"
    settings: dict[str, Any] = {}
    staff_only: bool = False
    sync_minutes: int | None = None
    pipeline: Pipeline | None = None


class SourceChange(Schema):
    """What is left out stays as it is, in `settings` too."""

    name: str = ""
    settings: dict[str, Any] = {}
    staff_only: bool = False
    sync_minutes: int | None = None


class SourceDetail(Schema):
    """`settings` holds no secret."""

    id: UUID
    name: str
    kind: str
    settings: dict[str, Any]
    staff_only: bool
    pipeline: Pipeline
    sync_minutes: int | None
    synced_at: datetime | None
    job_id: UUID | None
    queue_status: dict[str, Any]


class Preview(Schema):
    text: str = Field(max_length=MAX_PREVIEW)
    title: str = ""
    pipeline: Pipeline = Pipeline()


class PreviewedPiece(Schema):
    heading: str
    question: str
    text: str


def find_source(source_id: UUID) -> Source:
    return get_object_or_404(Source, id=source_id)


@router.get("/sources", response=list[SourceDetail])
@paged
def list_sources(request: HttpRequest) -> QuerySet[Source]:
    return Source.objects.order_by("created_at")


@router.post("/sources", response={201: SourceDetail})
def create_source(request: HttpRequest, body: NewSource) -> Status[Source]:
    return Status(201, actions.create_source(member_of(request), **dict(body)))


@router.get("/sources/{source_id}", response=SourceDetail)
def get_source(request: HttpRequest, source_id: UUID) -> Source:
    return find_source(source_id)


@router.patch("/sources/{source_id}", response=SourceDetail)
def change_source(request: HttpRequest, source_id: UUID, body: SourceChange) -> Source:
    source = find_source(source_id)
    values = {
        name: getattr(body if name in body.model_fields_set else source, name) for name in SourceChange.model_fields
    }
    actions.change_source(member_of(request), source, **values | {"settings": source.settings | body.settings})
    return source


@router.delete("/sources/{source_id}", response={204: None})
def delete_source(request: HttpRequest, source_id: UUID) -> Status[None]:
    actions.delete_source(member_of(request), find_source(source_id))
    return Status(204, None)


@router.put("/sources/{source_id}/pipeline", response={202: Accepted})
def set_pipeline(request: HttpRequest, source_id: UUID, body: Pipeline) -> Status[Accepted]:
    """The index is rebuilt beside the old one."""
    return Status(202, Accepted(job_id=actions.set_pipeline(member_of(request), find_source(source_id), body).id))


@router.post("/sources/{source_id}/sync", response={202: Accepted})
def sync_source(request: HttpRequest, source_id: UUID) -> Status[Accepted]:
    return Status(202, Accepted(job_id=actions.sync_source(member_of(request), find_source(source_id)).id))


@router.post("/sources/{source_id}/rebuild", response={202: Accepted})
def rebuild_source(request: HttpRequest, source_id: UUID) -> Status[Accepted]:
    return Status(202, Accepted(job_id=actions.rebuild_source(member_of(request), find_source(source_id)).id))


@router.post("/help", response={202: SourceDetail})
def install_help(request: HttpRequest) -> Status[Source]:
    """Install the built-in articles on advertising."""
    return Status(202, actions.install_help(member_of(request)))


@router.post("/preview", response=list[PreviewedPiece])
def preview(request: HttpRequest, body: Preview) -> list[pipeline.Piece]:
    """What a pipeline would make of a text. Nothing is stored."""
    return pipeline.pieces(pipeline.clean(body.text, body.pipeline), body.title, body.pipeline)
