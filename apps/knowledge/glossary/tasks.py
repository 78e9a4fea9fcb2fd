"""Searches the documents that are already indexed for terms that came after them."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import Prefetch
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Organisation
from apps.jobs.actions import enqueue
from apps.jobs.models import UNFINISHED, Job, State
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.knowledge.glossary.extraction import finder_of, note_mentions, take_turns
from apps.knowledge.glossary.models import Mention, Term
from apps.knowledge.indexing import batches, make
from apps.knowledge.models import Correction, Document, DocumentState, WrittenPoint
from apps.knowledge.pipeline import Pipeline


@job("glossary.seek", label=_("Find where terms are mentioned"))
def seek(run: Run, organisation_id: UUID) -> Result:
    unsought = dict(Term.objects.exclude(unsought_since=None).values_list("id", "unsought_since"))
    if not unsought:
        return {"terms": 0, "documents": 0}
    finder = finder_of(Term.described(offline=True).filter(id__in=unsought))
    # A document may mention a term no longer, by an alias that was taken away, or only since its correction.
    also = {*Mention.objects.filter(term__in=unsought).values_list("document", flat=True)}
    also |= {each.document_id for each in Correction.objects.all() if finder.places(each.text)}
    read = 0
    for ids, done, _share in batches(Document.objects.all()):
        run.progress(done)
        texts = Document.objects.filter(id__in=ids).values_list("id", "title", "text")
        if likely := [id for id, title, text in texts if id in also or finder.places(f"{title}\n{text}")]:
            with run.transaction():
                take_turns(organisation_id)
                note_mentions(as_indexed(likely))
            read += len(likely)
    with run.transaction():
        take_turns(organisation_id)
        latest = max(filter(None, unsought.values()))
        Term.objects.filter(id__in=unsought, unsought_since__lte=latest).update(unsought_since=None)
        return run.succeed({"terms": len(unsought), "documents": read})


def as_indexed(ids: Sequence[UUID]) -> list[tuple[Document, str]]:
    """Cleaned and corrected. One that is waiting will be read when it is indexed."""
    documents = Document.objects.filter(id__in=ids).exclude(state=DocumentState.WAITING)
    own = Prefetch("corrections", Correction.objects.exclude(WrittenPoint.corrected()).order_by("created_at"))
    made = (
        make(
            document,
            list(document.corrections.all()),
            document.source.collection,
            Pipeline.model_validate(document.source.built_with),
        )
        for document in documents.select_related("source__collection").prefetch_related(own)
    )
    return [(each.document, each.text) for each in made]


def start_seeking(organisation: Organisation) -> None:
    work = seek(organisation.id)
    if not Job.objects.filter(organisation=organisation, kind=work.kind, state=State.QUEUED).exists():
        enqueue(work, organisation)


@periodic("glossary.seek", every=timedelta(minutes=1))
def seek_extracted_terms() -> None:
    """Not after every batch of a large source, which would read the earlier ones over and over."""
    busy = Job.objects.filter(kind=seek.kind, state__in=UNFINISHED).values("organisation")
    waiting = Term.objects.exclude(unsought_since=None).values("organisation")
    for organisation in Organisation.objects.filter(id__in=waiting).exclude(id__in=busy):
        start_seeking(organisation)
