from uuid import UUID

from django.forms import DateInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, DateFilter, FilterSet, ModelChoiceFilter
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow
from apps.accounts.models import Member, Role
from apps.core.lists import Column, Listing, render_list
from apps.core.refusals import from_htmx
from apps.traces.models import Origin, Rating, Route, Status, Trace
from apps.traces.waterfall import duration, waterfall

SEARCHED = ["input", "answer", "context__conversation_id"]


class TraceFilter(FilterSet):  # type: ignore[misc]
    status = ChoiceFilter(label=_("Outcome"), choices=Status.choices, empty_label=_("All"))
    rating = ChoiceFilter(label=_("Rating"), choices=Rating.choices, empty_label=_("All"))
    route = ChoiceFilter(label=_("Route"), choices=Route.choices, empty_label=_("All"))
    origin = ChoiceFilter(label=_("Started by"), choices=Origin.choices, empty_label=_("All"))
    member = ModelChoiceFilter(
        label=_("Member"), queryset=lambda request: Member.objects.order_by("username"), empty_label=_("All")
    )
    since = DateFilter("created_at", "date__gte", label=_("From (UTC)"), widget=DateInput({"type": "date"}))
    until = DateFilter("created_at", "date__lte", label=_("To (UTC)"), widget=DateInput({"type": "date"}))


TRACES = Listing(
    title=_("Traces"),
    columns=[
        Column(_("Question"), lambda trace: Truncator(trace.input).chars(90), link=Trace.get_absolute_url),
        Column(_("Outcome"), sort="status", template="traces/outcome.html"),
        Column(_("Route"), "get_route_display", sort="route", minor=True),
        Column(_("Member"), "member", sort="member__username", minor=True),
        Column(_("Duration"), lambda trace: duration(trace.duration_ms), sort="duration_ms", numeric=True),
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
    return render_list(request, TRACES, Trace.objects.select_related("member").defer("answer"))


def with_id(text: str) -> Trace | None:
    try:
        return Trace.objects.filter(id=UUID(text.strip())).first()
    except ValueError:
        return None


@allow(Role.OPERATOR)
def detail(request: HttpRequest, trace_id: UUID) -> HttpResponse:
    trace = get_object_or_404(Trace.objects.select_related("member"), id=trace_id)
    context = {"trace": trace, "duration": duration(trace.duration_ms), "bars": waterfall(trace)}
    return render(request, "traces/detail.html", context)
