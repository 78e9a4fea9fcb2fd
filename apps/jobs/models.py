from datetime import datetime
from typing import Self

from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from apps.accounts.models import Member, Owned
from apps.core.punctuation import colon
from apps.jobs.registry import HANDLERS


class State(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    SUCCEEDED = "succeeded", _("Succeeded")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (State.QUEUED, State.RUNNING)


class LogLine(BaseModel):
    at: datetime
    text: str


class Job(Owned):
    """Long work. This row is the truth; the message to Celery only saves the wait for the next sweep."""

    kind = models.CharField(max_length=60)
    arguments = models.JSONField(default=dict)
    # What it works on, and that thing's page.
    subject = models.TextField(blank=True)
    link = models.TextField(blank=True)
    started_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=20)

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0)
    note = models.TextField(blank=True)
    log = models.JSONField(default=list)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    cancel_requested = models.BooleanField(default=False)
    tries = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    # These times are by the database's clock, the only one that all machines share.
    due_at = models.DateTimeField(db_default=Now())
    sent_at = models.DateTimeField(null=True, db_default=Now())
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["state"], condition=models.Q(state__in=UNFINISHED), name="job_unfinished"),
            models.Index(fields=["organisation", "-created_at"], name="job_newest"),
        ]

    def __str__(self) -> str:
        return colon(self.label, self.subject) if self.subject else self.label

    def get_absolute_url(self) -> str:
        return reverse("jobs:detail", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.all() if member.is_operator else cls.objects.filter(started_by=member)

    @property
    def label(self) -> str:
        return str(HANDLERS[self.kind].label) if self.kind in HANDLERS else self.kind

    @property
    def finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def can_retry(self) -> bool:
        return self.state in (State.FAILED, State.CANCELLED)

    @property
    def lines(self) -> list[LogLine]:
        return [LogLine(**line) for line in self.log]

    @property
    def percent(self) -> int:
        return int(self.progress * 100)


class Worker(models.Model):
    """A worker process, and when it last gave a sign of life."""

    name = models.CharField(primary_key=True, max_length=300)
    seen_at = models.DateTimeField()


class Schedule(models.Model):
    """When a piece of periodic work is next due."""

    name = models.CharField(primary_key=True, max_length=60)
    due_at = models.DateTimeField(db_default=Now())
