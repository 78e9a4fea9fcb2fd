"""The gate's report, the operator's approval, and the way back."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.releases.forms import plan_from, published
from apps.releases.history import history_of, numbered
from apps.releases.plans import ALL, AT_ONCE
from apps.scenes import gate, releasing
from apps.scenes.console.lookup import scene_with

SHOWN = 60


@allow(Role.OPERATOR)
@require_safe
def release(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    version = numbered(scene.release, request.GET.get("version")) or scene.release.latest
    context: dict[str, object] = {
        "scene": scene,
        "release": scene.release,
        "version": version,
        "numbers": scene.release.versions.order_by("-number").values_list("number", flat=True),
    }
    if version and version not in (scene.release.stable, scene.release.canary):
        report = gate.examine(scene, version)
        trials = sorted(report.trials, key=lambda each: (not each.fault, not each.diff))[:SHOWN]
        context |= {"report": report, "trials": [(gate.label_of(each.source), each) for each in trials]}
    return render(request, "scenes/release.html", context)


@allow(Role.OPERATOR)
@require_POST
def approve(request: HttpRequest, scene_id: UUID, number: int) -> HttpResponse:
    """The gate runs again, since inputs may have been recorded after its report was read."""
    plan = AT_ONCE if "at_once" in request.POST else plan_from(request.POST)
    releasing.release(member_of(request), scene_with(scene_id), number, plan)
    messages.success(request, published(number, plan.first))
    return redirect("scenes:release", scene_id)


@allow(Role.OPERATOR)
@require_safe
def versions(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    history = history_of(scene.release, request.GET) if scene.release.latest else {}
    return render(request, "scenes/versions.html", {"scene": scene, **history})


@allow(Role.OPERATOR)
@require_POST
def restore(request: HttpRequest, scene_id: UUID, number: int) -> HttpResponse:
    releasing.restore(member_of(request), scene_with(scene_id), number)
    messages.success(request, published(number, ALL))
    return redirect("scenes:versions", scene_id)


@allow(Role.OPERATOR)
@require_POST
def roll_back(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    version = releasing.roll_back(member_of(request), scene_with(scene_id))
    messages.success(request, published(version.number, ALL))
    return redirect("scenes:versions", scene_id)


@allow(Role.OPERATOR)
@require_POST
def take_offline(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    releasing.take_offline(member_of(request), scene := scene_with(scene_id))
    messages.success(request, _("%(name)s is offline.") % {"name": scene.name})
    return redirect(scene)
