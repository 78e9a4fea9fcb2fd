"""Has a model write knowledge points for a document's passages. Indexing then adds those that still hold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, JsonValue, StringConstraints, ValidationError

from apps.core.errors import Problem
from apps.core.text import width
from apps.jobs.registry import Result
from apps.jobs.run import Run
from apps.knowledge import documents
from apps.knowledge.grounding import Grounds
from apps.knowledge.indexing import catch_up
from apps.knowledge.models import Document, Passage, WrittenPoint, asked_as
from apps.knowledge.pipeline.points import MAX_QUESTION
from apps.knowledge.pipeline.stages import MAX_ANSWER
from apps.llm import chores

# What one call is shown, in Latin letters. It fits the smallest budget that a prompt can be given.
BATCH_WIDTH = 2400
MAX_CALLS, MAX_POINTS_A_CALL = 500, 50
# After so many useless answers in a row, more calls would only cost.
PATIENCE = 3


class Proposal(BaseModel):
    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=2, max_length=MAX_QUESTION)]
    answer: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_ANSWER)]
    quote: Annotated[str, StringConstraints(max_length=MAX_ANSWER)]


@dataclass
class Writer:
    run: Run
    written: int = 0
    dropped: int = 0
    calls: int = 0
    # Passages that the limit of calls has left for another run.
    left: int = 0
    useless: int = 0
    # Why the last useless answer was.
    complaint: str = ""

    def write(self, chosen: QuerySet[Document]) -> Result:
        ids = list(chosen.filter(offline=False).order_by("created_at", "id").values_list("id", flat=True))
        for number, id in enumerate(ids):
            if document := Document.objects.select_related("source").defer("text").filter(id=id).first():
                self.write_for(document, number / len(ids), 1 / len(ids))
        if self.complaint and not self.written:
            raise Problem(self.complaint)
        facts = {"written": self.written, "dropped": self.dropped, "calls": self.calls, "left": self.left}
        self.run.log(_("Written: %(written)d. Dropped: %(dropped)d. Passages left for another run: %(left)d.") % facts)
        return dict(facts)

    def write_for(self, document: Document, before: float, share: float) -> None:
        self.index(document)
        passages = list(document.passages.filter(collection=F("document__source__collection")).order_by("position"))
        asked = {asked_as(words) for each in passages for words in (each.question, each.anchor) if each.question}
        covered = {each.written_from for each in passages}
        waiting = [each for each in passages if not (each.question or each.offline or each.id in covered)]
        batches = list(batches_of(waiting))
        try:
            for number, batch in enumerate(batches):
                self.run.progress(before + share * number / len(batches), document.title)
                if self.calls < MAX_CALLS:
                    self.store(document, self.points_for(document, batch, asked))
                else:
                    self.left += len(batch)
                if self.useless >= PATIENCE:
                    raise Problem(self.complaint)
        except Problem:
            # What was written before the model failed is still worth having.
            self.index(document)
            raise
        self.index(document)

    def points_for(self, document: Document, batch: Sequence[Passage], asked: set[str]) -> list[WrittenPoint]:
        shown: list[JsonValue] = [{"heading": each.heading, "text": each.text} for each in batch]
        self.calls += 1
        try:
            items = chores.listed(
                document.organisation_id, "knowledge_points", {"title": document.title, "passages": shown}
            )
        except chores.Unreadable as problem:
            self.complain(str(problem))
            return []
        grounds = Grounds(batch)
        grounded = [each for each in proposed(items[:MAX_POINTS_A_CALL], document) if grounds.of(each)]
        new = {key: each for each in grounded if (key := asked_as(each.question)) and key not in asked}
        asked |= new.keys()
        self.dropped += len(items) - len(new)
        if items and not grounded:
            self.complain(_("The document does not bear out what the model wrote, so none of that was kept."))
        else:
            self.useless = 0
        return list(new.values())

    def complain(self, why: str) -> None:
        self.useless, self.complaint = self.useless + 1, why
        self.run.log(why)

    def store(self, document: Document, points: list[WrittenPoint]) -> None:
        if not points:
            return
        with self.run.transaction():
            documents.touch(document.source, [document])
            if Document.objects.filter(id=document.id).exists():
                self.written += len(WrittenPoint.objects.bulk_create(points))

    def index(self, document: Document) -> None:
        catch_up(document.source, Document.objects.filter(id=document.id), commit=self.run.transaction)


def batches_of(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    held = 0
    for each in passages:
        size = width(each.heading + each.text)
        if batch and held + size > BATCH_WIDTH:
            yield batch
            batch, held = [], 0
        batch, held = [*batch, each], held + size
    if batch:
        yield batch


def proposed(items: Sequence[JsonValue], document: Document) -> Iterator[WrittenPoint]:
    for item in items:
        with suppress(ValidationError):
            said = Proposal.model_validate(item)
            yield WrittenPoint(
                organisation_id=document.organisation_id,
                document=document,
                question=" ".join(said.question.split()),
                answer=said.answer,
                quote=said.quote,
            )
