"""From stored documents to passages in an index: clean, split, correct, embed, store."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.knowledge import pipeline
from apps.knowledge.corrections import Corrected, corrected, reassembled
from apps.knowledge.documents import lock
from apps.knowledge.glossary.extraction import learn
from apps.knowledge.grounding import Grounds
from apps.knowledge.models import Correction, Document, DocumentState, Passage, Source, WrittenPoint, asked_as, digest
from apps.knowledge.pipeline import Piece, Pipeline
from apps.search import index
from apps.search.models import Collection

log = logging.getLogger(__name__)

# A batch is stored in one transaction, so this is also how much work a cancel or a crash can lose.
BATCH_DOCUMENTS, BATCH_CHARACTERS = 200, 150_000

Progress = Callable[[float], None]
Commit = Callable[[], AbstractContextManager[object]]


@dataclass
class Made:
    """A document's passages for one collection. They are not stored yet."""

    document: Document
    passages: list[Passage] = field(default_factory=list)
    text: str = ""
    error: str = ""

    @property
    def items(self) -> list[index.Item]:
        live = [] if self.document.offline else [passage for passage in self.passages if not passage.offline]
        return [index.Item(passage.id, indexed_text(self.document, passage)) for passage in live]


def indexed_text(document: Document, passage: Passage) -> str:
    """A passage seldom repeats what its title and headings have said it is about."""
    heading = passage.heading.removeprefix(document.title).strip(" ›>")
    return "\n".join(dict.fromkeys(filter(None, (document.title, heading, passage.question, passage.text))))


def make(
    document: Document,
    corrections: list[Correction],
    collection: Collection,
    how: Pipeline,
    points: Sequence[WrittenPoint] = (),
) -> Made:
    # A correction of a model's point must not reach the document's own words, though they may be the same.
    written = {(point.question, point.answer) for point in points}
    of_points = [each for each in corrections if (each.anchor, each.original) in written]
    own = [each for each in corrections if each not in of_points]
    try:
        cleaned = pipeline.clean(document.text, how)
        pieces = corrected(pipeline.pieces(cleaned, document.title, how), own, how.overlap > 0)
    except Exception:
        log.exception("Document %s could not be split", document.id)
        return Made(document, error=_("It could not be split, and the fault has been logged."))
    if not pieces:
        return Made(document, error=document.error or _("It holds no text."))
    seen: Counter[str] = Counter()
    passages: list[Passage] = []

    def add(each: Corrected, written_from: UUID | None = None) -> None:
        # The same words keep their id, so that citations and traces go on pointing at them.
        seen[words := digest(each.piece.question, each.piece.text)] += 1
        passages.append(
            Passage(
                id=uuid5(collection.id, f"{document.id}{words}{seen[words]}"),
                organisation_id=document.organisation_id,
                document=document,
                collection=collection,
                position=len(passages),
                heading=each.piece.heading,
                question=each.question,
                # No exact recall for a model's point, which must not outrank an answer that an operator added.
                asked_as="" if written_from else asked_as(each.question or ("" if passages else document.title)),
                text=each.text,
                original=each.piece.text,
                anchor=each.piece.anchor,
                offline=each.offline,
                correction=each.correction,
                written_from=written_from,
            )
        )

    for each in pieces:
        add(each)
    for each, ground in borne_out(points, of_points, passages):
        add(each, ground.id)
    if any(each.correction for each in pieces):
        cleaned = reassembled(cleaned, document.title, pieces, how.overlap > 0)
    return Made(document, passages, cleaned)


def borne_out(
    points: Sequence[WrittenPoint], corrections: list[Correction], passages: list[Passage]
) -> list[tuple[Corrected, Passage]]:
    """The model's points that the passages still bear out, each with its passage. Of one question, the latest."""
    grounds, found = Grounds(passages if points else ()), {}
    for point in points:
        if ground := grounds.of(point):
            own = [each for each in corrections if (each.anchor, each.original) == (point.question, point.answer)]
            [piece] = corrected([Piece(ground.heading, point.question, point.answer, point.question)], own)
            found[asked_as(point.question)] = piece, ground
    return sorted(found.values(), key=lambda pair: pair[1].position)


