from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.refusals import came_from
from apps.releases.forms import published, whole
from apps.releases.models import Release
from apps.releases.status import status_of
from apps.releases.steering import move_canary, stop_canary


@allow(Role.OPERATOR)
@require_safe
def evidence(request: HttpRequest, release_id: UUID) -> HttpResponse:
    """Polled. When the canary is no longer where the page shows it, the whole page is out of date."""
    release = get_object_or_404(Release, id=release_id)
    if request.GET.get("seen") != f"{release.rollout_id}.{release.percent}":
        return HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "releases/evidence.html", {"release": release, "status": status_of(release)})


@allow(Role.OPERATOR)
@require_POST
def move(request: HttpRequest, release_id: UUID) -> HttpResponse:
    get_object_or_404(Release, id=release_id)
    release = move_canary(member_of(request), release_id, percent := whole(request.POST.get("percent", "")))
    version = release.canary or release.stable
    assert version
    messages.success(request, published(version.number, percent))
    return back(request, release)


@allow(Role.OPERATOR)
@require_POST
def stop(request: HttpRequest, release_id: UUID) -> HttpResponse:
    release = stop_canary(member_of(request), release_id)
    messages.success(request, _("The canary is stopped. %(version)s serves everybody.") % {"version": release.stable})
    return back(request, release)


def back(request: HttpRequest, release: Release) -> HttpResponse:
    return redirect(came_from(request) or release.rollouts.latest("created_at").url)
