from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from apps.accounts.models import Owned
from apps.scenes.failures import Cause


class Finding(BaseModel):
    """How a round's code failed on one example, which is counted from 1. Without one, it could not run at all."""

    example: int | None = None
    cause: Cause
    message: str
    # The message without what varies from one run to the next.
    pattern: str


class Reviewer(models.TextChoices):
    MODEL = "model", _("From the reviewer")
    RULES = "rules", _("From rules, as the reviewer gave none")


class Round(Owned):
    """One attempt at a transform, and what was learnt from it."""

    scene = models.ForeignKey("scenes.Scene", models.CASCADE, related_name="rounds")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")
    number = models.PositiveSmallIntegerField()
    # A digest of what was asked for. Constraints hold for as long as that stays the same.
    brief = models.CharField(max_length=64)
    derived = models.BooleanField(default=False)
    # The constraints and the library's lessons that the coder was given.
    given = ArrayField(models.TextField(), default=list)
    lessons = ArrayField(models.TextField(), default=list)
    code = models.TextField(blank=True)
    failures = models.JSONField(default=list)
    constraints = ArrayField(models.TextField(), default=list)
    reviewer = models.CharField(max_length=10, choices=Reviewer, blank=True)
    # The places in the card for which derivation found no source.
    unmapped = ArrayField(models.TextField(), default=list)
    version = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["created_at"]

    @property
    def findings(self) -> list[Finding]:
        return [Finding.model_validate(each) for each in self.failures]

    @property
    def passed(self) -> bool:
        return not self.failures


class Lesson(Owned):
    """An error's pattern, and a constraint that cured it."""

    cause = models.CharField(max_length=20, choices=Cause)
    pattern = models.TextField()
    constraint = models.TextField()
    # A digest of the constraint as it was learnt, so that an edited lesson is not learnt again beside itself.
    digest = models.CharField(max_length=64)
    # Where it was learnt, and the fields of that scene which it names.
    scene = models.ForeignKey("scenes.Scene", models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20)
    fields = ArrayField(models.TextField(), default=list)
    cures = models.PositiveIntegerField(default=1)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "cause", "digest"], name="one_lesson_a_cure")]

    def __str__(self) -> str:
        return self.constraint

    def get_absolute_url(self) -> str:
        return reverse("writing:lesson", args=[self.id])