def batches(documents: QuerySet[Document]) -> Iterator[tuple[list[UUID], float, float]]:
    """Ids, with the shares of the whole text that lie before and within each batch."""
    sizes = list(documents.order_by("created_at", "id").values_list("id", Length("text")))
    total, done = sum(size + 1 for _id, size in sizes), 0
    ids: list[UUID] = []
    held = 0
    for number, (id, size) in enumerate(sizes, 1):
        ids, held = [*ids, id], held + size + 1
        if number == len(sizes) or len(ids) == BATCH_DOCUMENTS or held >= BATCH_CHARACTERS:
            yield ids, done / total, held / total
            ids, done, held = [], done + held, 0


@dataclass
class Indexer:
    """Fills one of a source's collections."""

    source: Source
    collection: Collection
    how: Pipeline
    commit: Commit = transaction.atomic
    progress: Progress = lambda _share: None
    again: bool = False
    embedded: int = 0
    # The revision of each document that this collection now holds.
    stored: dict[UUID, int] = field(default_factory=dict)

    def fill(self, documents: QuerySet[Document]) -> None:
        for ids, before, share in batches(documents):
            self.progress(before)
            corrections, points = defaultdict(list), defaultdict(list)
            # Documents first: a correction made in between then shows as a newer revision.
            batch = list(Document.objects.filter(id__in=ids))
            for correction in Correction.objects.filter(document__in=ids).order_by("created_at"):
                corrections[correction.document_id].append(correction)
            for point in WrittenPoint.objects.filter(document__in=ids).order_by("created_at", "question"):
                points[point.document_id].append(point)
            made = [make(each, corrections[each.id], self.collection, self.how, points[each.id]) for each in batch]
            while made:
                made = self.store(made, lambda done, a=before, b=share: self.progress(a + done * b))  # type: ignore[misc]

    def store(self, made: list[Made], progress: Progress) -> list[Made]:
        """If some were changed or removed meanwhile, nothing is stored, and the others are given back."""
        groups = {each.document.id: each.items for each in made}
        prepared = index.prepare(self.collection, groups, progress, again=self.again)
        self.embedded += prepared.embedded
        with self.commit():
            lock(self.source)
            if self.collection.id not in (self.source.collection_id, self.source.next_collection_id):
                raise Overtaken(_("A newer rebuild of this source has taken over."))
            revisions = dict(Document.objects.filter(id__in=groups).values_list("id", "revision"))
            current = [each for each in made if revisions.get(each.document.id) == each.document.revision]
            if len(current) < len(made):
                return current
            Passage.objects.filter(document__in=groups, collection=self.collection).delete()
            Passage.objects.bulk_create([passage for each in made for passage in each.passages], batch_size=1000)
            index.store(prepared)
            if self.collection.id == self.source.collection_id:
                describe(made)
        self.stored |= revisions
        return []


class Overtaken(Problem):
    pass


def describe(made: Sequence[Made]) -> None:
    """What readers, agents and the glossary know of documents, besides their passages."""
    for each in made:
        document = each.document
        document.error = each.error or document.error
        document.state = DocumentState.FAILED if document.error else DocumentState.READY
        document.abstract, document.outline = pipeline.abstract(each.text), pipeline.outline(each.text)
    documents = [each.document for each in made]
    Document.objects.bulk_update(documents, ["state", "error", "abstract", "outline"])
    applied = {passage.correction_id for each in made for passage in each.passages if passage.correction_id}
    corrections = Correction.objects.filter(document__in=documents)
    if corrections.update(lapsed=True):
        corrections.filter(id__in=applied).update(lapsed=False)
    learn([(each.document, each.text) for each in made])


def catch_up(source: Source, documents: QuerySet[Document] | None = None, **options: object) -> Indexer:
    """Index the documents that are waiting, into the collection in force."""
    waiting = (source.documents.all() if documents is None else documents).filter(state=DocumentState.WAITING)
    stored: dict[UUID, int] = {}
    embedded = 0
    while True:
        source = Source.objects.select_related("collection").get(id=source.id)
        how = Pipeline.model_validate(source.built_with)
        indexer = Indexer(source, source.collection, how, stored=stored, embedded=embedded, **options)  # type: ignore[arg-type]
        try:
            indexer.fill(waiting)
        except Overtaken:
            # A rebuild has just switched collections.
            stored, embedded = indexer.stored, indexer.embedded
        else:
            return indexer
