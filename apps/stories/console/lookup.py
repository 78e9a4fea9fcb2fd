from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from apps.releases.history import numbered
from apps.releases.models import Version
from apps.stories.models import StoredStory

SEARCHED = ["name", "words", "tools"]


def stories() -> QuerySet[StoredStory]:
    return StoredStory.objects.select_related("release__stable", "release__latest", "release__canary", "owner")


def story_with(**key: object) -> StoredStory:
    return get_object_or_404(stories(), **key)


def latest_of(story: StoredStory) -> Version:
    assert story.release.latest
    return story.release.latest


def version_of(story: StoredStory, number: int | str) -> Version:
    version = numbered(story.release, number)
    assert version
    return version
