from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Owned
from apps.search.models import Collection


class Shelf(Owned):
    """What an organisation's recall is made from. Revisions are random, so one that was rolled back never returns."""

    # It changes whenever any mark's does.
    revision = models.UUIDField(default=uuid4)
    # With a group for each published tool. There is none until there is something to embed.
    collection = models.OneToOneField(Collection, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_shelf_an_organisation")]


class Mark(Owned):
    """A tool's last change. It has the tool's id, and outlives the tool until its vectors are removed."""

    revision = models.UUIDField(default=uuid4)
    indexed = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["organisation"], condition=models.Q(indexed=False), name="mark_to_index")]


class RecallReport(Owned):
    """How recall did on the evaluation samples."""

    # Only tools with all of these took part.
    tags = models.JSONField(default=list)
    # The embedding model. Blank when recall was by characters alone.
    model = models.CharField(max_length=500, blank=True)
    # The fields of `findings.Figures`.
    samples = models.PositiveIntegerField()
    first = models.FloatField()
    first_five = models.FloatField()
    matched = models.FloatField()
    # A `findings.Findings`.
    findings = models.JSONField()
    # Whether each sample's tool came first, by the sample's key, for the next report to compare with.
    outcomes = models.JSONField()

    def __str__(self) -> str:
        return f"{timezone.localtime(self.created_at):%Y-%m-%d %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("recall:report", args=[self.id])
