from functools import cached_property
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from apps.accounts.models import Member, Owned
from apps.core.fields import OrderedJSONField
from apps.stories.definition import Story
from apps.traces.models import Trace


class ConfirmedRun(Owned):
    """A member of staff's word that a run was right. A thumb up needs no such row."""

    trace = models.OneToOneField(Trace, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")


class EvolutionSettings(Owned):
    nightly = models.BooleanField(default=True)
    needs_approval = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_evolution_an_organisation")]


class Replayed(BaseModel):
    """One confirmed case, and what the candidate made of it."""

    trace_id: UUID
    question: str
    confirmed: str
    answer: str
    # Blank when they agree.
    difference: str


class Candidate(Owned):
    class State(models.TextChoices):
        WAITING = "waiting", _("Awaits approval")
        LIVE = "live", _("Admitted")
        REJECTED = "rejected", _("Rejected")
        DECLINED = "declined", _("Declined")

    name = models.CharField(max_length=64)
    title = models.CharField(max_length=300)
    state = models.CharField(max_length=20, choices=State)
    # Why it was rejected, or waits.
    reason = models.TextField(blank=True)
    # None when no story could be made of the cases.
    content = OrderedJSONField(null=True)
    # Its wordings with their values masked, by which it is known again when its cases have aged out.
    wordings = ArrayField(models.TextField(), default=list)
    replays = models.JSONField(default=list)
    cases = models.PositiveIntegerField()
    agreeing = models.PositiveIntegerField(default=0)
    # The run that is shown beside the story, and the numbers of its steps that the story keeps.
    example = models.ForeignKey(Trace, models.SET_NULL, null=True, related_name="+")
    kept = ArrayField(models.PositiveSmallIntegerField(), default=list)
    story = models.ForeignKey("stories.StoredStory", models.SET_NULL, null=True, related_name="+")
    # The story was live already, and gains only new triggers.
    extends = models.BooleanField(default=False)
    decided_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evolution:candidate", args=[self.id])

    @property
    def definition(self) -> Story | None:
        return Story.model_validate(self.content) if self.content else None

    @cached_property
    def replayed(self) -> list[Replayed]:
        return [Replayed.model_validate(each) for each in self.replays]

    @property
    def trace_ids(self) -> set[UUID]:
        return {each.trace_id for each in self.replayed}

    @property
    def agreement(self) -> str:
        return f"{self.agreeing} / {self.cases}"
