"""Changes are numbered in Postgres. The channel layer only says "look again", so losing its messages loses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.db import transaction

from apps.agents.models import Conversation, Turn
from apps.chat import hints
from apps.chat.models import Event, Upload
from apps.core.rows import one_row

LOCK = "SELECT id FROM agents_conversation WHERE organisation_id = %s AND id = %s FOR NO KEY UPDATE"
STATE = "SELECT state FROM agents_turn WHERE organisation_id = %s AND id = %s"
LAST = "SELECT number FROM chat_event WHERE organisation_id = %s AND conversation_id = %s ORDER BY number DESC LIMIT 1"


@contextmanager
def locked(conversation: Conversation) -> Iterator[None]:
    """A transaction in which nothing else changes the conversation. Raises DoesNotExist if it has been deleted."""
    with transaction.atomic():
        if not one_row(LOCK, conversation.organisation_id, conversation.id):
            raise Conversation.DoesNotExist
        yield


def add(
    conversation: Conversation,
    kind: Event.Kind,
    *,
    turn: Turn | None = None,
    upload: Upload | None = None,
    label: str = "",
) -> None:
    """Call it inside `locked`, so that events become visible in the order of their numbers."""
    Event.objects.create(
        organisation_id=conversation.organisation_id,
        conversation=conversation,
        number=last_number(conversation) + 1,
        kind=kind,
        turn=turn,
        upload=upload,
        label=label,
    )
    wake(conversation.id)


def add_while_running(turn: Turn, kind: Event.Kind, label: str) -> bool:
    """False when the turn has been stopped."""
    with locked(turn.conversation):
        if running := is_running(turn):
            add(turn.conversation, kind, turn=turn, label=label)
        return running


def is_running(turn: Turn) -> bool:
    return one_row(STATE, turn.organisation_id, turn.id) == (Turn.State.RUNNING,)


def last_number(conversation: Conversation) -> int:
    row = one_row(LAST, conversation.organisation_id, conversation.id)
    return int(row[0]) if row else 0


def group_of(conversation_id: UUID) -> str:
    return f"chat.{conversation_id}"


def wake(conversation_id: UUID) -> None:
    hint(group_of(conversation_id), "changed")


def hint(group: str, handler: str) -> None:
    transaction.on_commit(partial(hints.send, group, handler))
