"""What a scene's live renders came to."""

from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django_scopes import scopes_disabled
from pydantic import BaseModel

from apps.scenes.models import Recorded, Render, Scene
from apps.traces.statistics import Median, Percentile95

RENDERS_KEPT, GOOD_INPUTS_KEPT = timedelta(days=30), timedelta(days=90)
SWEPT_AT_ONCE = 50_000


class Tally(BaseModel):
    version: int
    renders: int
    failures: int
    lacking_fields: int
    # Times that it served for a canary which had failed.
    stood_in: int
    median_ms: float
    p95_ms: float


def by_version(scene: Scene, days: int = 7) -> list[Tally]:
    """The latest version first."""
    rows = scene.renders.filter(created_at__gte=timezone.now() - timedelta(days)).values("version")
    counted = rows.order_by("-version").annotate(
        renders=Count("id"),
        failures=Count("id", filter=~Q(cause="")),
        lacking_fields=Count("id", filter=Q(lacks_fields=True)),
        standing_in=Count("id", filter=Q(stood_in=True)),
        median_ms=Median("ms"),
        p95_ms=Percentile95("ms"),
    )
    return [Tally.model_validate({**each, "stood_in": each["standing_in"]}) for each in counted]


def sweep() -> None:
    """Inputs that failed stay as long as their scene."""
    now = timezone.now()
    with scopes_disabled():
        old = Render.objects.filter(created_at__lt=now - RENDERS_KEPT).values("id")[:SWEPT_AT_ONCE]
        Render.objects.filter(id__in=old).delete()
        Recorded.objects.filter(cause="", seen_at__lt=now - GOOD_INPUTS_KEPT).delete()
