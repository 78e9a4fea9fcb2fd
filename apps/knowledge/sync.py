"""Brings a source's documents in line with what it holds now: a remote listing, or an uploaded file."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from apps.core.errors import Problem
from apps.core.outages import reraise_outage
from apps.core.outbound.settings import opened
from apps.core.punctuation import colon
from apps.jobs.run import Run
from apps.knowledge import documents
from apps.knowledge.connectors.base import Listed
from apps.knowledge.documents import MAX_TEXT, Incoming
from apps.knowledge.files import read_file
from apps.knowledge.indexing import BATCH_CHARACTERS, BATCH_DOCUMENTS
from apps.knowledge.models import KEY_LENGTH, Source, Upload

log = logging.getLogger(__name__)


def settings_of(source: Source) -> dict[str, Any]:
    """With the secrets."""
    return opened(source.settings, source.sealed)


def sync(run: Run, source: Source, only: str = "") -> Counter[str]:
    """`only` is the key of one document, which is fetched whatever its version."""
    listing = source.connector.listing
    if not listing:
        raise Problem(_("Documents are sent to this source, so there is nothing to fetch."))
    listed: Iterator[Listed] = listing(settings_of(source))
    if only:
        return take(run, source, (each for each in listed if each.key == only), {})[0]
    known = dict(source.documents.values_list("key", "version"))
    # A listing that fails raises here, before anything is removed.
    counts, seen = take(run, source, listed, known)
    with run.transaction():
        counts["removed"] = documents.remove(source, source.documents.filter(key__in=known.keys() - seen))
        Source.objects.filter(id=source.id).update(synced_at=timezone.now())
    if counts["failed"] and counts["failed"] == len(seen):
        raise Problem(_("None of its documents could be read. Their errors are on the source's page."))
    return counts


def read_upload(run: Run, upload: Upload) -> Counter[str]:
    source = upload.source
    reads = read_file(upload.name, bytes(upload.data))
    listed = (Listed(read.key, read.title, text_or_problem(read.text, read.error)) for read in reads)
    counts, seen = take(run, source, listed, {}, archive=upload.name)
    with run.transaction():
        # A ZIP that cannot be opened says nothing of what it holds.
        if counts["failed"] < len(seen):
            gone = source.documents.filter(archive=upload.name).exclude(key__in=seen)
            counts["removed"] = documents.remove(source, gone)
    if counts["failed"] == len(seen):
        errors = source.documents.filter(key__in=seen).values_list("error", flat=True)
        raise Problem(errors.first() or _("It holds no text."))
    return counts


def text_or_problem(text: str, error: str) -> Callable[[], str]:
    def fetch() -> str:
        if error:
            raise Problem(error)
        return text

    return fetch


def take(
    run: Run, source: Source, listed: Iterator[Listed], versions: dict[str, str], archive: str = ""
) -> tuple[Counter[str], set[str]]:
    counts = Counter(changed=0, unchanged=0, failed=0)
    seen: set[str] = set()
    batch: list[Incoming] = []

    def flush() -> None:
        with run.transaction():
            changed = documents.save(source, batch, archive)
        counts.update(changed=changed, unchanged=len(batch) - changed)
        batch.clear()

    try:
        for each in listed:
            seen.add(each.key[:KEY_LENGTH])
            run.progress(0.4 * len(seen) / max(len(versions), len(seen) + 20), _("Reading the documents"))
            if each.version and versions.get(each.key) == each.version:
                counts["unchanged"] += 1
                continue
            try:
                batch.append(fetched(each))
            except Problem as problem:
                counts["failed"] += 1
                run.log(colon(each.title or each.key, problem))
                with run.transaction():
                    documents.fail(source, each.key, each.title, str(problem), archive)
            if len(batch) >= BATCH_DOCUMENTS or sum(len(one.text) for one in batch) >= BATCH_CHARACTERS:
                flush()
    except Problem:
        flush()
        raise
    flush()
    return counts, seen


def fetched(listed: Listed) -> Incoming:
    try:
        text = listed.fetch()
    except Problem:
        raise
    except Exception:
        reraise_outage()
        log.exception("A document could not be fetched")
        raise Problem(_("It could not be read, and the fault has been logged.")) from None
    try:
        return Incoming(
            key=listed.key,
            title=listed.title_for(text),
            text=text,
            url=listed.url,
            tags=listed.tags,
            version=listed.version,
        )
    except ValidationError:
        message = _("A document needs a key of 1 to %(key)d characters, and a text of at most %(text)d.")
        raise Problem(message % {"key": KEY_LENGTH, "text": MAX_TEXT}) from None
