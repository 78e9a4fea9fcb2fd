"""A tool's history, and the steps of its life."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.refusals import came_from
from apps.releases.actions import previous
from apps.releases.comparison import compare
from apps.tools import actions
from apps.tools.usage import uses_of
from apps.tools.views.lookup import release_of, tool_with, version_numbered

PER_PAGE = 20


@allow(Role.OPERATOR)
@require_safe
def versions(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    """Unless two are chosen, it compares a draft with the version in force, or the latest with the one before."""
    release = release_of(tool := tool_with(tool_id))
    history = release.versions.order_by("-number")
    new = version_numbered(tool, request.GET.get("new")) or release.latest
    assert new
    usual = release.stable if new == release.draft else None
    old = version_numbered(tool, request.GET.get("old")) or usual or history.filter(number__lt=new.number).first()
    context = {
        "tool": tool,
        "page": Paginator(history.select_related("author").defer("content"), PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "numbers": list(history.values_list("number", flat=True)),
        "earlier": previous(release)[-1:],
        "old": old or new,
        "new": new,
        "stretches": compare((old or new).content, new.content),
    }
    return render(request, "tools/versions.html", context)


@allow(Role.OPERATOR)
@require_POST
def publish(request: HttpRequest, tool_id: UUID, number: int) -> HttpResponse:
    version = actions.publish_tool(member_of(request), tool := tool_with(tool_id), number)
    messages.success(request, _("Version %(number)d is published.") % {"number": version.number})
    return redirect(came_from(request) or tool)


@allow(Role.OPERATOR)
@require_POST
def roll_back(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    version = actions.roll_back(member_of(request), tool_with(tool_id))
    messages.success(request, _("Version %(number)d is published.") % {"number": version.number})
    return redirect("tools:versions", tool_id)


@allow(Role.OPERATOR)
def take_offline(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    release_of(tool := tool_with(tool_id))
    if request.method != "POST":
        return render(request, "tools/removal.html", {"tool": tool, "uses": uses_of(tool)})
    actions.take_offline(member_of(request), tool, "force" in request.POST)
    messages.success(request, _("%(name)s is offline.") % {"name": tool.name})
    return redirect(tool)


@allow(Role.OPERATOR)
def delete(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    release_of(tool := tool_with(tool_id))
    if request.method != "POST":
        return render(request, "tools/removal.html", {"tool": tool, "uses": uses_of(tool), "deletes": True})
    actions.delete_tool(member_of(request), tool, "force" in request.POST)
    messages.success(request, _("%(name)s was deleted.") % {"name": tool.name})
    return redirect("tools:list")
