from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.releases.comparison import compare
from apps.stories import actions
from apps.stories.models import StoredStory
from apps.stories.upkeep.reviewing import review_of
from apps.stories.validation import objections


@allow(Role.OPERATOR)
def review(request: HttpRequest, story_id: UUID, number: int) -> HttpResponse:
    story = get_object_or_404(StoredStory.objects.select_related("release__stable"), id=story_id)
    version, stable = get_object_or_404(story.release.versions, number=number), story.release.stable
    if request.method == "POST":
        actions.publish_story(member_of(request), story, number)
        messages.success(request, _("Version %(number)d is published.") % {"number": number})
        return redirect(story)
    context = {
        "story": story,
        "version": version,
        "objections": objections(version),
        "review": review_of(story, version),
        "stretches": compare(stable.content, version.content) if stable else None,
    }
    return render(request, "stories/upkeep/review.html", context)
