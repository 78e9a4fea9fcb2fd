"""Knowledge points by a model, for one document or for all of a source's."""

from django.db import transaction
from django.db.models import QuerySet

from apps.accounts import audit
from apps.accounts.models import Member
from apps.jobs.models import Job
from apps.knowledge import documents, tasks
from apps.knowledge.models import Correction, Document, Source, WrittenPoint
from apps.llm.chores import require_model


@transaction.atomic
def write_points(by: Member, source: Source, document: Document | None = None) -> Job:
    require_model(by.organisation_id)
    audit.record(by, "points.write", document or source)
    work = tasks.write_points(source.id, [document.id] if document else None)
    return documents.start(work, source, by, document.title if document else "")


@transaction.atomic
def remove_points(by: Member, source: Source, document: Document | None = None) -> Job:
    """With the corrections that were made to them."""
    documents.lock(source)
    points = points_of(source, document)
    holders = list(source.documents.filter(id__in=points.values("document")).only("id"))
    Correction.objects.filter(WrittenPoint.corrected(), document__in=holders).delete()
    count, _by_model = points.delete()
    documents.touch(source, holders)
    audit.record(by, "points.remove", document or source, count=count)
    return documents.start(tasks.index_source(source.id, write=False), source, by, document.title if document else "")


def points_of(source: Source, document: Document | None = None) -> QuerySet[WrittenPoint]:
    return document.written_points.all() if document else WrittenPoint.objects.filter(document__source=source)
