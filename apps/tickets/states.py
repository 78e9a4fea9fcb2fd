"""The changes of state that people and the system both make, under the organisation's lock."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.models import Member
from apps.evaluation.reviews.actions import withdraw_reviews
from apps.tickets import ledger
from apps.tickets.models import UNFINISHED, Attempt, Replay, Rules, State, Ticket

REVIEWED = "replay"
UNDER_WAY = (Attempt.Outcome.RUNNING, Attempt.Outcome.JUDGING)


def close(by: Member | None, ticket: Ticket, state: State, verb: str, **details: object) -> None:
    drop_attempts(ticket)
    ticket.state, ticket.closed_at, ticket.deferred_until = state, timezone.now(), None
    ledger.record(by, ticket, verb, **details)


def propose(by: Member | None, ticket: Ticket) -> None:
    ticket.state, ticket.closed_at, ticket.deferred_until = State.PROPOSED, None, None
    ledger.stop_clock(ticket)
    ledger.record(by, ticket, "propose")


def can_reopen(ticket: Ticket) -> bool:
    """Not if its source has opened another since."""
    return not (ticket.source_id and Ticket.objects.filter(source_id=ticket.source_id, state__in=UNFINISHED).exists())


def reopen(rules: Rules, by: Member | None, ticket: Ticket, verb: str, reason: str) -> None:
    ticket.reopenings += ticket.state == State.RESOLVED
    ticket.state, ticket.closed_at, ticket.override_reason = State.OPEN, None, ""
    ledger.start_clock(rules, ticket)
    ledger.record(by, ticket, verb, reason=reason)


def drop_attempts(ticket: Ticket, outcomes: tuple[Attempt.Outcome, ...] = UNDER_WAY) -> None:
    for attempt in ticket.attempts.filter(outcome__in=outcomes):
        end(attempt, Attempt.Outcome.DROPPED)


def end(attempt: Attempt, outcome: Attempt.Outcome) -> None:
    attempt.outcome = outcome
    attempt.save(update_fields=["outcome"])
    waiting = attempt.replays.filter(outcome=Replay.Outcome.JUDGING)
    withdraw(waiting)
    waiting.update(outcome=Replay.Outcome.UNJUDGED, review_id=None)


def forget(replays: QuerySet[Replay]) -> None:
    withdraw(replays)
    replays.delete()


def withdraw(replays: QuerySet[Replay]) -> None:
    if ids := list(replays.exclude(review_id=None).values_list("id", flat=True)):
        # After the commit, since an annotator may be holding a review's row while waiting for our lock.
        transaction.on_commit(partial(withdraw_reviews, REVIEWED, ids), robust=True)
