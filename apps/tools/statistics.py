"""A tool's calls over time: their figures from the tallies, and their list from the steps of traces."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel, Field

from apps.tools.models import Registration
from apps.traces import tallies
from apps.traces.models import Origin, Status, Step

Period = Literal["24h", "7d", "30d"]
OUTCOMES = {
    Status.SUCCESS: _("Succeeded"),
    Status.FAILED: _("Failed"),
    Status.UNSUPPORTED: _("Refused"),
    Status.WAITING: _("Not run: asked to confirm"),
    Status.STOPPED: _("Stopped"),
}


@dataclass(frozen=True)
class Span:
    label: StrOrPromise
    unit: Literal["hour", "day"]
    count: int

    def starts(self) -> list[datetime]:
        """The last is the hour or day that is under way."""
        last = timezone.now().replace(minute=0, second=0, microsecond=0)
        last, step = (last, timedelta(hours=1)) if self.unit == "hour" else (last.replace(hour=0), timedelta(days=1))
        return [last - step * back for back in reversed(range(self.count))]


PERIODS: dict[Period, Span] = {
    "24h": Span(_("24 hours"), "hour", 24),
    "7d": Span(_("7 days"), "day", 7),
    "30d": Span(_("30 days"), "day", 30),
}


class Figures(BaseModel):
    calls: int = Field(0, description="Those that ran, and so succeeded or failed. The times are theirs.")
    failures: int = 0
    refused: int = Field(0, description="Turned away before anything was sent.")
    median_ms: float | None = None
    p95_ms: float | None = None


class Bucket(Figures):
    start: datetime


class Statistics(Figures):
    buckets: list[Bucket]


def calls_of(tool: Registration, period: Period) -> QuerySet[Step]:
    since = PERIODS[period].starts()[0]
    # A deleted tool may have had the name. A built-in tool has been there for longer than its row.
    since = max(since, tool.created_at) if tool.release_id else since
    calls = Step.objects.filter(kind=Step.Kind.TOOL, name=tool.name, created_at__gte=since)
    return calls.filter(trace__origin__in=[Origin.TURN, Origin.CALL])


def figures_of(counts: tallies.Counts) -> dict[str, Any]:
    median, p95 = counts.percentiles(0.5, 0.95)
    return {
        "calls": counts[f"status:{Status.SUCCESS}"] + counts[f"status:{Status.FAILED}"],
        "failures": counts[f"status:{Status.FAILED}"],
        "refused": counts[f"status:{Status.UNSUPPORTED}"],
        "median_ms": median,
        "p95_ms": p95,
    }


def statistics_of(tool: Registration, period: Period) -> Statistics:
    span = PERIODS[period]
    starts = span.starts()
    counted = tallies.read(tallies.of_tool(tool.name), starts, span.unit)
    buckets = [Bucket(start=start, **figures_of(each)) for start, each in zip(starts, counted, strict=True)]
    return Statistics(**figures_of(tallies.total(counted)), buckets=buckets)
