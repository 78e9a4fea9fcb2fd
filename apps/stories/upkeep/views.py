from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.releases.comparison import compare
from apps.releases.forms import plan_from, published
from apps.stories import actions
from apps.stories.models import StoredStory
from apps.stories.upkeep.reviewing import review_of
from apps.stories.validation import objections


@allow(Role.OPERATOR)
def review(request: HttpRequest, story_id: UUID, number: int) -> HttpResponse:
    story = get_object_or_404(StoredStory.objects.select_related("release__stable"), id=story_id)
    version, stable = get_object_or_404(story.release.versions, number=number), story.release.stable
    plan = plan_from(request.GET)
    if request.method == "POST":
        actions.publish_story(member_of(request), story, number, plan)
        messages.success(request, published(number, plan.first))
        return redirect(story)
    context = {
        "story": story,
        "version": version,
        "plan": plan,
        "objections": objections(version),
        "review": review_of(story, version),
        "stretches": compare(stable.content, version.content) if stable else None,
    }
    return render(request, "stories/upkeep/review.html", context)
