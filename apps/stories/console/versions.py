"""A story's history, and the steps of its life."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.refusals import came_from
from apps.releases.forms import plan_fields, plan_from, published
from apps.releases.history import history_of
from apps.stories import actions
from apps.stories.console.lookup import story_with, version_of
from apps.stories.upkeep.reviewing import needs_review


@allow(Role.OPERATOR)
@require_safe
def versions(request: HttpRequest, story_id: UUID) -> HttpResponse:
    story = story_with(id=story_id)
    return render(request, "stories/versions.html", {"story": story, **history_of(story.release, request.GET)})


@allow(Role.OPERATOR)
@require_POST
def publish(request: HttpRequest, story_id: UUID, number: int) -> HttpResponse:
    story, plan = story_with(id=story_id), plan_from(request.POST)
    if needs_review(story, version := version_of(story, number)):
        return redirect(reverse("upkeep:review", args=[story_id, number], query=plan_fields(request.POST)))
    actions.publish_story(member_of(request), story, number, plan)
    messages.success(request, published(version.number, plan.first))
    return redirect(came_from(request) or story)


@allow(Role.OPERATOR)
@require_POST
def roll_back(request: HttpRequest, story_id: UUID) -> HttpResponse:
    version = actions.roll_back(member_of(request), story_with(id=story_id))
    messages.success(request, _("Version %(number)d is published.") % {"number": version.number})
    return redirect("stories:versions", story_id)


@allow(Role.OPERATOR)
@require_POST
def take_offline(request: HttpRequest, story_id: UUID) -> HttpResponse:
    actions.take_offline(member_of(request), story := story_with(id=story_id))
    messages.success(request, _("%(name)s is offline.") % {"name": story.name})
    return redirect(story)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, story_id: UUID) -> HttpResponse:
    actions.delete_story(member_of(request), story := story_with(id=story_id))
    messages.success(request, _("%(name)s was deleted.") % {"name": story.name})
    return redirect("stories:list")
