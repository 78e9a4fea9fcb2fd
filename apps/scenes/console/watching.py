"""A scene's first tab, its patrol, and its renders over time."""

from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.jobs.models import UNFINISHED
from apps.scenes.console.lookup import scene_with
from apps.scenes.console.previews import Preview
from apps.scenes.models import Recorded
from apps.scenes.patrol import actions as patrols
from apps.scenes.patrol.models import Alarm, Watch
from apps.scenes.program import Program
from apps.scenes.statistics import by_version
from apps.scenes.timeline import timeline_of
from apps.scenes.writing import actions as writing
from apps.tools.statistics import PERIODS, Period
from apps.tools.views.calls import charts
from apps.traces.values import duration


@allow(Role.OPERATOR)
@require_safe
def overview(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    # Asked before the versions are read, so that a job which ends at any later moment makes the page load again.
    is_writing = writing.jobs_of(scene_with(scene_id)).filter(state__in=UNFINISHED).exists()
    scene = scene_with(scene_id)
    version, example = scene.release.stable or scene.release.latest, scene.examples.first()
    context = {
        "scene": scene,
        "version": version,
        "is_writing": is_writing,
        "preview": Preview.of(Program.model_validate(version.content), example.input) if version and example else None,
        "alarm": patrols.open_alarm(scene),
        "past_alarms": Alarm.objects.filter(scene=scene).exclude(cleared_at=None).order_by("-cleared_at")[:5],
        "watch": Watch.objects.filter(scene=scene).first(),
    }
    return render(request, "scenes/overview.html", context)


@allow(Role.OPERATOR)
@require_POST
def patrol(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    if not patrols.patrol(scene := scene_with(scene_id), stale=timedelta()):
        messages.success(request, _("The patrol found no trouble."))
    return redirect(scene)


@allow(Role.OPERATOR)
@require_safe
def renders(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    period: Period = next((each for each in PERIODS if each == request.GET.get("period")), "24h")
    figures, span = timeline_of(scene, period), PERIODS[period]
    context = {
        "scene": scene,
        "period": period,
        "periods": PERIODS,
        "figures": figures,
        "failure_rate": f"{figures.failures / figures.calls:.1%}" if figures.calls else "",
        "median": None if figures.median_ms is None else duration(figures.median_ms),
        "p95": None if figures.p95_ms is None else duration(figures.p95_ms),
        "charts": charts(figures, span, _("Renders and failures (UTC)"), _("Renders")),
        "tallies": by_version(scene, span.count if span.unit == "day" else 1),
    }
    return render(request, "scenes/renders.html", context)


@allow(Role.OPERATOR)
@require_POST
def repair(request: HttpRequest, scene_id: UUID, recorded_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    writing.repair(member_of(request), scene, get_object_or_404(Recorded, scene=scene, id=recorded_id).input)
    return redirect(scene)
