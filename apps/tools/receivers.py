"""A canary can become the stable version, and a tool can go with its provider, with no action on the tool."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from apps.releases.models import Release, Rollout, Version
from apps.releases.signals import canary_changed, promoting
from apps.tools.actions import settle
from apps.tools.gate import objections
from apps.tools.models import Registration
from apps.traces import tallies


@receiver(promoting)
def check_again(version: Version, **_others: Any) -> list[str]:
    tool = Registration.objects.filter(release=version.release_id).first()
    return objections(tool, version) if tool else []


@receiver(canary_changed)
def follow(release: Release, rollout: Rollout, **_others: Any) -> None:
    if rollout.state == Rollout.State.PROMOTED and (tool := Registration.objects.filter(release=release).first()):
        tool.release = release
        settle(tool)


@receiver(post_delete, sender=Registration)
def forget_calls(instance: Registration, **_others: Any) -> None:
    """The next tool of that name starts from nothing."""
    tallies.forget(instance.organisation_id, tallies.of_tool(instance.name))
