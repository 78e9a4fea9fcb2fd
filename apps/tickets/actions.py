"""What an operator does to a ticket. Each reads the ticket again under the lock, and leaves it up to date."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import TypedDict, Unpack
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import Label
from apps.tickets import gathering, ledger, states, telling
from apps.tickets.ledger import locked, record, require, written
from apps.tickets.models import (
    UNDECIDED,
    UNFINISHED,
    WORKED_ON,
    Comment,
    Kind,
    Link,
    Priority,
    Rules,
    Source,
    State,
    Ticket,
)
from apps.tickets.resolving import StillFailing as StillFailing
from apps.tickets.resolving import resolve as resolve
from apps.tickets.rules import RulesChange as RulesChange
from apps.tickets.rules import local, require_operator, weekly
from apps.tickets.rules import set_rules as set_rules
from apps.tickets.rules import subscribe as subscribe
from apps.tickets.rules import subscription_of as subscription_of

FURTHEST = timedelta(days=5 * 365)


class Change(TypedDict, total=False):
    title: str
    description: str
    kind: Kind
    priority: int
    owner: Member | None
    # None hands it back to the rules.
    deadline: datetime | None


def open_ticket(
    by: Member,
    title: str,
    kind: Kind = Kind.FAULT,
    description: str = "",
    priority: int = Priority.NORMAL,
    owner: Member | None = None,
    cases: Iterable[Case] = (),
) -> Ticket:
    if owner:
        require_operator(owner)
    fields = {"description": written(description), "priority": priority, "owner": owner, "source": Source.HAND}
    with locked(by.organisation_id) as rules:
        ticket = ledger.add(rules, by, kind, titled(title), **fields)
        for case in cases:
            link(by, ticket, case)
        telling.tell_opened(ticket, by)
    return ticket


def titled(title: str) -> str:
    return ledger.title_of(written(title, _("Give the ticket a title."), ledger.MAX_TITLE))


def edit(by: Member, ticket: Ticket, **change: Unpack[Change]) -> None:
    with locked(by.organisation_id, ticket) as rules:
        shown = ticket.deadline
        if "title" in change and (title := titled(change["title"])) != ticket.title:
            ticket.title = title
            record(by, ticket, "retitle", title=title)
        if "description" in change and (description := written(change["description"])) != ticket.description:
            ticket.description = description
            record(by, ticket, "describe")
        if change.get("kind", ticket.kind) != ticket.kind:
            reclassify(rules, by, ticket, change["kind"])
        if change.get("priority", ticket.priority) != ticket.priority:
            ticket.priority = Priority(change["priority"])
            if ticket.state in WORKED_ON:
                ledger.follow_rules(rules, ticket)
            record(by, ticket, "prioritise", priority=ticket.priority)
        if change.get("owner", ticket.owner) != ticket.owner:
            assign(by, ticket, change["owner"])
        if "deadline" in change and is_moved(ticket, shown, change["deadline"]):
            schedule(rules, by, ticket, change["deadline"])


def is_moved(ticket: Ticket, shown: datetime | None, deadline: datetime | None) -> bool:
    """A form sends back the deadline that it showed, without its seconds."""
    if deadline is None:
        return ticket.is_deadline_fixed
    return shown is None or deadline not in (shown, shown.replace(second=0, microsecond=0))


def reclassify(rules: Rules, by: Member, ticket: Ticket, kind: Kind) -> None:
    require(ticket, *UNFINISHED)
    states.drop_attempts(ticket)
    ticket.kind, ticket.deferred_until = kind, None
    if kind == Kind.FAULT:
        ticket.state = State.OPEN
        ledger.start_clock(rules, ticket)
    else:
        ticket.state = State.PROPOSED
        ledger.stop_clock(ticket)
    record(by, ticket, "reclassify", kind=kind)


def assign(by: Member, ticket: Ticket, owner: Member | None) -> None:
    ticket.owner = owner
    if not owner:
        record(by, ticket, "unassign")
        return
    require_operator(owner)
    record(by, ticket, "assign", owner=str(owner))
    telling.tell_assigned(ticket, by)


def schedule(rules: Rules, by: Member, ticket: Ticket, deadline: datetime | None) -> None:
    require(ticket, *WORKED_ON)
    ticket.is_deadline_fixed = deadline is not None
    if deadline:
        deadline = deadline if deadline.tzinfo else deadline.replace(tzinfo=ZoneInfo(rules.time_zone))
        if not timezone.now() < deadline < timezone.now() + FURTHEST:
            raise Problem(_("Choose a time in the next five years."))
        ticket.deadline, ticket.reminded_at, ticket.escalated_at = deadline, None, None
    ledger.follow_rules(rules, ticket)
    assert ticket.deadline
    record(by, ticket, "schedule", deadline=local(rules, ticket.deadline))


def move(by: Member, ticket: Ticket, state: State) -> None:
    """Between open and in progress. Whoever starts on a ticket with no owner becomes it."""
    if state not in (State.OPEN, State.IN_PROGRESS):
        raise Problem(_("A ticket can only be moved to open or in progress. Other states have actions of their own."))
    with locked(by.organisation_id, ticket):
        require(ticket, *WORKED_ON)
        if ticket.state == state:
            return
        if ticket.state == State.JUDGING:
            states.drop_attempts(ticket)
        ticket.state = state
        record(by, ticket, "move", state=state)
        if state == State.IN_PROGRESS and not ticket.owner:
            assign(by, ticket, by)


def comment(by: Member, ticket: Ticket, text: str) -> Comment:
    text = written(text, _("Write a comment first."))
    with locked(by.organisation_id, ticket):
        made = Comment.objects.create(organisation_id=by.organisation_id, ticket=ticket, author=by, text=text)
        ticket.updated_at = made.created_at
        ticket.save(update_fields=["updated_at"])
        audit.record(by, "ticket.comment", ticket)
        telling.tell_commented(ticket, by)
    return made


def accept(by: Member, ticket: Ticket) -> None:
    with locked(by.organisation_id, ticket) as rules:
        require(ticket, *UNDECIDED, State.DECLINED)
        ticket.state, ticket.deferred_until, ticket.closed_at = State.OPEN, None, None
        ledger.start_clock(rules, ticket)
        record(by, ticket, "accept")


def defer(by: Member, ticket: Ticket, until: date | None = None, reason: str = "") -> None:
    """With no day, until the next weekly review."""
    with locked(by.organisation_id, ticket) as rules:
        require_request(ticket)
        now = timezone.now()
        moment = datetime.combine(until, time(), ZoneInfo(rules.time_zone)) if until else None
        if moment and not now < moment < now + FURTHEST:
            raise Problem(_("Choose a time in the next five years."))
        states.drop_attempts(ticket)
        ticket.state, ticket.deferred_until = State.DEFERRED, moment or weekly(rules).next_after(now, None)
        ledger.stop_clock(ticket)
        record(by, ticket, "defer", until=local(rules, ticket.deferred_until), reason=written(reason))


def decline(by: Member, ticket: Ticket, reason: str) -> None:
    with locked(by.organisation_id, ticket):
        require_request(ticket)
        states.close(by, ticket, State.DECLINED, "decline", reason=written(reason, _("Give a reason.")))


def require_request(ticket: Ticket) -> None:
    if ticket.kind != Kind.REQUEST:
        raise Conflict(_("Only a request can be deferred or declined. A fault is resolved or cancelled."))
    require(ticket, *UNFINISHED)


def cancel(by: Member, ticket: Ticket, reason: str) -> None:
    """Close it with no replay, and tell no asker."""
    with locked(by.organisation_id, ticket):
        require(ticket, *UNFINISHED)
        states.close(by, ticket, State.CANCELLED, "cancel", reason=written(reason, _("Give a reason.")))


def reopen(by: Member, ticket: Ticket, reason: str = "") -> None:
    with locked(by.organisation_id, ticket) as rules:
        require(ticket, State.RESOLVED, State.DECLINED, State.CANCELLED)
        if not states.can_reopen(ticket):
            raise Conflict(_("Its source has opened another ticket since. Work on that one."))
        if ticket.kind == Kind.REQUEST and ticket.state != State.RESOLVED:
            states.propose(by, ticket)
        else:
            states.reopen(rules, by, ticket, "reopen", reason=written(reason))


def merge(by: Member, ticket: Ticket, into: Ticket) -> None:
    """`into` takes the cases, the higher priority and the earlier deadline. Comments and history stay behind."""
    if ticket.id == into.id:
        raise Problem(_("A ticket cannot be merged into itself."))
    with locked(by.organisation_id, ticket, into) as rules:
        require(ticket, *UNFINISHED)
        require(into, *UNFINISHED)
        into.links.filter(case__in=ticket.links.values("case"), how=Link.How.ALIKE).delete()
        ticket.links.filter(case__in=into.links.values("case")).delete()
        gathering.redirect(Label.objects.filter(case__in=ticket.links.values("case"), ticket_id=ticket.id), into.id)
        ticket.links.update(ticket=into)
        Ticket.objects.filter(merged_into=ticket).update(merged_into=into)
        into.priority, into.owner = max(into.priority, ticket.priority), into.owner or ticket.owner
        if into.state in WORKED_ON:
            ledger.follow_rules(rules, into)
            if ticket.deadline and into.deadline and ticket.deadline < into.deadline:
                into.deadline, into.is_deadline_fixed = ticket.deadline, True
                into.reminded_at, into.escalated_at = ticket.reminded_at, ticket.escalated_at
        ticket.merged_into = into
        states.close(by, ticket, State.MERGED, "merge", number=into.number)
        record(by, into, "absorb", number=ticket.number)


def link(by: Member, ticket: Ticket, case: Case) -> Link:
    """A case is on one unfinished ticket at a time, so that its asker is told once."""
    with locked(by.organisation_id, ticket):
        require(ticket, *UNFINISHED)
        held = Link.objects.filter(case=case, ticket__state__in=UNFINISHED).select_related("ticket").first()
        if held and held.ticket_id == ticket.id:
            return held
        if held and held.how != Link.How.ALIKE:
            words = _("That case is on ticket #%(number)d. Unlink it there, or merge the tickets.")
            raise Conflict(words % {"number": held.ticket.number})
        if held:
            gathering.detach(by, held)
        made = gathering.attach(by, ticket, case, Link.How.HAND)
        gathering.gather(ticket)
    return made


def unlink(by: Member, ticket: Ticket, case: Case) -> None:
    with locked(by.organisation_id, ticket):
        if not (found := ticket.links.filter(case=case).first()):
            raise Conflict(_("That case is not on this ticket."))
        gathering.detach(by, found)
