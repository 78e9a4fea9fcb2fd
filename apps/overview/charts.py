"""The overview draws one of these at a time."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.cards.blocks import Card, Chart, Format, Series
from apps.overview.figures import Figures, share
from apps.traces.models import Route


class Plot(NamedTuple):
    label: StrOrPromise
    kind: Literal["line", "bar"]
    series: Callable[[Figures], list[Series]]


def series(label: StrOrPromise, days: Iterable[object], name: str, written: Format = "count", **how: Any) -> Series:
    return Series(label=str(label), values=[getattr(day, name) for day in days], format=written, **how)


def questions(figures: Figures) -> list[Series]:
    return [
        series(_("Questions"), figures.days, "turns"),
        series(_("Answer rate"), figures.days, "answer_rate", "percent", axis="right", kind="line"),
    ]


def ratings(figures: Figures) -> list[Series]:
    return [series(_("Helpful"), figures.days, "rated_up"), series(_("Not helpful"), figures.days, "rated_down")]


def latency(figures: Figures) -> list[Series]:
    return [
        series(_("Median (ms)"), figures.days, "median_ms", "number"),
        series(_("95th percentile (ms)"), figures.days, "p95_ms", "number"),
    ]


def cost(figures: Figures) -> list[Series]:
    return [
        series(_("Model cost"), figures.days, "cost", "number"),
        series(_("Tokens"), figures.days, "tokens", axis="right", kind="line"),
    ]


def routes(figures: Figures) -> list[Series]:
    return [
        Series(label=str(each.label), format="percent", values=[share(d.routes[each], d.turns) for d in figures.days])
        for each in Route
    ]


def queue(figures: Figures) -> list[Series]:
    return [series(_("Waiting for a label"), figures.work.days, "queue")]


def deadlines(figures: Figures) -> list[Series]:
    days = figures.work.days
    return [series(_("Resolved in time"), days, "in_time"), series(_("Resolved late"), days, "late")]


PLOTS = {
    "questions": Plot(_("Questions"), "bar", questions),
    "ratings": Plot(_("Ratings"), "bar", ratings),
    "latency": Plot(_("Latency"), "line", latency),
    "cost": Plot(_("Model cost"), "bar", cost),
    "routes": Plot(_("Route shares"), "line", routes),
    "queue": Plot(_("Queue length"), "bar", queue),
    "deadlines": Plot(_("Deadlines met"), "bar", deadlines),
}


def card_of(plot: Plot, figures: Figures) -> Card:
    chart = Chart(
        title=_("%(figure)s, by day (UTC)") % {"figure": plot.label},
        kind=plot.kind,
        labels=[f"{day.day:%m-%d}" for day in figures.days],
        label_format="date",
        series=plot.series(figures),
    )
    return Card(language=get_language(), blocks=[chart])
