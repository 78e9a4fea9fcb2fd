"""A rebuild fills a second collection, and switches at the end. Until then the old one answers."""

from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from apps.jobs.registry import Result
from apps.jobs.run import Run
from apps.knowledge.documents import lock
from apps.knowledge.indexing import Indexer, Overtaken, catch_up
from apps.knowledge.models import DocumentState, Source
from apps.knowledge.pipeline import Pipeline
from apps.search import index
from apps.search.models import Collection


def rebuild(run: Run, source: Source, again: bool = False) -> Result:
    index.wait_for_model(run)
    with run.transaction():
        lock(source)
        # That of an earlier try, or of a rebuild that this one overtakes.
        abandoned, source.next_collection = source.next_collection, index.create_collection(source.organisation)
        source.save(update_fields=["next_collection"])
        if abandoned:
            abandoned.delete()
    how, collection = Pipeline.model_validate(source.pipeline), source.next_collection
    note = _("Building a new index beside the old one")
    indexer = Indexer(source, collection, how, run.transaction, lambda done: run.progress(0.9 * done, note), again)
    try:
        while not switched(run, indexer):
            pass
    finally:
        discard_unless_in_force(source, collection)
    return {"documents": len(indexer.stored), "embedded": indexer.embedded}


def switched(run: Run, indexer: Indexer) -> bool:
    """False if documents changed while the others were being indexed."""
    source = indexer.source
    indexer.fill(source.documents.filter(id__in=behind(indexer)))
    with run.transaction():
        lock(source)
        if source.next_collection_id != indexer.collection.id:
            raise Overtaken(_("A newer rebuild of this source has taken over."))
        if behind(indexer):
            return False
        old, before = source.collection, Pipeline.model_validate(source.built_with)
        source.collection, source.next_collection = indexer.collection, None
        source.built_with = indexer.how.model_dump(mode="json")
        source.save(update_fields=["collection", "next_collection", "built_with"])
        old.delete()
        if before != indexer.how:
            # Abstracts, outlines and the glossary follow the new cleaning. Every vector is there already.
            source.documents.exclude(text="").update(state=DocumentState.WAITING, revision=F("revision") + 1)
    catch_up(source, commit=run.transaction, progress=lambda done: run.progress(0.9 + done / 10))
    return True


def behind(indexer: Indexer) -> list[UUID]:
    revisions = indexer.source.documents.exclude(text="").values_list("id", "revision")
    return [id for id, revision in revisions if indexer.stored.get(id) != revision]


@transaction.atomic
def discard_unless_in_force(source: Source, collection: Collection) -> None:
    if Source.objects.select_for_update(no_key=True).filter(id=source.id, next_collection=collection).exists():
        collection.delete()
