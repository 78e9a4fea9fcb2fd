from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.jobs.models import Job, State
from apps.phrases.period import Period

MAX_WINDOW = 366


class PullKind(models.TextChoices):
    URL = "url", _("File at a URL")
    SQL = "sql", _("SQL query")


class Pull(Owned):
    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=PullKind)
    settings = models.JSONField(default=dict)
    sealed = models.TextField(blank=True)
    # Platforms revise a day's sales for weeks, so each pull reads this many days again.
    window_days = models.PositiveSmallIntegerField(
        default=16, validators=[MinValueValidator(1), MaxValueValidator(MAX_WINDOW)]
    )
    with_today = models.BooleanField(default=False)
    hour = models.PositiveSmallIntegerField(default=6, validators=[MaxValueValidator(23)])
    enabled = models.BooleanField(default=True)
    # Whoever saved it last. Its imports are made in their name.
    operator = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    # Theirs at the time, for what a scheduled run has to say.
    language = models.CharField(max_length=10, blank=True)
    # The account's last day whose scheduled pull has been started, or was already past when the schedule was set.
    done_through = models.DateField(default=date.min)

    runs: "models.Manager[PullRun]"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ads:pull", args=[self.id])

    def hour_on(self, day: date) -> datetime:
        return datetime.combine(day, time(self.hour), ZoneInfo(self.account.time_zone)).astimezone(UTC)

    @property
    def next_at(self) -> datetime | None:
        """In the past while it is due."""
        return self.hour_on(max(self.account.today(), self.done_through + timedelta(1))) if self.enabled else None

    def history(self) -> "models.QuerySet[PullRun]":
        return self.runs.select_related("job__started_by", "source__job").order_by("-created_at")

    def latest(self) -> "PullRun | None":
        return self.history().first()

    def window(self) -> Period:
        end = self.account.today() - timedelta(0 if self.with_today else 1)
        return Period(start=end - timedelta(self.window_days - 1), end=end)


class Outcome(models.TextChoices):
    WORKING = "working", _("Pulling")
    IMPORTED = "imported", _("Imported")
    UNCHANGED = "unchanged", _("Nothing new")
    ASKING = "asking", _("Needs an answer")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")
    UNDONE = "undone", _("Undone")


class PullRun(Owned):
    pull = models.ForeignKey(Pull, models.CASCADE, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    scheduled = models.BooleanField()
    # The account's day when it was started, and the days that it reads.
    day = models.DateField()
    start = models.DateField()
    end = models.DateField()
    # Of what was fetched; blank until then. With no `source`, it was the same as the time before.
    digest = models.CharField(max_length=64, blank=True)
    source = models.ForeignKey("ads.Import", models.SET_NULL, null=True, related_name="+")

    @property
    def outcome(self) -> Outcome:
        if self.source:
            return Outcome(self.source.state)
        if self.digest:
            return Outcome.UNCHANGED
        if self.job and not self.job.finished:
            return Outcome.WORKING
        return Outcome.CANCELLED if self.job and self.job.state == State.CANCELLED else Outcome.FAILED

    @property
    def error(self) -> str:
        job = self.source.job if self.source else self.job
        return job.error if job and self.outcome in (Outcome.FAILED, Outcome.ASKING) else ""
