"""A scene's renders, failures and latency over time."""

from datetime import UTC

from django.db.models import Count, Q
from django.db.models.functions import Trunc

from apps.scenes.models import Render, Scene
from apps.tools.statistics import PERIODS, Bucket, Period, Statistics
from apps.traces.statistics import Median, Percentile95


def timeline_of(scene: Scene, period: Period) -> Statistics:
    """A render counts as a call. When the stable version stands in for a canary, that is not another."""
    span = PERIODS[period]
    renders = Render.objects.filter(scene=scene, created_at__gte=span.starts()[0], stood_in=False)
    figures = {
        "calls": Count("id"),
        "failures": Count("id", filter=~Q(cause="")),
        "median_ms": Median("ms"),
        "p95_ms": Percentile95("ms"),
    }
    rows = renders.values(start=Trunc("created_at", span.unit, tzinfo=UTC)).annotate(**figures)
    found = {row["start"]: Bucket.model_validate(row) for row in rows}
    buckets = [found.get(start) or Bucket(start=start) for start in span.starts()]
    return Statistics(**renders.aggregate(**figures), buckets=buckets)
