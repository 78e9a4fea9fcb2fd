"""Gives an organisation the playbooks, and keeps up to date those that nobody has changed."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django_scopes import scope, scopes_disabled

from apps.accounts.models import Organisation
from apps.core.yamls import read_yaml
from apps.releases.actions import GateClosed
from apps.stories import actions
from apps.stories.definition import Story
from apps.stories.models import Origin, StoredStory
from apps.stories.shipped.models import Shipment
from apps.tools.actions import take_turns

FOLDER = settings.ASSETS / "fixtures" / "stories"


def read_story(path: Path) -> Story:
    return Story.read(read_yaml(path.read_bytes()))


@cache
def playbooks() -> dict[str, Story]:
    return {path.stem: read_story(path) for path in sorted(FOLDER.glob("*.yaml"))}


@cache
def digest() -> str:
    return sha256("".join(name + each.model_dump_json() for name, each in playbooks().items()).encode()).hexdigest()


def update_playbooks() -> None:
    """The files change only with a release, and so only between two starts."""
    with scopes_disabled():
        current = Shipment.objects.filter(digest=digest()).values("organisation")
        behind = list(Organisation.objects.exclude(id__in=current))
    for organisation in behind:
        with scope(organisation=organisation):
            install_playbooks(organisation)


def install_playbooks(organisation: Organisation) -> None:
    """It costs one query when there is nothing to do."""
    if Shipment.objects.filter(digest=digest()).exists():
        return
    with transaction.atomic():
        take_turns(organisation)
        shipment, _new = Shipment.objects.get_or_create(organisation=organisation)
        for name, definition in playbooks().items():
            if number := install(organisation, name, definition, shipment.versions.get(name)):
                shipment.versions[name] = number
        shipment.digest = digest()
        shipment.save()


def install(organisation: Organisation, name: str, definition: Story, given: int | None) -> int | None:
    """`given` is the version that it was last given. The result is the one that now holds the definition, if any."""
    if given is None:
        if not actions.is_free(name) or StoredStory.objects.count() >= actions.MAX_STORIES:
            return None
        story = actions.create_story(organisation, name, definition, origin=Origin.BUILT_IN)
        number, is_wanted = 1, True
    else:
        unedited = StoredStory.objects.filter(name=name, origin=Origin.BUILT_IN, release__latest__number=given)
        if not (found := unedited.first()):
            return None
        # One that was switched off or rolled back gets a draft.
        story, is_wanted = found, found.release.stable_id == found.release.latest_id
        number = actions.save_version(organisation, story, definition).number
    if is_wanted and number != given:
        # An operator may have taken one of its tools away from the assistant.
        with suppress(GateClosed):
            actions.publish_story(organisation, story)
    return number
