from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.jobs.api import Accepted
from apps.knowledge.actions import points as actions
from apps.knowledge.api.sources import find_source
from apps.knowledge.models import Document, Source

router = Router(auth=Key(Role.OPERATOR))


def chosen(source_id: UUID, document_id: UUID | str | None) -> tuple[Source, Document | None]:
    source = find_source(source_id)
    return source, get_object_or_404(source.documents.defer("text"), id=document_id) if document_id else None


@router.post("/sources/{source_id}/points", response={202: Accepted})
def write_points(request: HttpRequest, source_id: UUID, document_id: UUID | None = None) -> Status[Accepted]:
    """Has the model write knowledge points for the passages that have none. 409 without a model."""
    return Status(202, Accepted(job_id=actions.write_points(member_of(request), *chosen(source_id, document_id)).id))


@router.delete("/sources/{source_id}/points", response={202: Accepted})
def remove_points(request: HttpRequest, source_id: UUID, document_id: UUID | None = None) -> Status[Accepted]:
    """Removes the model-written points. They have left the index when the job succeeds."""
    return Status(202, Accepted(job_id=actions.remove_points(member_of(request), *chosen(source_id, document_id)).id))
