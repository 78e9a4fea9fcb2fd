from typing import cast
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Member, Role
from apps.core.api import paged
from apps.core.lists import search
from apps.evaluation.cases.models import Case
from apps.outbox.models import Channel
from apps.tickets import actions, schemas
from apps.tickets.models import WORKED_ON, Attempt, Comment, Event, Kind, Link, Priority, Rules, Source, State, Ticket
from apps.tickets.schemas import TicketAttempt, TicketItem, TicketReason, TicketRules, TicketSubscription

router = Router(auth=Key(Role.OPERATOR), tags=["tickets"])


def find(ticket_id: UUID) -> Ticket:
    ticket: Ticket = get_object_or_404(Ticket.counted(), id=ticket_id)
    return ticket


def owner_of(owner_id: UUID | None) -> Member | None:
    return get_object_or_404(Member, id=owner_id) if owner_id else None


@router.get("/tickets", response=list[TicketItem])
@paged
def list_tickets(
    request: HttpRequest,
    q: str = "",
    number: int | None = None,
    kind: Kind | None = None,
    state: State | None = None,
    priority: Priority | None = None,
    source: Source | None = None,
    owner_id: UUID | None = None,
    case_id: UUID | None = None,
    overdue: bool = False,
) -> QuerySet[Ticket]:
    given = {"number": number, "kind": kind, "state": state, "priority": priority, "source": source, "owner": owner_id}
    tickets = Ticket.counted().filter(**{name: value for name, value in given.items() if value is not None})
    if case_id:
        tickets = tickets.filter(id__in=Link.objects.filter(case=case_id).values("ticket"))
    if overdue:
        tickets = tickets.filter(state__in=WORKED_ON, deadline__lt=timezone.now())
    return search(tickets, ("title", "description"), q).order_by("-number").select_related(None)


@router.post("/tickets", response=TicketItem)
def open_ticket(request: HttpRequest, body: schemas.NewTicket) -> Ticket:
    cases, owner = [get_object_or_404(Case, id=each) for each in body.case_ids], owner_of(body.owner_id)
    by = member_of(request)
    return find(actions.open_ticket(by, body.title, body.kind, body.description, body.priority, owner, cases).id)


@router.get("/tickets/requests", response=list[TicketItem])
@paged
def list_requests(request: HttpRequest) -> QuerySet[Ticket]:
    """For the weekly review, by how many people asked."""
    return Ticket.ranked_requests().select_related(None)


@router.get("/tickets/settings", response=TicketRules)
def read_settings(request: HttpRequest) -> Rules:
    return Rules.of(member_of(request).organisation_id)


@router.patch("/tickets/settings", response=TicketRules)
def change_settings(request: HttpRequest, body: actions.RulesChange) -> Rules:
    return actions.set_rules(member_of(request), body)


@router.get("/tickets/subscription", response=TicketSubscription)
def read_subscription(request: HttpRequest) -> TicketSubscription:
    own = actions.subscription_of(member_of(request))
    return TicketSubscription(daily=own.daily, weekly=own.weekly, channel_ids=[each.id for each in own.channels.all()])


@router.put("/tickets/subscription", response=TicketSubscription)
def subscribe(request: HttpRequest, body: TicketSubscription) -> TicketSubscription:
    channels = [get_object_or_404(Channel.visible_to(member_of(request)), id=each) for each in body.channel_ids]
    actions.subscribe(member_of(request), body.daily, body.weekly, channels)
    return read_subscription(request)


@router.get("/tickets/{ticket_id}", response=TicketItem)
def read_ticket(request: HttpRequest, ticket_id: UUID) -> Ticket:
    return find(ticket_id)


@router.patch("/tickets/{ticket_id}", response=TicketItem)
def change_ticket(request: HttpRequest, ticket_id: UUID, body: schemas.TicketChange) -> Ticket:
    ticket, change = find(ticket_id), body.model_dump(exclude_none=True, exclude={"state", "owner_id"})
    if "owner_id" in body.model_fields_set:
        change["owner"] = owner_of(body.owner_id)
    if "deadline" in body.model_fields_set:
        change["deadline"] = body.deadline
    with transaction.atomic():
        actions.edit(member_of(request), ticket, **cast(actions.Change, change))
        if body.state:
            actions.move(member_of(request), ticket, State(body.state))
    return ticket


