"""A story's life. `by` is the organisation when the system acts. A draft may have faults; the gate stops them."""

import re
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.releases import actions as releases
from apps.releases import canary
from apps.releases.models import Release, Version
from apps.releases.plans import ALL, AT_ONCE, Plan
from apps.stories.definition import Story, versions_of
from apps.stories.models import Origin, Repertoire, StoredStory
from apps.stories.validation import objections
from apps.tools.actions import By, take_turns
from apps.tools.models import State

NAME = re.compile(r"\w[\w-]{0,63}")
# Routes under /stories.
RESERVED = {"evolve", "candidates", "imports", "import", "validate", "dry-run", "statistics", "evolution", "new"}
MAX_STORIES = 2000


@transaction.atomic
def create_story(
    by: By,
    name: str,
    definition: Story,
    *,
    origin: Origin = Origin.WRITTEN,
    owner: Member | None = None,
    note: str = "",
    publish: bool = False,
) -> StoredStory:
    organisation = take_turns(by)
    name = name.strip()
    if not NAME.fullmatch(name):
        raise Problem(_("A story's name has up to 64 letters, digits, _ and -. The title can be anything."))
    if not is_free(name):
        raise Conflict(_("The name %(name)s is taken.") % {"name": name})
    if StoredStory.objects.count() >= MAX_STORIES:
        raise Conflict(_("An organisation can have %(limit)d stories.") % {"limit": MAX_STORIES})
    story = StoredStory.objects.create(
        organisation=organisation,
        name=name,
        release=Release.objects.create(organisation=organisation),
        origin=origin,
        owner=owner or (by if isinstance(by, Member) else None),
    )
    audit.record(by, "story.create", story, origin=origin)
    save_version(by, story, definition, note=note)
    if publish:
        publish_story(by, story)
    return story


def is_free(name: str) -> bool:
    return name not in RESERVED and not StoredStory.objects.filter(name=name).exists()


@transaction.atomic
def save_version(
    by: By, story: StoredStory, definition: Story, *, note: str = "", based_on: int | None = None
) -> Version:
    """The new version is a draft."""
    release = locked(by, story)
    before = release.latest_id
    version = releases.add_version(release, definition.dump(), by if isinstance(by, Member) else None, note, based_on)
    if version.id != before:
        audit.record(by, "story.save", story, version=version.number)
        settle(story)
    return version


@transaction.atomic
def publish_story(by: By, story: StoredStory, number: int | None = None, plan: Plan = AT_ONCE) -> Version:
    """By default the latest version."""
    release = locked(by, story)
    version = get_object_or_404(release.versions, number=number) if number else release.latest
    assert version
    canary.start(by, story, release, version, objections, plan, story.owner)
    if plan.first == ALL:
        audit.record(by, "story.publish", story, version=version.number)
    settle(story)
    return version


@transaction.atomic
def roll_back(by: By, story: StoredStory) -> Version:
    version = releases.roll_back(locked(by, story), objections)
    audit.record(by, "story.roll_back", story, version=version.number)
    settle(story)
    return version


@transaction.atomic
def take_offline(by: By, story: StoredStory, reason: str = "") -> None:
    releases.withdraw(locked(by, story))
    story.withdrawn_because = reason
    audit.record(by, "story.take_offline", story, reason=reason)
    settle(story)


@transaction.atomic
def set_owner(by: By, story: StoredStory, owner: Member) -> None:
    if not owner.is_operator:
        raise Problem(_("A story's owner is an operator."))
    locked(by, story)
    story.owner = owner
    story.save(update_fields=["owner"])
    audit.record(by, "story.set_owner", story, owner=owner.username)


@transaction.atomic
def delete_story(by: By, story: StoredStory) -> None:
    """Its traces stay."""
    release = locked(by, story)
    audit.record(by, "story.delete", story)
    release.delete()
    touch(story.organisation_id)


def locked(by: By, story: StoredStory) -> Release:
    take_turns(by)
    try:
        story.refresh_from_db()
    except StoredStory.DoesNotExist:
        raise Conflict(_("There is no story named %(name)s.") % {"name": story.name}) from None
    story.release = releases.locked(story.release_id)
    return story.release


def settle(story: StoredStory) -> None:
    """Bring the copied columns up to date."""
    release, definition = story.release, story.definition
    assert release.latest
    release.latest.refresh_from_db(fields=["published_at"])
    story.state = State.PUBLISHED if release.stable else State.OFFLINE if release.history else State.DRAFT
    story.words = "\n".join([*versions_of(definition.title), *definition.triggers])
    story.tools, story.updated_at = definition.tools, timezone.now()
    if release.stable:
        story.withdrawn_because = ""
    story.save()
    touch(story.organisation_id)


def touch(organisation_id: UUID) -> None:
    """Every process reads the revision for each question, so the change is in force as it commits."""
    Repertoire.objects.bulk_create(
        [Repertoire(organisation_id=organisation_id)],
        unique_fields=["organisation"],
        update_fields=["revision", "is_indexed"],
        update_conflicts=True,
    )
