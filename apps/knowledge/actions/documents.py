from collections.abc import Sequence
from typing import IO
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem, TooLarge
from apps.core.text import storable
from apps.jobs.models import Job
from apps.knowledge import documents, files, tasks
from apps.knowledge.actions.sources import own_source
from apps.knowledge.corrections import edits
from apps.knowledge.documents import MAX_TEXT, Incoming
from apps.knowledge.indexing import catch_up
from apps.knowledge.models import (
    KEY_LENGTH,
    TITLE_LENGTH,
    Correction,
    Document,
    Passage,
    Source,
    Upload,
    WrittenPoint,
    asked_as,
    digest,
)

MAX_PASSAGE = 20_000  # characters


def require_own_documents(source: Source) -> None:
    if source.connector.listing:
        raise Conflict(_("This source's documents come from its sync. Change them there, or correct their passages."))


@transaction.atomic
def add_documents(by: Member, source: Source, incoming: Sequence[Incoming]) -> Job:
    require_own_documents(source)
    documents.save(source, incoming)
    audit.record(by, "document.add", source, count=len(incoming))
    return documents.start_indexing(source, by)


def add_file(by: Member, source: Source, name: str, size: int, file: IO[bytes]) -> Job:
    """A file of the same name is replaced."""
    require_own_documents(source)
    name = storable(name)[-KEY_LENGTH:]
    files.check(name, size)
    with transaction.atomic():
        documents.lock(source)
        source.uploads.filter(name=name).only("id").delete()
        Upload.objects.create(organisation=by.organisation, source=source, name=name, data=file.read())
        audit.record(by, "document.upload", source, name=name)
        return documents.start(tasks.read_upload(source.id, name), source, by, name)


def write_document(by: Member, source: Source, key: str, title: str, text: str, tags: Sequence[str] = ()) -> Document:
    """Make or change one, from the console. It is searchable when this returns. A blank key makes a new one."""
    require_own_documents(source)
    if not title.strip() or not text.strip():
        raise Problem(_("A document needs a title and a text."))
    if len(text) > MAX_TEXT:
        raise TooLarge(_("A document can have at most %(limit)d characters.") % {"limit": MAX_TEXT})
    with transaction.atomic():
        old = source.documents.filter(key=key).first() if key else None
        incoming = Incoming(
            key=key or uuid4().hex, title=title, text=text, tags=tuple(tags), url=old.url if old else ""
        )
        documents.save(source, [incoming], old.archive if old else "")
        source.documents.filter(key=incoming.key).update(tags=list(incoming.tags))
        document = source.documents.get(key=incoming.key)
        audit.record(by, "document.write", document)
        tasks.write_if_set_to(source, [document.id], by)
    return indexed_now(document)


def add_answer(by: Member, question: str, answer: str) -> Document:
    """From now on it is the first answer to that question, and a candidate for questions like it."""
    question = " ".join(question.split())
    if not asked_as(question) or not answer.strip():
        raise Problem(_("Give both a question and its answer."))
    if len(question) > TITLE_LENGTH:
        raise TooLarge(_("A question can have at most %(limit)d characters.") % {"limit": TITLE_LENGTH})
    source = own_source(by.organisation, "answers")
    return write_document(by, source, digest(asked_as(question)), question, answer)


def change_document(by: Member, document: Document, tags: Sequence[str], offline: bool) -> Document:
    """These outlast a sync."""
    with transaction.atomic():
        documents.lock(document.source)
        Document.objects.filter(id=document.id).update(tags=list(documents.folded_tags(tuple(tags))), offline=offline)
        if offline != document.offline:
            documents.touch(document.source, [document])
        audit.record(by, "document.change", document, offline=offline, tags=list(tags))
    return indexed_now(document)


@transaction.atomic
def delete_document(by: Member, document: Document) -> None:
    if document.source.connector.listing:
        raise Conflict(_("The next sync would bring it back. Take it offline instead."))
    audit.record(by, "document.delete", document)
    source = document.source
    documents.remove(source, source.documents.filter(id=document.id))
    if not source.documents.filter(archive=document.archive).exists():
        source.uploads.filter(name=document.archive).only("id").delete()


@transaction.atomic
def redo_document(by: Member, document: Document, fetch: bool) -> Job:
    """Embed it afresh; or with `fetch`, first read it again from its file or its source."""
    source = document.source
    work = tasks.reindex_document(source.id, document.id)
    if fetch and source.connector.listing:
        work = tasks.sync_source(source.id, document.key)
    elif fetch and source.uploads.filter(name=document.archive).exists():
        work = tasks.read_upload(source.id, document.archive)
    audit.record(by, "document.redo", document)
    return documents.start(work, source, by, document.title)


@transaction.atomic
def redo_passage(by: Member, passage: Passage) -> Job:
    """A passage is indexed with its document, since their words are scored together."""
    return redo_document(by, passage.document, fetch=False)


def correct(by: Member, passage: Passage, text: str, question: str, offline: bool) -> Document:
    """In force when this returns."""
    text, question = storable(text).replace("\r\n", "\n").strip(), " ".join(storable(question).split())
    if not text:
        raise Problem(_("A passage needs a text. To remove it, take it offline."))
    if len(text) > max(MAX_PASSAGE, len(passage.text)) or len(question) > max(TITLE_LENGTH, len(passage.question)):
        raise TooLarge(_("That is too long for one passage. Add a document instead."))
    document = passage.document
    with transaction.atomic():
        documents.touch(document.source, [document])
        own = {"original": passage.original, "anchor": passage.anchor}
        earlier = document.corrections.exclude(**own).exclude(WrittenPoint.corrected())
        # One made before the source changed, and now in force here alone, gives way to this one.
        if (shown := passage.correction_id) and not Passage.in_force().filter(correction=shown).exclude(**own).exists():
            earlier.filter(id=shown).delete()
        overrules = any(old in passage.original for each in earlier for old, _new in edits(each))
        old = document.corrections.filter(**own).first()
        correction = old or Correction(organisation=by.organisation, document=document, **own)
        correction.text = "" if text == passage.original.strip() and not overrules else text
        correction.question = question if question != passage.question else correction.question
        correction.offline, correction.made_by = offline, by
        correction.save()
        if not (correction.text or correction.question or offline):
            correction.delete()
        audit.record(by, "passage.correct", document, offline=offline, before=passage.text[:500], after=text[:500])
    return indexed_now(document)


def undo_correction(by: Member, correction: Correction) -> Document:
    document = correction.document
    with transaction.atomic():
        documents.touch(document.source, [document])
        audit.record(by, "passage.restore", document, text=correction.original[:500])
        correction.delete()
    return indexed_now(document)


def indexed_now(document: Document) -> Document:
    """Only new words are embedded, so this is quick. It runs outside the write, which must not wait for a model."""
    catch_up(document.source, Document.objects.filter(id=document.id))
    document.refresh_from_db()
    return document
