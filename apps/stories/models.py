from typing import ClassVar
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes.manager import DisabledQuerySet

from apps.accounts.models import Member, Owned, OwnedManager
from apps.core.fields import OrderedJSONField
from apps.core.replaying import is_replay
from apps.releases.models import Release
from apps.search.models import Collection
from apps.stories.definition import Story, said
from apps.stories.evolution import models as evolution  # noqa: F401
from apps.stories.shipped import models as shipped  # noqa: F401
from apps.stories.upkeep import models as upkeep  # noqa: F401
from apps.tools.models import Confirmation, State
from apps.traces.models import Trace


class Origin(models.TextChoices):
    BUILT_IN = "built_in", _("Built-in")
    WRITTEN = "written", _("Written")
    EVOLVED = "evolved", _("Evolved")


class StoredStory(Owned):
    """A story as one organisation has it. What it does is in its release's versions."""

    name = models.CharField(max_length=64)
    release = models.OneToOneField(Release, models.CASCADE, related_name="+")
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    origin = models.CharField(max_length=20, choices=Origin, default=Origin.WRITTEN)
    # Why it went offline, when the system took it.
    withdrawn_because = models.TextField(blank=True)

    # Copied from the version in force, or else the latest.
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    # The titles and triggers, for a list to search.
    words = models.TextField(blank=True)
    tools = ArrayField(models.TextField(), default=list)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="one_story_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("stories:story", args=[self.id])

    @property
    def definition(self) -> Story:
        """The version in force, or else the latest."""
        version = self.release.stable or self.release.latest
        assert version
        return Story.model_validate(version.content)

    @property
    def title(self) -> str:
        return said(self.definition.title) or self.name


class Outcome(models.TextChoices):
    ANSWERED = "answered", _("Answered")
    ASKED = "asked", _("Asked for a slot")
    WAITING = "waiting", _("Awaits confirmation")
    # It stopped at a step, an assertion or its reply. The policy took over, or with no model nobody did.
    HANDED_OVER = "handed_over", _("Handed over")
    FAILED = "failed", _("Failed")


class RunManager(OwnedManager["StoryRun"]):
    """A replay's runs serve its follow-ups, and nothing outside a replay sees them."""

    def get_queryset(self) -> models.QuerySet["StoryRun"]:
        runs = super().get_queryset()
        return runs if isinstance(runs, DisabledQuerySet) else runs.filter(is_replay=is_replay())


class StoryRun(Owned):
    """One turn that a story took. It is stored with the turn's trace."""

    story = models.ForeignKey(StoredStory, models.CASCADE, related_name="runs", db_index=False)
    version = models.PositiveIntegerField()
    trace = models.ForeignKey(Trace, models.CASCADE, related_name="story_runs")
    outcome = models.CharField(max_length=20, choices=Outcome)
    # Of the story alone, without the policy after it.
    duration_ms = models.FloatField()
    question = models.TextField()
    slots = OrderedJSONField(default=dict)
    # The slots that it asked for.
    missing = ArrayField(models.TextField(), default=list)
    # Where it stopped, as in `steps.2`, and why.
    place = models.CharField(max_length=200, blank=True)
    error = models.TextField(blank=True)
    # It stopped for a reason of the asker's own, such as a grant that they lack, which says nothing of the story.
    is_excused = models.BooleanField(default=False)
    # While it waits: the write, the id of its step, and the outputs of the calls before it.
    confirmation = models.OneToOneField(Confirmation, models.SET_NULL, null=True, related_name="+")
    waits_at = models.CharField(max_length=200, blank=True)
    outputs = OrderedJSONField(null=True)
    is_replay = models.BooleanField(default=is_replay)

    objects: ClassVar[models.Manager["StoryRun"]] = RunManager()

    class Meta:
        indexes = [models.Index(fields=["story", "-created_at"], name="story_run_newest")]


class Repertoire(Owned):
    """What an organisation's dispatch is made from. Its revision changes with any story, and with their vectors."""

    revision = models.UUIDField(default=uuid4)
    # With a group for each published story. There is none until there is something to embed.
    collection = models.OneToOneField(Collection, models.SET_NULL, null=True, related_name="+")
    is_indexed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_repertoire_an_organisation")]
