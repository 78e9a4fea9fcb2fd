"""A story's runs over time."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Trunc
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, computed_field

from apps.cards.blocks import Card, Chart, Series
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.tools.statistics import PERIODS, Period
from apps.traces.models import Rating
from apps.traces.statistics import Median, Percentile95

ANSWERED = Q(outcome=Outcome.ANSWERED)
BROKEN = Q(outcome__in=[Outcome.HANDED_OVER, Outcome.FAILED], is_excused=False)


class RunFigures(BaseModel):
    runs: int = 0
    answered: int = 0
    failures: int = Field(0, description="Failed or handed over, for no reason of the asker's own.")
    rated_down: int = 0
    median_ms: float | None = Field(None, description="The times are those of the runs that answered.")
    p95_ms: float | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def success_rate(self) -> float | None:
        """A run that asked for a slot, or waits for a confirmation, counts neither way."""
        ended = self.answered + self.failures
        return self.answered / ended if ended else None


class RunBucket(RunFigures):
    start: datetime


class RunStatistics(RunFigures):
    buckets: list[RunBucket]


def runs_of(story: StoredStory) -> QuerySet[StoryRun]:
    return StoryRun.objects.filter(story=story)


def statistics_of(story: StoredStory, period: Period) -> RunStatistics:
    span = PERIODS[period]
    starts = span.starts()
    runs = runs_of(story).filter(created_at__gte=starts[0])
    figures: dict[str, Any] = {
        "runs": Count("id"),
        "answered": Count("id", filter=ANSWERED),
        "failures": Count("id", filter=BROKEN),
        "rated_down": Count("id", filter=Q(trace__rating=Rating.DOWN)),
        "median_ms": Median("duration_ms", filter=ANSWERED),
        "p95_ms": Percentile95("duration_ms", filter=ANSWERED),
    }
    rows = runs.values(start=Trunc("created_at", span.unit, tzinfo=UTC)).annotate(**figures)
    found = {row["start"]: RunBucket.model_validate(row) for row in rows}
    buckets = [found.get(start) or RunBucket(start=start) for start in starts]
    return RunStatistics(**runs.aggregate(**figures), buckets=buckets)


def charts_of(figures: RunStatistics, period: Period) -> list[Card]:
    pattern = "%H:%M" if PERIODS[period].unit == "hour" else "%m-%d"
    labels = [each.start.strftime(pattern) for each in figures.buckets]

    def series(key: str, label: str, **options: Any) -> Series:
        return Series(label=label, values=[getattr(each, key) for each in figures.buckets], **options)

    traffic = [
        series("runs", _("Times run"), format="count", kind="bar"),
        series("success_rate", _("Success rate"), format="percent", axis="right"),
    ]
    latency = [series("median_ms", _("Median")), series("p95_ms", _("95th percentile"))]
    charts = [
        Chart(title=title, kind="line", labels=labels, label_format="date", series=drawn)
        for title, drawn in ((_("Runs and success rate (UTC)"), traffic), (_("Latency in ms (UTC)"), latency))
    ]
    return [Card(language=get_language(), blocks=[chart]) for chart in charts]
