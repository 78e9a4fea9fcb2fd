"""What every write to a ticket does: hold the lock, keep the clock, and add to the history and the audit log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.core.text import storable, storable_json
from apps.evaluation.cases.masking import mask
from apps.tickets.models import Event, Kind, Rules, State, Ticket

MAX_TITLE, MAX_TEXT = 200, 10_000


@contextmanager
def locked(organisation_id: UUID, *tickets: Ticket) -> Iterator[Rules]:
    """One lock for an organisation, since a label must know that nobody is opening a ticket of its like meanwhile.

    The tickets are read again under it.
    """
    with transaction.atomic():
        rules, _is_new = Rules.objects.select_for_update().get_or_create(organisation_id=organisation_id)
        for ticket in tickets:
            ticket.refresh_from_db()
        yield rules


def masked(text: str) -> str:
    return str(mask(storable(str(text)).strip()))


def written(text: str, if_blank: str = "", limit: int = MAX_TEXT) -> str:
    """What somebody typed, masked."""
    if len(text) > limit:
        raise Problem(_("Write at most %(limit)d characters.") % {"limit": limit})
    if if_blank and not storable(text).strip():
        raise Problem(if_blank)
    return masked(text)


def title_of(text: str) -> str:
    return Truncator(" ".join(masked(text).split())).chars(MAX_TITLE)[:MAX_TITLE]


def add(rules: Rules, by: Member | None, kind: Kind, title: str, **fields: Any) -> Ticket:
    rules.last_number += 1
    rules.save(update_fields=["last_number"])
    ticket = Ticket(
        organisation_id=rules.organisation_id,
        number=rules.last_number,
        kind=kind,
        state=State.OPEN if kind == Kind.FAULT else State.PROPOSED,
        title=title_of(title),
        **fields,
    )
    if not can_own(ticket.owner):
        ticket.owner = rules.default_owner if can_own(rules.default_owner) else None
    if kind == Kind.FAULT:
        start_clock(rules, ticket)
    record(by, ticket, "open", source=ticket.source)
    return ticket


def can_own(member: Member | None) -> bool:
    return bool(member and member.is_active and member.is_operator)


def save(ticket: Ticket) -> None:
    """Under the lock. Whatever adds, moves or erases its links ends here."""
    ticket.asker_count = ticket.links.aggregate(count=Count("asker", distinct=True))["count"]
    ticket.save()


def record(by: Member | None, ticket: Ticket, verb: str, **details: object) -> None:
    """Save the ticket, with what happened to it."""
    ticket.updated_at = timezone.now()
    save(ticket)
    Event.objects.create(
        organisation_id=ticket.organisation_id, ticket=ticket, actor=by, verb=verb, details=storable_json(details)
    )
    details.pop("reasons", None)  # The log has `reason`, and needs no translations of it.
    audit.record(by or ticket.organisation, f"ticket.{verb}", ticket, **details)


def start_clock(rules: Rules, ticket: Ticket) -> None:
    ticket.started_at, ticket.is_deadline_fixed = timezone.now(), False
    follow_rules(rules, ticket)


def follow_rules(rules: Rules, ticket: Ticket) -> None:
    deadline = ticket.started_at + rules.time_for(ticket)
    if not ticket.is_deadline_fixed and deadline != ticket.deadline:
        ticket.deadline, ticket.reminded_at, ticket.escalated_at = deadline, None, None


def stop_clock(ticket: Ticket) -> None:
    ticket.deadline, ticket.is_deadline_fixed = None, False


def require(ticket: Ticket, *states: State) -> None:
    if ticket.state not in states:
        facts = {"number": ticket.number, "state": State(ticket.state).label}
        raise Conflict(_("That cannot be done while ticket #%(number)d is “%(state)s”.") % facts)
