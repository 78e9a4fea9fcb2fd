"""Storing what a source holds. A changed document waits for indexing; a removed one leaves the index at once."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field

from apps.accounts.models import Member
from apps.core.errors import Conflict
from apps.core.text import fold, storable
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.registry import Work
from apps.knowledge.models import KEY_LENGTH, TAG_LENGTH, TITLE_LENGTH, Document, DocumentState, Source
from apps.search import index

MAX_TEXT = 5_000_000  # characters
MAX_TAGS = 20
BATCH = 500


def web_address(url: str) -> str:
    return storable(url) if url.lower().startswith(("http://", "https://")) else ""


def folded_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (fold(storable(tag))[:TAG_LENGTH] for tag in tags))))[:MAX_TAGS]


class Incoming(BaseModel):
    key: Annotated[str, Field(min_length=1, max_length=KEY_LENGTH, pattern=r"^[^\x00]*[^\s\x00][^\x00]*$")]
    title: Annotated[str, AfterValidator(lambda title: " ".join(storable(title).split())[:TITLE_LENGTH])] = ""
    text: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(storable)]
    url: Annotated[str, AfterValidator(web_address)] = ""
    tags: Annotated[tuple[str, ...], AfterValidator(folded_tags)] = ()
    version: Annotated[str, AfterValidator(storable)] = ""


def lock(source: Source) -> None:
    """Every write to a source's documents or passages takes its turn here, and sees the source as it is now."""
    try:
        source.refresh_from_db(from_queryset=Source.objects.select_for_update(no_key=True))
    except Source.DoesNotExist:
        raise Conflict(_("The source has been deleted.")) from None


@transaction.atomic
def receive(
    source: Source, upserts: Sequence[Incoming], deletes: Sequence[str] = (), by: Member | None = None
) -> Job | None:
    """Store changes, and start the job that makes them searchable if there is anything to index."""
    save(source, upserts)
    remove(source, source.documents.filter(key__in=[storable(key) for key in deletes]))
    return start_indexing(source, by) if source.documents.filter(state=DocumentState.WAITING).exists() else None


def start_indexing(source: Source, by: Member | None) -> Job:
    from apps.knowledge.tasks import index_source

    return start(index_source(source.id), source, by)


def start(work: Work, source: Source, by: Member | None, subject: str = "") -> Job:
    source.job = enqueue(
        work, by or source.organisation, subject=subject or str(source), link=source.get_absolute_url()
    )
    Source.objects.filter(id=source.id).update(job=source.job)
    return source.job


@transaction.atomic
def save(source: Source, upserts: Sequence[Incoming], archive: str = "") -> int:
    """Gives how many were new or had new words. Of two with one key, the later counts."""
    lock(source)
    latest = {each.key: each for each in upserts}
    known = {document.key: document for document in source.documents.filter(key__in=latest)}
    changed, written = 0, []
    for key, incoming in latest.items():
        document = known.get(key) or Document(organisation_id=source.organisation_id, source=source, key=key)
        words = {"title": incoming.title or key[:TITLE_LENGTH], "text": incoming.text, "error": ""}
        # Tags given in the console stay, unless the source has its own.
        notes = {"url": incoming.url, "version": incoming.version, "archive": archive}
        notes |= {"tags": list(incoming.tags)} if incoming.tags else {}  # type: ignore[dict-item]
        if key not in known or any(getattr(document, name) != value for name, value in words.items()):
            changed += 1
            document.state, document.revision = DocumentState.WAITING, document.revision + 1
        elif all(getattr(document, name) == value for name, value in notes.items()):
            continue
        vars(document).update(words | notes)
        written.append(document)
    Document.objects.bulk_create(
        written,
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["source", "key"],
        update_fields=[
            "title",
            "text",
            "error",
            "url",
            "version",
            "archive",
            "tags",
            "state",
            "revision",
            "updated_at",
        ],
    )
    return changed


@transaction.atomic
def fail(source: Source, key: str, title: str, error: str, archive: str = "") -> None:
    """Show why a document could not be read. What was read of it before stays searchable."""
    lock(source)
    key = storable(key)[:KEY_LENGTH]
    defaults = {"organisation_id": source.organisation_id, "title": storable(title or key)[:TITLE_LENGTH]}
    document, _made = source.documents.get_or_create(key=key, defaults=defaults | {"archive": archive})
    waiting = document.state == DocumentState.WAITING and document.text
    state = DocumentState.WAITING if waiting else DocumentState.FAILED
    source.documents.filter(id=document.id).update(state=state, error=storable(error), version="")


@transaction.atomic
def remove(source: Source, documents: QuerySet[Document]) -> int:
    lock(source)
    ids = list(documents.values_list("id", flat=True))
    if ids:
        for collection in filter(None, (source.collection, source.next_collection)):
            index.remove(collection, ids)
        Document.objects.filter(id__in=ids).only("id").delete()
    return len(ids)


@transaction.atomic
def touch(source: Source, documents: Iterable[Document]) -> None:
    """Their passages must be made again."""
    lock(source)
    changed = source.documents.filter(id__in=[document.id for document in documents]).exclude(text="")
    changed.update(state=DocumentState.WAITING, revision=F("revision") + 1)
