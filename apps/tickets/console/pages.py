"""One ticket, and a new one."""

from operator import attrgetter
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.punctuation import colon
from apps.evaluation.cases.models import Case
from apps.tickets import actions
from apps.tickets.console.deeds import DEEDS
from apps.tickets.console.evidence import evidence_of, links_of
from apps.tickets.console.forms import ID, NewTicketForm
from apps.tickets.ledger import title_of
from apps.tickets.models import UNFINISHED, WORKED_ON, Attempt, Replay, Rules, Ticket

CASES_PAGE = 10
HISTORY = 200
OFFERED = 200


@allow(Role.OPERATOR)
def detail(request: HttpRequest, ticket_id: UUID) -> HttpResponse:
    ticket = get_object_or_404(Ticket, id=ticket_id)
    if request.method != "POST":
        return draw(request, ticket_id, {})
    name = request.POST.get("do", "")
    if not (deed := DEEDS.get(name)):
        raise Problem(_("A ticket has no such action."))
    form = deed.form(request.POST, auto_id=f"{name}_%s")
    if form.is_valid():
        with errors_on(form):
            deed.run(member_of(request), ticket, **arguments_of(name, form, request))
            if "review" not in request.POST:
                return redirect(ticket.merged_into or ticket)
            messages.success(request, colon(f"#{ticket.number}", ticket.get_state_display()))
            return redirect("tickets:review")
    return draw(request, ticket_id, {name: form})


def arguments_of(name: str, form: Form, request: HttpRequest) -> dict[str, Any]:
    """Of the properties, only those changed on the page, which leaves a colleague's changes to the others."""
    if name != "properties":
        return form.cleaned_data
    return {key: value for key, value in form.cleaned_data.items() if form[key].data != request.POST.get(f"was_{key}")}


def draw(request: HttpRequest, ticket_id: UUID, refused: dict[str, Form]) -> HttpResponse:
    ticket = Ticket.counted().get(id=ticket_id)
    zone = Rules.of(ticket.organisation_id).time_zone
    initial = {name: getattr(ticket, name) for name in ("title", "description", "priority", "kind")}
    initial["owner"] = ticket.owner_id or ""
    initial["deadline"] = ticket.deadline and ticket.deadline.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    page = Paginator(links_of(ticket), CASES_PAGE).get_page(request.GET.get("page"))
    events = ticket.history.select_related("actor").order_by("-created_at")[:HISTORY]
    others = Ticket.objects.filter(state__in=UNFINISHED).exclude(id=ticket.id).order_by("-updated_at")
    context = {
        "forms": {name: deed.form(initial=initial, auto_id=f"{name}_%s") for name, deed in DEEDS.items()} | refused,
        "refusals": [error for form in refused.values() for errors in form.errors.values() for error in errors],
        "was": {name: str(initial[name]) for name in ("owner", "priority", "kind")},
        "zone": zone,
        "page": page,
        "evidence": evidence_of(ticket, page),
        "activity": sorted([*events, *ticket.comments.select_related("author")], key=attrgetter("created_at")),
        "others": others.only("number", "title")[:OFFERED],
    }
    return render(request, "tickets/detail.html", context | standing_of(ticket))


def standing_of(ticket: Ticket) -> dict[str, Any]:
    attempt = ticket.attempts.select_related("job").first()
    failed = attempt.replays.filter(outcome=Replay.Outcome.FAILED).count() if attempt else 0
    is_worked_on = ticket.state in WORKED_ON
    # An attempt from before a reopening says nothing of the ticket now.
    current = attempt if attempt and is_worked_on and attempt.created_at >= ticket.started_at else None
    if current and current.outcome == Attempt.Outcome.RUNNING and current.job and current.job.finished:
        current = None
    return {"ticket": ticket, "attempt": current, "failed": failed, "is_worked_on": is_worked_on}


@allow(Role.OPERATOR)
def standing(request: HttpRequest, ticket_id: UUID) -> HttpResponse:
    """Polled while an attempt is under way. `shown` is the outcome that the page shows."""
    context = standing_of(get_object_or_404(Ticket, id=ticket_id))
    response = render(request, "tickets/standing.html", context)
    is_same = context["attempt"] and context["attempt"].outcome == request.GET.get("shown")
    return response if is_same else trigger_client_event(response, "ticket:changed")


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    """It takes `?case=`."""
    case = Case.objects.filter(id__in=ID.findall(request.GET.get("case", ""))).first()
    initial = {"case": str(case.id), "title": title_of(case.masked_question)} if case else {}
    form = NewTicketForm(posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            given = dict(form.cleaned_data)
            linked = given.pop("case")
            return redirect(actions.open_ticket(member_of(request), cases=[linked] if linked else [], **given))
    return render(request, "tickets/new.html", {"form": form})
