"""Storing what a source's queue has brought. A message is settled only once that has been committed."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from apps.core.errors import Problem
from apps.core.punctuation import colon
from apps.core.secrets import without
from apps.knowledge import documents
from apps.knowledge.connectors.brokers import Message, messages_in
from apps.knowledge.documents import Incoming
from apps.knowledge.models import KEY_LENGTH, Source
from apps.knowledge.sync import settings_of

logger = logging.getLogger(__name__)

BATCH_MESSAGES, BATCH_BYTES, BATCH_SECONDS = 500, 20 * 2**20, 3
AFTER_A_FAILURE = timedelta(seconds=15)
KEPT_REJECTIONS = 20


class Upsert(Incoming):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    op: Literal["upsert"]


class Delete(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    op: Literal["delete"]
    key: str = Field(min_length=1, max_length=KEY_LENGTH, pattern=r"^[^\x00]*$")


CHANGE: TypeAdapter[Upsert | Delete] = TypeAdapter(Annotated[Upsert | Delete, Field(discriminator="op")])


class Rejection(BaseModel):
    at: datetime
    reason: str
    excerpt: str


class QueueStatus(BaseModel):
    """A source's `queue_status`."""

    # Why the last look at the queue failed, if it did.
    error: str = ""
    received: int = 0
    received_at: datetime | None = None
    rejected: int = 0
    # The latest first.
    rejections: list[Rejection] = []


def drain(source: Source, lease: datetime) -> None:
    """One batch. `lease` is the `queue_due_at` that this call was given; if that changes, its turn is over."""
    held = Source.objects.filter(id=source.id, queue_due_at=lease)
    status, wait = QueueStatus.model_validate(source.queue_status), timedelta()
    try:
        with messages_in(settings_of(source)) as waiting:
            read = [(message, _change_in(message)) for message in _batch(waiting)]
            if read:
                with transaction.atomic():
                    if not held.select_for_update(no_key=True):
                        return
                    stored = _store(source, [change for _message, change in read], status)
                    held.update(queue_status=stored.model_dump(mode="json"))
                status = stored
            for message, change in read:
                (message.reject if isinstance(change, Rejection) else message.acknowledge)()
        status.error = ""
    except Problem as problem:
        status.error, wait = str(problem), AFTER_A_FAILURE
    except Exception as fault:
        logger.exception("The queue of source %s could not be read", source.id)
        # The fault's own text may hold SQL or secrets, so it stays in the server's log.
        status.error = _("An internal error (%(name)s) stopped the reading.") % {"name": type(fault).__name__}
        wait = AFTER_A_FAILURE
    held.update(queue_status=status.model_dump(mode="json"), queue_due_at=Now() + wait)


def _batch(waiting: Iterator[Message]) -> Iterator[Message]:
    size, until = 0, time.monotonic() + BATCH_SECONDS
    for count, message in enumerate(waiting, 1):
        yield message
        size += len(message.body)
        if count >= BATCH_MESSAGES or size >= BATCH_BYTES or time.monotonic() > until:
            return


def _change_in(message: Message) -> Upsert | Delete | Rejection:
    try:
        return CHANGE.validate_json(message.body)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            reason = _("It is not JSON.")
        elif len(first["loc"]) < 2:
            reason = _('It must be an object whose "op" is "upsert" or "delete".')
        else:
            reason = colon(first["loc"][1], first["msg"])
        return Rejection(at=timezone.now(), reason=reason, excerpt=without(message.body[:300].decode(errors="replace")))


def _store(source: Source, changes: list[Upsert | Delete | Rejection], before: QueueStatus) -> QueueStatus:
    rejections = [each for each in changes if isinstance(each, Rejection)]
    last = {each.key: each for each in changes if not isinstance(each, Rejection)}
    if last:
        upserts = [each for each in last.values() if isinstance(each, Upsert)]
        documents.receive(source, upserts, [key for key, each in last.items() if isinstance(each, Delete)])
    return QueueStatus(
        received=before.received + len(changes) - len(rejections),
        received_at=timezone.now() if last else before.received_at,
        rejected=before.rejected + len(rejections),
        rejections=[*reversed(rejections), *before.rejections][:KEPT_REJECTIONS],
    )
