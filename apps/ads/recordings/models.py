from typing import ClassVar, Self

from django.db import models
from django_scopes import ScopedManager

from apps.accounts.models import Owned
from apps.ads.lines import Line


class RecordedReport(Owned):
    """A copy of the rows that one report had in force. Recordings share it for as long as those stay the same."""

    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "digest"], name="one_copy_of_a_report")]


class RecordedFigure(Line):
    report = models.ForeignKey(RecordedReport, models.CASCADE, db_constraint=False, db_index=False, related_name="+")  # type: ignore[assignment]

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="report__organisation")

    class Meta:
        indexes = [models.Index(fields=["report", "start"], name="recorded_figure_report_start")]


class Recording(Owned):
    """An account's reports, names and goals at one moment. It never changes, and goes with its account."""

    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()
    reports = models.ManyToManyField(RecordedReport, related_name="recordings")
    # A `catalog.Recorded`.
    content = models.JSONField()
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "digest"], name="one_recording_of_a_state")]
