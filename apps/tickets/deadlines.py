"""Reminders and escalation. Each happens once for a deadline."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from apps.accounts.notices import keepers_of
from apps.tickets import ledger, states, telling
from apps.tickets.models import WORKED_ON, Priority, Rules, State, Ticket
from apps.tickets.rules import local


def due(rules: Rules, now: datetime) -> QuerySet[Ticket]:
    near = Q(reminded_at=None, deadline__gt=now, deadline__lte=now + timedelta(hours=rules.remind_hours))
    late = Q(escalated_at=None, deadline__lte=now - timedelta(hours=rules.escalate_hours))
    wanted = Q(near | late, state__in=WORKED_ON) | Q(state=State.DEFERRED, deferred_until__lte=now)
    return Ticket.objects.filter(wanted, organisation=rules.organisation_id).order_by("number")


def keep(rules: Rules, now: datetime) -> None:
    """Under the lock."""
    for ticket in due(rules, now):
        if ticket.deadline is None:
            states.propose(None, ticket)
        elif ticket.deadline > now:
            remind(rules, ticket, now)
        else:
            escalate(rules, ticket, now)


def remind(rules: Rules, ticket: Ticket, now: datetime) -> None:
    assert ticket.deadline
    ticket.reminded_at = now
    ledger.record(None, ticket, "remind")
    at = local(rules, ticket.deadline)
    telling.tell(keepers_of(ticket.owner_id), ticket, lambda: _("Ticket #%(number)d is due at %(time)s."), time=at)


def escalate(rules: Rules, ticket: Ticket, now: datetime) -> None:
    """It rises one priority, and keeps the deadline that it missed."""
    assert ticket.deadline
    ticket.escalated_at, ticket.is_deadline_fixed = now, True
    ticket.priority = min(ticket.priority + 1, Priority.URGENT)
    ledger.record(None, ticket, "escalate", priority=ticket.priority)
    readers = dict.fromkeys([*keepers_of(rules.escalate_to_id), *telling.owner_unless(ticket, None)])
    at = local(rules, ticket.deadline)
    telling.tell(readers, ticket, lambda: _("Ticket #%(number)d is overdue. It was due at %(time)s."), time=at)
