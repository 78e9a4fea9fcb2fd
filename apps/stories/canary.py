"""A story's canary is judged by its runs, and can move with no action of this app."""

from typing import Any

from django.dispatch import receiver

from apps.releases import canary
from apps.releases import models as releases
from apps.releases.models import Release, Version
from apps.releases.signals import canary_changed, promoting
from apps.stories.actions import settle
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.stories.validation import objections


def observe(release: Release, run: StoryRun) -> None:
    """A run that asks for a slot or waits has no outcome yet. Nothing is run again, so only the rates are compared."""
    if not release.rollout_id or run.is_excused or run.outcome in (Outcome.ASKED, Outcome.WAITING):
        return
    if run.outcome == Outcome.ANSWERED:
        outcome = releases.Outcome.OK
    else:
        outcome = releases.Outcome.MISSING if run.place.startswith("reply") else releases.Outcome.ERROR
    version_id = release.versions.values_list("id", flat=True).get(number=run.version)
    canary.observe(release, version_id, outcome, run.duration_ms, error=run.error)


@receiver(promoting)
def check_again(version: Version, **_others: Any) -> list[str]:
    return objections(version) if StoredStory.objects.filter(release=version.release_id).exists() else []


@receiver(canary_changed)
def follow(release: Release, **_others: Any) -> None:
    if story := StoredStory.objects.filter(release=release).first():
        story.release = release
        settle(story)
