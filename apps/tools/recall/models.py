from uuid import uuid4

from django.db import models
from django.urls import reverse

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

    class Meta:
        indexes = [models.Index(fields=["organisation"], condition=models.Q(indexed=False), name="mark_to_index")]


class RecallReport(Owned):
    """How recall did on the evaluation samples."""

    # Only tools with all of these took part.
    tags = models.JSONField(default=list)
    # The embedding model. Blank when recall was by characters alone.
    model = models.CharField(max_length=500, blank=True)
    # A `reporting.Figures`, and a `reporting.Findings`.
    figures = models.JSONField()
    findings = models.JSONField()
    # A `reporting.Trial` for each sample, for the next report to compare with.
    trials = models.JSONField()

    def get_absolute_url(self) -> str:
        return reverse("recall:report", args=[self.id])
