from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.tickets import actions
from apps.tickets.console.filters import SEARCHED, TicketFilter, searchable
from apps.tickets.models import Priority, Rules, State, Ticket
from apps.tickets.rules import weekly

REVIEW_PAGE = 30


def prioritise(priority: Priority, label: StrOrPromise) -> Bulk:
    return Bulk(priority.name, label, lambda request, row: actions.edit(member_of(request), row, priority=priority))


TICKETS = Listing(
    title=_("Tickets"),
    columns=[
        Column(_("Ticket"), sort="number", template="tickets/cells/title.html"),
        Column(_("State"), sort="state", template="tickets/cells/state.html"),
        Column(_("Priority"), sort="priority", template="tickets/cells/priority.html", minor=True),
        Column(_("Owner"), "owner", sort="owner__username", minor=True),
        Column(_("Askers"), "asker_count", sort="asker_count", numeric=True, minor=True),
        Column(_("Deadline"), sort="deadline", template="tickets/cells/deadline.html", minor=True),
    ],
    empty=_("A ticket opens by itself when an answer is labelled bad. You can also open one by hand."),
    search=SEARCHED,
    filters=TicketFilter,
    order="-number",
    bulk=[
        Bulk(
            "take",
            _("Assign to me"),
            lambda request, row: actions.edit(member_of(request), row, owner=member_of(request)),
        ),
        Bulk("start", _("Start work"), lambda request, row: actions.move(member_of(request), row, State.IN_PROGRESS)),
        prioritise(Priority.URGENT, _("Make urgent")),
        prioritise(Priority.LOW, _("Make low priority")),
        Bulk("accept", _("Accept requests"), lambda request, row: actions.accept(member_of(request), row)),
        Bulk("defer", _("Defer requests"), lambda request, row: actions.defer(member_of(request), row)),
    ],
)


@allow(Role.OPERATOR)
def tickets(request: HttpRequest) -> HttpResponse:
    return render_list(request, TICKETS, searchable(), "tickets/list.html")


@allow(Role.OPERATOR)
def review(request: HttpRequest) -> HttpResponse:
    rules = Rules.of(member_of(request).organisation_id)
    context = {
        "page": Paginator(Ticket.ranked_requests(), REVIEW_PAGE).get_page(request.GET.get("page")),
        "deferred": Ticket.counted().filter(state=State.DEFERRED).order_by("-asker_count", "number")[:REVIEW_PAGE],
        "next_review": weekly(rules).next_after(timezone.now(), None),
    }
    return render(request, "tickets/review.html", context)
