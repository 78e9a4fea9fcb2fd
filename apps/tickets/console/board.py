"""The tickets being worked on, a column for each state."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.lists import search
from apps.tickets import actions
from apps.tickets.console.deeds import try_resolving
from apps.tickets.console.filters import SEARCHED, BoardFilter, searchable
from apps.tickets.models import State, Ticket

CARDS = 50
RECENT = timedelta(days=7)
# Each column, and where its cards go back and on to.
MOVES: dict[State, tuple[State | None, State | None]] = {
    State.OPEN: (None, State.IN_PROGRESS),
    State.IN_PROGRESS: (State.OPEN, State.RESOLVED),
    State.JUDGING: (State.IN_PROGRESS, None),
    State.RESOLVED: (State.OPEN, None),
}


@dataclass(frozen=True)
class Lane:
    state: State
    back: State | None
    on: State | None
    tickets: list[Ticket]
    count: int


def lane(tickets: QuerySet[Ticket], state: State) -> Lane:
    found = tickets.filter(state=state).order_by("-priority", "deadline", "number")
    if state == State.RESOLVED:
        found = found.filter(closed_at__gte=timezone.now() - RECENT).order_by("-closed_at")
    shown = list(found[:CARDS])
    return Lane(state, *MOVES[state], shown, found.count() if len(shown) == CARDS else len(shown))


def draw(request: HttpRequest, asked: QueryDict) -> HttpResponse:
    filters = BoardFilter(asked, searchable(), request=request)
    tickets = search(filters.qs, SEARCHED, asked.get("q", ""))
    context = {
        "lanes": [lane(tickets, state) for state in MOVES],
        "filters": filters.form,
        "has_any": Ticket.objects.exists(),
    }
    is_fragment = request.headers.get("HX-Target") == "board"
    response = render(request, "tickets/lanes.html" if is_fragment else "tickets/board.html", context)
    patch_vary_headers(response, ["HX-Target"])
    return response


@allow(Role.OPERATOR)
def board(request: HttpRequest) -> HttpResponse:
    return draw(request, request.GET)


@allow(Role.OPERATOR)
@require_POST
def move(request: HttpRequest, ticket_id: UUID) -> HttpResponse:
    """A card that is not resolved at once opens its page, which says why."""
    member, ticket, to = member_of(request), get_object_or_404(Ticket, id=ticket_id), request.POST.get("to")
    if to == State.RESOLVED:
        if not try_resolving(member, ticket):
            return HttpResponseClientRedirect(ticket.get_absolute_url())
    elif to in (State.OPEN, State.IN_PROGRESS):
        if ticket.state == State.RESOLVED:
            actions.reopen(member, ticket)
        actions.move(member, ticket, State(to))
    else:
        raise Problem(_("A ticket goes to an annotator by itself, when its replay needs one."))
    return draw(request, request.POST)
