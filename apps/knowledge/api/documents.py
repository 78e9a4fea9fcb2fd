from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import File, Router, Schema, Status, UploadedFile
from pydantic import BaseModel, Field

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.knowledge.actions import documents as actions
from apps.knowledge.api.sources import find_source
from apps.knowledge.documents import Incoming
from apps.knowledge.models import Correction, Document, DocumentState, Passage

router = Router(auth=Key(Role.OPERATOR))

MAX_DOCUMENTS = 5000


class NewDocuments(BaseModel):
    documents: list[Incoming] = Field(max_length=MAX_DOCUMENTS)


class DocumentSummary(Schema):
    id: UUID
    key: str
    title: str
    url: str
    tags: list[str]
    state: DocumentState
    error: str
    offline: bool
    abstract: str
    updated_at: datetime


class DocumentDetail(DocumentSummary):
    """`text` is as the source gave it. Corrections show in its passages."""

    outline: list[tuple[int, str]]
    text: str


class DocumentChange(Schema):
    tags: list[str] | None = None
    offline: bool | None = None


class PassageDetail(Schema):
    id: UUID
    document_id: UUID
    position: int
    heading: str
    question: str
    text: str
    original: str
    offline: bool
    correction_id: UUID | None
    written_from: UUID | None = Field(description="Of a model-written point, the passage that bears it out.")


class PassageChange(Schema):
    text: str | None = None
    question: str | None = None
    offline: bool | None = None


class CorrectionDetail(Schema):
    id: UUID
    document_id: UUID
    original: str
    text: str
    question: str
    offline: bool
    lapsed: bool
    created_at: datetime


class NewAnswer(Schema):
    question: str
    answer: str


def find_document(document_id: UUID) -> Document:
    return get_object_or_404(Document.objects.select_related("source"), id=document_id)


def find_passage(passage_id: UUID) -> Passage:
    return get_object_or_404(Passage.in_force().select_related("document__source"), id=passage_id)


@router.get("/sources/{source_id}/documents", response=list[DocumentSummary])
@paged
def list_documents(request: HttpRequest, source_id: UUID, state: DocumentState | None = None) -> QuerySet[Document]:
    documents = find_source(source_id).documents.defer("text").order_by("key")
    return documents.filter(state=state) if state else documents


@router.post("/sources/{source_id}/documents", response={202: Accepted})
def add_documents(request: HttpRequest, source_id: UUID, body: NewDocuments) -> Status[Accepted]:
    """A document with a known key replaces that one. They are searchable when the job succeeds."""
    job = actions.add_documents(member_of(request), find_source(source_id), body.documents)
    return Status(202, Accepted(job_id=job.id))


@router.post("/sources/{source_id}/files", response={202: Accepted})
def add_file(request: HttpRequest, source_id: UUID, file: File[UploadedFile]) -> Status[Accepted]:
    """Its name is the key; that of a ZIP's member is `name/member`."""
    job = actions.add_file(member_of(request), find_source(source_id), file.name or "", file.size or 0, file)
    return Status(202, Accepted(job_id=job.id))


@router.get("/sources/{source_id}/documents/{path:key}", response=DocumentDetail)
def get_document_by_key(request: HttpRequest, source_id: UUID, key: str) -> Document:
    return get_object_or_404(find_source(source_id).documents, key=key.replace("\0", ""))


@router.get("/documents/{document_id}", response=DocumentDetail)
def get_document(request: HttpRequest, document_id: UUID) -> Document:
    return find_document(document_id)


@router.patch("/documents/{document_id}", response=DocumentSummary)
def change_document(request: HttpRequest, document_id: UUID, body: DocumentChange) -> Document:
    document = find_document(document_id)
    values: dict[str, Any] = {"tags": document.tags, "offline": document.offline} | body.model_dump(exclude_none=True)
    return actions.change_document(member_of(request), document, **values)


@router.delete("/documents/{document_id}", response={204: None})
def delete_document(request: HttpRequest, document_id: UUID) -> Status[None]:
    actions.delete_document(member_of(request), find_document(document_id))
    return Status(204, None)


@router.post("/documents/{document_id}/redo", response={202: Accepted})
def redo_document(request: HttpRequest, document_id: UUID, fetch: bool = False) -> Status[Accepted]:
    """Embed it afresh; or with `fetch`, read it again from its file or source."""
    return Status(202, Accepted(job_id=actions.redo_document(member_of(request), find_document(document_id), fetch).id))


@router.get("/documents/{document_id}/passages", response=list[PassageDetail])
@paged
def list_passages(request: HttpRequest, document_id: UUID) -> QuerySet[Passage]:
    return Passage.in_force().filter(document=find_document(document_id)).order_by("position")


@router.patch("/passages/{passage_id}", response=PassageDetail)
def correct_passage(request: HttpRequest, passage_id: UUID, body: PassageChange) -> Passage:
    """In force at once, and after the next sync."""
    passage = find_passage(passage_id)
    values = {name: getattr(passage, name) for name in PassageChange.model_fields} | body.model_dump(exclude_none=True)
    actions.correct(member_of(request), passage, **values)
    return find_passage(passage_id)


@router.post("/passages/{passage_id}/redo", response={202: Accepted})
def redo_passage(request: HttpRequest, passage_id: UUID) -> Status[Accepted]:
    return Status(202, Accepted(job_id=actions.redo_passage(member_of(request), find_passage(passage_id)).id))


@router.get("/corrections", response=list[CorrectionDetail])
@paged
def list_corrections(request: HttpRequest) -> QuerySet[Correction]:
    return Correction.objects.order_by("-created_at")


@router.delete("/corrections/{correction_id}", response={204: None})
def undo_correction(request: HttpRequest, correction_id: UUID) -> Status[None]:
    actions.undo_correction(member_of(request), get_object_or_404(Correction, id=correction_id))
    return Status(204, None)


@router.post("/answers", response={201: DocumentSummary})
def add_answer(request: HttpRequest, body: NewAnswer) -> Status[Document]:
    """The first answer to that question, at once."""
    return Status(201, actions.add_answer(member_of(request), body.question, body.answer))
