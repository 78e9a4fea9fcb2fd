"""How the assistant is doing, for the operators' overview."""

from datetime import timedelta

from django.db.models import Aggregate, Count, Q, QuerySet
from django.utils import timezone

from apps.traces.models import Origin, Status, Trace
from apps.traces.values import duration


class Median(Aggregate):
    template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"


def last_week() -> QuerySet[Trace]:
    return Trace.objects.filter(origin=Origin.TURN, created_at__gte=timezone.now() - timedelta(days=7))


def finished() -> QuerySet[Trace]:
    """A turn that its asker stopped says nothing of whether, or how soon, it would have been answered."""
    return last_week().exclude(status=Status.STOPPED)


def turns() -> int:
    return last_week().count()


def answer_rate() -> str | None:
    counts = finished().aggregate(all=Count("*"), answered=Count("status", filter=Q(status=Status.SUCCESS)))
    return f"{counts['answered'] / counts['all']:.1%}" if counts["all"] else None


def median_time() -> str | None:
    median = finished().aggregate(median=Median("duration_ms"))["median"]
    return None if median is None else duration(median)


def unanswered() -> QuerySet[Trace]:
    return last_week().filter(status__in=[Status.UNSUPPORTED, Status.FAILED]).order_by("-created_at")[:8]
