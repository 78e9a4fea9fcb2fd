from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow
from apps.accounts.models import Role
from apps.core.lists import Column, Listing, render_list
from apps.tools.inputs import as_text
from apps.tools.statistics import OUTCOMES, PERIODS, Period, Span, Statistics, calls_of, statistics_of
from apps.tools.views.lookup import tool_with
from apps.traces.values import duration


class CallFilter(FilterSet):  # type: ignore[misc]
    status = ChoiceFilter(label=_("Outcome"), choices=list(OUTCOMES.items()), empty_label=_("All"))


CALLS = Listing(
    title=_("Calls"),
    columns=[
        Column(_("Time"), "created_at", sort="created_at", link=lambda step: step.trace.get_absolute_url()),
        Column(_("Outcome"), template="tools/call_outcome.html"),
        Column(_("Arguments"), lambda step: Truncator(as_text(step.input)).chars(80), minor=True),
        Column(_("Member"), "trace.member", minor=True),
        Column(_("Duration"), lambda step: duration(step.duration_ms), sort="duration_ms", numeric=True),
    ],
    empty=_("It has not been called in this period. Try it on its overview, or ask for it in the chat."),
    filters=CallFilter,
)


@allow(Role.OPERATOR)
@require_safe
def calls(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    tool = tool_with(tool_id)
    period: Period = next((each for each in PERIODS if each == request.GET.get("period")), "24h")
    figures = statistics_of(tool, period)
    context = {
        "tool": tool,
        "period": period,
        "periods": PERIODS,
        "outcomes": OUTCOMES,
        "figures": figures,
        "failure_rate": f"{figures.failures / figures.calls:.1%}" if figures.calls else "",
        "median": None if figures.median_ms is None else duration(figures.median_ms),
        "p95": None if figures.p95_ms is None else duration(figures.p95_ms),
        "charts": charts(figures, PERIODS[period], _("Calls and failures (UTC)"), _("Calls")),
    }
    rows = calls_of(tool, period).select_related("trace__member").defer("output", "trace__answer")
    return render_list(request, CALLS, rows, "tools/calls.html", context)


def charts(figures: Statistics, span: Span, heading: object, counted: object) -> list[dict[str, Any]]:
    """Two cards, as their JSON."""
    labels = [f"{each.start:%H:%M}" if span.unit == "hour" else f"{each.start:%m-%d}" for each in figures.buckets]

    def card(title: object, kind: str, number_format: str, **series: object) -> dict[str, Any]:
        drawn = [
            {"label": str(label), "format": number_format, "values": [getattr(each, key) for each in figures.buckets]}
            for key, label in series.items()
        ]
        chart = {"title": str(title), "kind": kind, "labels": labels, "label_format": "date", "series": drawn}
        return {"language": get_language(), "blocks": [{"type": "chart", **chart}]}

    return [
        card(heading, "bar", "count", calls=counted, failures=_("Failures")),
        card(_("Latency in ms (UTC)"), "line", "number", median_ms=_("Median"), p95_ms=_("95th percentile")),
    ]
