from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID, uuid5

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_member
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.deciding import decision
from apps.agents.envelope import Action
from apps.agents.models import Conversation, Turn
from apps.agents.pictures import keep_pictures
from apps.agents.workflow import open_turn
from apps.chat import events, pool
from apps.chat.models import LEASE_TIME, Event, Lease
from apps.chat.runner import answer_all
from apps.core import lanes
from apps.core.errors import Busy, Problem
from apps.core.outages import DATABASE
from apps.core.rows import all_rows, one_row

MAX_UNANSWERED = 5
MAX_TITLE = 100
TAKE_LEASE = """
    INSERT INTO chat_lease (id, organisation_id, conversation_id, created_at) VALUES (%s, %s, %s, now()) RETURNING id
"""
STANDING = """
    SELECT (SELECT count(*) FROM agents_turn WHERE conversation_id = ours.id AND state = 'running'),
        EXISTS (SELECT FROM chat_lease WHERE conversation_id = ours.id)
    FROM agents_conversation ours WHERE organisation_id = %s AND id = %s
"""


@transaction.atomic
def ask(
    member: Member,
    send_id: str,
    text: str,
    within: UUID | Conversation | None = None,
    account_id: UUID | None = None,
    about: str = "",
    action: Action | None = None,
    images: Sequence[str] = (),
    repeats: Turn | None = None,
) -> Turn:
    """Store a question, to be answered in the background. The same `send_id` gives the same turn again."""
    turn_id = uuid5(member.id, send_id)
    # A send and its repeat can arrive at once, on two sockets.
    lock_member(member)
    if one_row(events.STATE, member.organisation_id, turn_id):
        return Turn.objects.get(id=turn_id)
    action = action or decision(text, lambda: Turn.objects.filter(conversation=within).last())
    turn = open_turn(member, text, within, account_id, about=about, action=action, images=images)
    turn.as_of = (repeats.as_of or repeats.created_at) if repeats else None
    conversation = turn.conversation
    if within is None:
        conversation.save(force_insert=True)
    events.lock(conversation)
    unanswered, is_held = standing(conversation)
    if is_held:
        recover(conversation)
        unanswered, is_held = standing(conversation)
    if unanswered >= MAX_UNANSWERED:
        raise Busy(_("Several questions are still waiting here. Send this one when they have been answered."))
    if not is_held:
        take_lease(conversation)
    turn.id, turn.created_at = turn_id, timezone.now()
    turn.save(force_insert=True)
    keep_pictures(turn)
    conversation.updated_at = turn.created_at
    conversation.save(update_fields=["account", "updated_at"])
    events.add(conversation, Event.Kind.ASKED, turn=turn)
    return turn


def standing(conversation: Conversation) -> tuple[Any, ...]:
    """The number of its unanswered questions, and whether it has a lease."""
    return all_rows(STANDING, conversation.organisation_id, conversation.id)[0]


def take_lease(conversation: Conversation) -> None:
    lanes.check_room()
    lease = Lease(organisation=conversation.member.organisation, conversation=conversation)
    one_row(TAKE_LEASE, lease.id, lease.organisation_id, conversation.id)
    language = get_language() or settings.LANGUAGE_CODE
    transaction.on_commit(partial(pool.POOL.start, lease, partial(answer_all, lease, language)))


def stop(conversation: Conversation) -> None:
    """Stop the question being answered, and those that wait behind it."""
    with events.locked(conversation):
        end_turns(conversation, Event.Kind.ENDED)


def recover(conversation: Conversation) -> None:
    """End the turns of a web process that has died, so that they can be asked again."""
    lapsed = Lease.objects.filter(conversation=conversation, renewed_at__lt=Now() - LEASE_TIME)
    if lapsed.exists() and not DATABASE.is_just_back:
        with events.locked(conversation):
            if lapsed.exists():
                end_turns(conversation, Event.Kind.INTERRUPTED)


def end_turns(conversation: Conversation, kind: Event.Kind) -> None:
    # Without the lease, the next question need not wait for a step that hangs.
    Lease.objects.filter(conversation=conversation).delete()
    conversation.turns.filter(state=Turn.State.RUNNING).update(state=Turn.State.STOPPED)
    # These include a turn whose answer was stored but not yet announced.
    asked = conversation.turns.filter(events__kind=Event.Kind.ASKED)
    for turn in asked.exclude(events__kind__in=[Event.Kind.ENDED, Event.Kind.INTERRUPTED]):
        events.add(conversation, kind, turn=turn)


def rename(member: Member, conversation: Conversation, title: str) -> None:
    title = " ".join(title.split())
    if not 0 < len(title) <= MAX_TITLE:
        raise Problem(_("A title needs 1 to %(limit)d characters.") % {"limit": MAX_TITLE})
    with events.locked(conversation):
        conversation.title = title
        conversation.save(update_fields=["title"])
        events.add(conversation, Event.Kind.RENAMED)
        audit.record(member, "conversation.rename", conversation)


def choose_account(conversation: Conversation, account: AdAccount) -> None:
    conversation.account = account
    conversation.save(update_fields=["account"])


def delete(member: Member, conversation: Conversation) -> None:
    """Its imports stay in their accounts, and its traces with the operators."""
    with events.locked(conversation):
        audit.record(member, "conversation.delete", conversation)
        events.wake(conversation.id)
        conversation.delete()
