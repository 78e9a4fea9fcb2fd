"""A tool's history, and the steps of its life."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.refusals import came_from
from apps.releases.forms import plan_from, published
from apps.releases.history import history_of
from apps.tools import actions
from apps.tools.usage import uses_of
from apps.tools.views.lookup import release_of, tool_with


@allow(Role.OPERATOR)
@require_safe
def versions(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    release = release_of(tool := tool_with(tool_id))
    return render(request, "tools/versions.html", {"tool": tool, **history_of(release, request.GET)})


@allow(Role.OPERATOR)
@require_POST
def publish(request: HttpRequest, tool_id: UUID, number: int) -> HttpResponse:
    tool, plan = tool_with(tool_id), plan_from(request.POST)
    version = actions.publish_tool(member_of(request), tool, number, plan)
    messages.success(request, published(version.number, plan.first))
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
