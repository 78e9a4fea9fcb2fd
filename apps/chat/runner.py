"""What the holder of a conversation's lease does: answer its questions in order, until none is left."""

import time
from contextlib import closing, suppress
from itertools import islice

from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.models import Member, Organisation
from apps.ads.models import AdAccount
from apps.agents.models import Conversation, Turn
from apps.agents.turns import run_turn
from apps.chat import events
from apps.chat.models import Event, Lease, Upload
from apps.chat.saying import Saying
from apps.core import lanes
from apps.core.rows import columns, instance, one_row
from apps.jobs.models import UNFINISHED
from apps.traces.recorder import Said, StepStarted

IMPORT_WAIT_SECONDS = 120
IMPORT_POLL_SECONDS = 0.2
FIRST_WAITING = f"""
    SELECT EXISTS (SELECT FROM agents_picture WHERE turn_id = agents_turn.id),
        EXISTS (SELECT FROM chat_upload WHERE chat_upload.conversation_id = chat_lease.conversation_id),
        {", ".join(map(columns, (Turn, AdAccount, Conversation, Member, Organisation)))}
    FROM chat_lease JOIN agents_turn USING (conversation_id)
        LEFT JOIN ads_adaccount ON ads_adaccount.id = agents_turn.account_id
        JOIN agents_conversation ON agents_conversation.id = conversation_id
        JOIN accounts_member ON accounts_member.id = agents_conversation.member_id
        JOIN accounts_organisation ON accounts_organisation.id = chat_lease.organisation_id
    WHERE chat_lease.organisation_id = %s AND chat_lease.id = %s AND agents_turn.state = 'running'
    ORDER BY agents_turn.created_at LIMIT 1
"""
RELEASE = "DELETE FROM chat_lease WHERE organisation_id = %s AND id = %s RETURNING id"


def answer_all(lease: Lease, language: str) -> None:
    # A conversation may be deleted at any moment.
    with translation.override(language), suppress(Conversation.DoesNotExist):
        if not (waiting := first_waiting(lease)):
            with events.locked(lease.conversation):
                waiting = next_or_release(lease)
        while waiting:
            turn, has_uploads = waiting
            is_wanted = not has_uploads or outlasts_imports(turn)
            has_spoken = is_wanted and answer(turn)
            with events.locked(lease.conversation):
                if is_wanted:
                    announce_end(turn, has_spoken)
                waiting = next_or_release(lease)


def next_or_release(lease: Lease) -> tuple[Turn, bool] | None:
    """Under the lock, so that a question which arrives finds either no lease, or a holder who will see it."""
    if not (waiting := first_waiting(lease)):
        one_row(RELEASE, lease.organisation_id, lease.id)
    return waiting


def first_waiting(lease: Lease) -> tuple[Turn, bool] | None:
    """The next question, and whether reports were dropped into its conversation. None too once the lease is gone."""
    if not (row := one_row(FIRST_WAITING, lease.organisation_id, lease.id)):
        return None
    has_pictures, has_uploads = islice(values := iter(row), 2)
    turn, account = instance(Turn, values), instance(AdAccount, values)
    turn.has_stored_pictures, turn.account = has_pictures, account if account.pk else None
    turn.conversation = instance(Conversation, values)
    turn.conversation.member = instance(Member, values)
    turn.organisation = turn.conversation.member.organisation = instance(Organisation, values)
    return turn, has_uploads


def outlasts_imports(turn: Turn) -> bool:
    """Somebody who drops a report and asks straight away means that report. False if they stop meanwhile."""
    importing = Upload.objects.filter(
        conversation=turn.conversation, source__account=turn.account, source__job__state__in=UNFINISHED
    )
    if not importing.exists():
        return True
    lanes.step_aside()
    deadline = time.monotonic() + IMPORT_WAIT_SECONDS
    events.add_while_running(turn, Event.Kind.STEP, _("Waiting for the report to be imported"))
    while time.monotonic() < deadline and importing.exists() and events.is_running(turn):
        connection.close()
        time.sleep(IMPORT_POLL_SECONDS)
    if turn.account:
        turn.account.refresh_from_db()
    return events.is_running(turn)


def answer(turn: Turn) -> bool:
    """Whether any of its words were shown as they came."""
    saying = Saying(turn)
    with closing(run_turn(turn)) as progress:
        for event in progress:
            if isinstance(event, Said):
                saying.add(event.text)
            else:
                saying.flush()
            if saying.is_stopped or (
                isinstance(event, StepStarted) and not events.add_while_running(turn, Event.Kind.STEP, event.label)
            ):
                break
            # The step may wait long on something else, and needs no connection for that.
            connection.close()
    return saying.has_spoken


def announce_end(turn: Turn, has_spoken: bool) -> None:
    if one_row(events.STATE, turn.organisation_id, turn.id):
        events.add(turn.conversation, Event.Kind.ENDED, turn=turn)
        # Its card now holds these words. They go after a later event, so that no number is used twice.
        if has_spoken:
            turn.events.filter(kind=Event.Kind.SAID, turn__state=Turn.State.DONE).delete()
