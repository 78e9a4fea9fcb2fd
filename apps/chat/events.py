"""Changes are numbered in Postgres. The channel layer only says "look again", so losing its messages loses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.utils import timezone

from apps.agents.models import Conversation, Turn
from apps.chat import hints
from apps.chat.models import Event, Upload
from apps.core.rows import one_row

LOCK = "SELECT id FROM agents_conversation WHERE organisation_id = %s AND id = %s FOR NO KEY UPDATE"
STATE = "SELECT state FROM agents_turn WHERE organisation_id = %s AND id = %s"
LAST = "SELECT number FROM chat_event WHERE organisation_id = %s AND conversation_id = %s ORDER BY number DESC LIMIT 1"
ADD = """
    INSERT INTO chat_event (id, organisation_id, created_at, conversation_id, number, kind, turn_id, upload_id, label)
    SELECT %s, %s, %s, %s, 1 + COALESCE((SELECT max(number) FROM chat_event WHERE conversation_id = %s), 0),
        %s, %s, %s, %s
"""
# Sent together they are one transaction, and the second sees whatever the first had to wait for.
ADD_WHILE_RUNNING = f"{LOCK}; {ADD} WHERE ({STATE}) = 'running'"
# Most turns end within a moment of these, and are then drawn once.
CAN_WAIT = (Event.Kind.ASKED, Event.Kind.STEP)


@contextmanager
def locked(conversation: Conversation) -> Iterator[None]:
    """A transaction in which nothing else changes the conversation. Raises DoesNotExist if it has been deleted."""
    with transaction.atomic():
        lock(conversation)
        yield


def lock(conversation: Conversation) -> None:
    """Likewise, for the rest of a transaction that is open."""
    if not one_row(LOCK, conversation.organisation_id, conversation.id):
        raise Conversation.DoesNotExist


def add(
    conversation: Conversation,
    kind: Event.Kind,
    *,
    turn: Turn | None = None,
    upload: Upload | None = None,
    label: str = "",
) -> None:
    """Call it inside `locked`, so that events become visible in the order of their numbers."""
    with connection.cursor() as cursor:
        cursor.execute(ADD, _values(conversation, kind, turn, upload, label))
    wake(conversation.id, can_wait=kind in CAN_WAIT)


def add_while_running(turn: Turn, kind: Event.Kind, label: str) -> bool:
    """False when the turn has been stopped."""
    conversation, owner = turn.conversation, turn.organisation_id
    values = _values(conversation, kind, turn, None, label)
    with connection.cursor() as cursor:
        cursor.execute(ADD_WHILE_RUNNING, [owner, conversation.id, *values, owner, turn.id])
        if not cursor.rowcount:
            raise Conversation.DoesNotExist
        cursor.nextset()
        if running := bool(cursor.rowcount):
            wake(conversation.id, can_wait=kind in CAN_WAIT)
    return running


def _values(conversation: Conversation, kind: str, turn: Turn | None, upload: Upload | None, label: str) -> list[Any]:
    place = (conversation.organisation_id, timezone.now(), conversation.id, conversation.id)
    return [uuid4(), *place, str(kind), turn and turn.id, upload and upload.id, str(label)]


def is_running(turn: Turn) -> bool:
    return one_row(STATE, turn.organisation_id, turn.id) == (Turn.State.RUNNING,)


def last_number(conversation: Conversation) -> int:
    row = one_row(LAST, conversation.organisation_id, conversation.id)
    return int(row[0]) if row else 0


def group_of(conversation_id: UUID) -> str:
    return f"chat.{conversation_id}"


def wake(conversation_id: UUID, can_wait: bool = False) -> None:
    hint(group_of(conversation_id), "changed", can_wait)


def hint(group: str, handler: str, can_wait: bool = False) -> None:
    transaction.on_commit(partial(hints.send, group, handler, can_wait))
