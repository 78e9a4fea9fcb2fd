from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, ModelChoiceFilter
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import ASKERS, allow, member_of
from apps.accounts.models import Member, Role
from apps.core.lists import Column, Listing, render_list
from apps.core.refusals import from_htmx
from apps.core.vast import DayFilter
from apps.traces.disclosure import steps_for
from apps.traces.models import TOKENS, Origin, Rating, Route, Status, Trace
from apps.traces.values import duration, money
from apps.traces.waterfall import waterfall

SEARCHED = ["input", "answer", "context__conversation_id"]


class TraceFilter(FilterSet):  # type: ignore[misc]
    status = ChoiceFilter(label=_("Outcome"), choices=Status.choices, empty_label=_("All"))
    rating = ChoiceFilter(label=_("Rating"), choices=Rating.choices, empty_label=_("All"))
    route = ChoiceFilter(label=_("Route"), choices=Route.choices, empty_label=_("All"))
    origin = ChoiceFilter(label=_("Started by"), choices=Origin.choices, empty_label=_("All but replays"))
    member = ModelChoiceFilter(
        label=_("Member"), queryset=lambda request: Member.objects.order_by("username"), empty_label=_("All")
    )
    since = DayFilter("created_at", "gte", label=_("From (UTC)"))
    until = DayFilter("created_at", "lte", label=_("To (UTC)"))


def cost_of(trace: Trace) -> str:
    return money(trace.cost) if trace.tokens else ""


TRACES = Listing(
    title=_("Traces"),
    columns=[
        Column(_("Question"), lambda trace: Truncator(trace.input).chars(90), link=Trace.get_absolute_url),
        Column(_("Outcome"), sort="status", template="traces/outcome.html"),
        Column(_("Route"), "get_route_display", sort="route", minor=True),
        Column(_("Member"), "member", minor=True),
        Column(_("Duration"), lambda trace: duration(trace.duration_ms), sort="duration_ms", numeric=True),
        Column(_("Tokens"), lambda trace: trace.tokens or None, sort="used", numeric=True, minor=True),
        Column(_("Model cost"), cost_of, sort="cost", numeric=True, minor=True),
        Column(_("Time"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Ask a question in the chat. Every turn leaves a trace of its steps here."),
    search=SEARCHED,
    filters=TraceFilter,
)


@allow(Role.OPERATOR)
def traces(request: HttpRequest) -> HttpResponse:
    if trace := with_id(request.GET.get("q", "")):
        return HttpResponseClientRedirect(trace.get_absolute_url()) if from_htmx(request) else redirect(trace)
    rows = Trace.objects.select_related("member").defer("answer").alias(used=TOKENS)
    if request.GET.get("origin") != Origin.EVALUATION:
        rows = rows.exclude(origin=Origin.EVALUATION)
    return render_list(request, TRACES, of_conversation(rows, request.GET.get("q", "")), "traces/list.html")


def of_conversation(rows: QuerySet[Trace], text: str) -> QuerySet[Trace]:
    """A conversation's whole id has an index, so its turns are found however old they are."""
    try:
        turns = rows.filter(context__conversation_id=str(UUID(text.strip())))
    except ValueError:
        return rows
    return turns if turns.exists() else rows


def with_id(text: str) -> Trace | None:
    try:
        return Trace.objects.filter(id=UUID(text.strip())).first()
    except ValueError:
        return None


@allow(*ASKERS)
def detail(request: HttpRequest, trace_id: UUID) -> HttpResponse:
    viewer = member_of(request)
    trace = get_object_or_404(Trace.visible_to(viewer).select_related("member"), id=trace_id)
    bars = waterfall(trace, steps_for(viewer, trace))
    context = {"trace": trace, "duration": duration(trace.duration_ms), "cost": cost_of(trace), "bars": bars}
    return render(request, "traces/detail.html", context)