@router.post("/tickets/{ticket_id}/resolve", response={200: TicketAttempt, 202: TicketAttempt})
def resolve(request: HttpRequest, ticket_id: UUID, body: schemas.TicketResolution | None = None) -> Status[Attempt]:
    """Replay its cases. 409 while they fail; 202 while a job (`job_id`) or an annotator has yet to say."""
    attempt = actions.resolve(member_of(request), find(ticket_id), body.override_reason if body else "")
    return Status(202 if attempt.outcome in (Attempt.Outcome.RUNNING, Attempt.Outcome.JUDGING) else 200, attempt)


@router.post("/tickets/{ticket_id}/accept", response=TicketItem)
def accept(request: HttpRequest, ticket_id: UUID) -> Ticket:
    actions.accept(member_of(request), ticket := find(ticket_id))
    return ticket


@router.post("/tickets/{ticket_id}/defer", response=TicketItem)
def defer(request: HttpRequest, ticket_id: UUID, body: schemas.TicketDeferral | None = None) -> Ticket:
    body = body or schemas.TicketDeferral()
    actions.defer(member_of(request), ticket := find(ticket_id), body.until, body.reason)
    return ticket


@router.post("/tickets/{ticket_id}/decline", response=TicketItem)
def decline(request: HttpRequest, ticket_id: UUID, body: TicketReason) -> Ticket:
    actions.decline(member_of(request), ticket := find(ticket_id), body.reason)
    return ticket


@router.post("/tickets/{ticket_id}/cancel", response=TicketItem)
def cancel(request: HttpRequest, ticket_id: UUID, body: TicketReason) -> Ticket:
    actions.cancel(member_of(request), ticket := find(ticket_id), body.reason)
    return ticket


@router.post("/tickets/{ticket_id}/reopen", response=TicketItem)
def reopen(request: HttpRequest, ticket_id: UUID, body: TicketReason | None = None) -> Ticket:
    actions.reopen(member_of(request), ticket := find(ticket_id), body.reason if body else "")
    return ticket


@router.post("/tickets/{ticket_id}/merge", response=TicketItem)
def merge(request: HttpRequest, ticket_id: UUID, body: schemas.TicketMerger) -> Ticket:
    """Gives the ticket that goes on."""
    actions.merge(member_of(request), find(ticket_id), find(body.into_id))
    return find(body.into_id)


@router.get("/tickets/{ticket_id}/cases", response=list[schemas.TicketCase])
@paged
def list_cases(request: HttpRequest, ticket_id: UUID) -> QuerySet[Link]:
    return find(ticket_id).links.select_related("case").order_by("created_at", "id")


@router.post("/tickets/{ticket_id}/cases", response=schemas.TicketCase)
def link(request: HttpRequest, ticket_id: UUID, body: schemas.NewTicketCase) -> Link:
    return actions.link(member_of(request), find(ticket_id), get_object_or_404(Case, id=body.case_id))


@router.delete("/tickets/{ticket_id}/cases/{case_id}", response={204: None})
def unlink(request: HttpRequest, ticket_id: UUID, case_id: UUID) -> Status[None]:
    actions.unlink(member_of(request), find(ticket_id), get_object_or_404(Case, id=case_id))
    return Status(204, None)


@router.get("/tickets/{ticket_id}/comments", response=list[schemas.TicketComment])
@paged
def list_comments(request: HttpRequest, ticket_id: UUID) -> QuerySet[Comment]:
    return find(ticket_id).comments.all()


@router.post("/tickets/{ticket_id}/comments", response=schemas.TicketComment)
def comment(request: HttpRequest, ticket_id: UUID, body: schemas.NewTicketComment) -> Comment:
    return actions.comment(member_of(request), find(ticket_id), body.text)


@router.get("/tickets/{ticket_id}/history", response=list[schemas.TicketEvent])
@paged
def list_history(request: HttpRequest, ticket_id: UUID) -> QuerySet[Event]:
    return find(ticket_id).history.all()


@router.get("/tickets/{ticket_id}/attempts", response=list[TicketAttempt])
@paged
def list_attempts(request: HttpRequest, ticket_id: UUID) -> QuerySet[Attempt]:
    return find(ticket_id).attempts.prefetch_related("replays")
