"""The jobs and periodic work of this app."""

from collections import Counter
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.punctuation import colon
from apps.jobs.actions import enqueue
from apps.jobs.models import State
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.knowledge import documents, sync
from apps.knowledge.connectors import tasks as queue_tasks  # noqa: F401
from apps.knowledge.glossary import tasks  # noqa: F401
from apps.knowledge.indexing import catch_up
from apps.knowledge.models import Document, Source, Upload
from apps.knowledge.pipeline import Pipeline
from apps.knowledge.rebuilding import rebuild
from apps.knowledge.written import Writer
from apps.llm.chores import model_for_chores
from apps.search.index import wait_for_model


def source_of(source_id: UUID) -> Source:
    if source := Source.objects.filter(id=source_id).first():
        return source
    raise Problem(gettext("The source has been deleted."))


def indexed(
    run: Run,
    source: Source,
    done: float = 0,
    only: QuerySet[Document] | None = None,
    again: bool = False,
    write: bool = True,
) -> dict[str, int]:
    wait_for_model(run)
    note = gettext("Splitting, embedding and indexing")
    indexer = catch_up(
        source,
        only,
        commit=run.transaction,
        progress=lambda share: run.progress(done + share * (1 - done), note),
        again=again,
    )
    if write and indexer.stored:
        write_if_set_to(source, list(indexer.stored), run.job.started_by)
    return {"indexed": len(indexer.stored), "embedded": indexer.embedded}


def write_if_set_to(source: Source, document_ids: list[UUID] | None, by: Member | None) -> None:
    """As a job of its own, so that a slow or failing model keeps no document out of the index."""
    if Pipeline.model_validate(source.pipeline).by_model and model_for_chores(source.organisation_id):
        enqueue(
            write_points(source.id, document_ids),
            by or source.organisation,
            subject=str(source),
            link=source.get_absolute_url(),
        )


@job("knowledge.write_points", label=_("Write knowledge points"))
def write_points(run: Run, source_id: UUID, document_ids: list[UUID] | None) -> Result:
    held = source_of(source_id).documents.all()
    wait_for_model(run)
    return Writer(run).write(held if document_ids is None else held.filter(id__in=document_ids))


@job("knowledge.index", label=_("Index documents"))
def index_source(run: Run, source_id: UUID, write: bool = True) -> Result:
    return indexed(run, source_of(source_id), write=write)


@job("knowledge.read", label=_("Read a file"))
def read_upload(run: Run, source_id: UUID, name: str) -> Result:
    source = source_of(source_id)
    upload = Upload.objects.filter(source=source, name=name).first()
    if not upload:
        raise Problem(gettext("The file has been deleted."))
    return {**sync.read_upload(run, upload), **indexed(run, source, 0.4)}


@job("knowledge.sync", label=_("Sync a source"))
def sync_source(run: Run, source_id: UUID, only: str = "") -> Result:
    source = source_of(source_id)
    try:
        counts: Counter[str] = sync.sync(run, source, only)
    except Problem:
        # What was read before the listing failed is still worth having.
        indexed(run, source, 0.4)
        raise
    return {**counts, **indexed(run, source, 0.4)}


@job("knowledge.rebuild", label=_("Rebuild an index"))
def rebuild_source(run: Run, source_id: UUID) -> Result:
    source = source_of(source_id)
    newly_wanted = not Pipeline.model_validate(source.built_with).by_model
    result = rebuild(run, source)
    if newly_wanted:
        write_if_set_to(source, None, run.job.started_by)
    return result


@job("knowledge.scenario", label=_("Sync or rebuild a scenario"))
def run_scenario(run: Run, source_ids: list[UUID], fetch: bool) -> Result:
    """One source that fails does not stop the others."""
    failed = []
    for source in Source.objects.filter(id__in=source_ids).order_by("created_at"):
        run.log(str(source))
        try:
            if not fetch:
                rebuild(run, source)
            elif source.connector.listing:
                sync_source.function(run, source.id)
        except Problem as problem:
            failed.append(colon(source, problem))
    if failed:
        raise Problem("\n".join(failed))
    return {"sources": len(source_ids)}


@job("knowledge.reindex", label=_("Index a document again"))
def reindex_document(run: Run, source_id: UUID, document_id: UUID) -> Result:
    source = source_of(source_id)
    only = source.documents.filter(id=document_id)
    with run.transaction():
        documents.touch(source, only)
    return indexed(run, source, only=only, again=True)


@periodic("knowledge.sync", every=timedelta(minutes=1))
def sync_what_is_due() -> None:
    now = timezone.now()
    for source in Source.objects.filter(next_sync_at__lte=now).exclude(job__state__in=[State.QUEUED, State.RUNNING]):
        following = now + timedelta(minutes=source.sync_minutes) if source.sync_minutes else None
        Source.objects.filter(id=source.id).update(next_sync_at=following)
        documents.start(sync_source(source.id), source, None)
