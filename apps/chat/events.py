"""Changes are numbered in Postgres. The channel layer only says "look again", so losing its messages loses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Max

from apps.agents.models import Conversation, Turn
from apps.chat import hints
from apps.chat.models import Event, Upload


@contextmanager
def locked(conversation: Conversation) -> Iterator[None]:
    """A transaction in which nothing else changes the conversation. Raises DoesNotExist if it has been deleted."""
    with transaction.atomic():
        Conversation.objects.select_for_update(no_key=True).values("id").get(id=conversation.id)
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
    return Turn.objects.filter(id=turn.id, state=Turn.State.RUNNING).exists()


def last_number(conversation: Conversation) -> int:
    return int(conversation.events.aggregate(last=Max("number", default=0))["last"])


def group_of(conversation_id: UUID) -> str:
    return f"chat.{conversation_id}"


def wake(conversation_id: UUID) -> None:
    hint(group_of(conversation_id), "changed")


def hint(group: str, handler: str) -> None:
    transaction.on_commit(partial(hints.send, group, handler))
