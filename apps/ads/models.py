from datetime import date
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from apps.accounts.models import Member, Owned
from apps.ads.calendar import models as calendar  # noqa: F401  (Django finds an app's models here)
from apps.ads.goals import models as goals  # noqa: F401
from apps.ads.lines import Line
from apps.ads.pulls import models as pulls  # noqa: F401
from apps.ads.recordings.models import Recording
from apps.ads.synonyms import models as synonyms  # noqa: F401
from apps.jobs.models import Job


class AdAccount(Owned):  # type: ignore[django-manager-missing]
    """One advertiser's figures, from one platform and in one currency. Both are set by the first import."""

    name = models.CharField(max_length=100)
    platform = models.CharField(max_length=40, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    time_zone = models.CharField(max_length=64, default="Asia/Shanghai")
    target_roi = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)
    simulated = models.BooleanField(default=False)
    members = models.ManyToManyField(Member, related_name="ad_accounts")
    # Rises with every change to the figures or names, so that each process may cache what it knows of them.
    revision = models.PositiveIntegerField(default=0)

    # Set for a replay, which then reads its figures, names and goals from there.
    recording: Recording | None = None

    # mypy cannot follow a reverse relation to a manager that django-scopes made.
    entities: "models.Manager[Entity]"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ads:account", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.all() if member.is_operator else cls.objects.filter(members=member)

    def deletable_by(self, member: Member) -> bool:
        return member.is_operator or not self.members.exclude(id=member.id).exists()

    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class ImportState(models.TextChoices):
    WORKING = "working", _("Importing")
    IMPORTED = "imported", _("Imported")
    ASKING = "asking", _("Needs an answer")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")
    UNDONE = "undone", _("Undone")


class Import(Owned):  # type: ignore[django-manager-missing]
    """One uploaded file. Of two imports, the one uploaded later wins, whichever was stored first."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255)
    size = models.PositiveIntegerField(default=0)
    uploaded_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # A `Question`, the `Choices` that answered the questions so far, and a `Summary` once it is stored.
    question = models.JSONField(null=True)
    choices = models.JSONField(default=dict)
    summary = models.JSONField(null=True)
    undone_at = models.DateTimeField(null=True)

    chunks: "models.Manager[Chunk]"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ads:import", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(account__in=AdAccount.visible_to(member)).select_related("account", "job")

    @property
    def state(self) -> ImportState:
        if self.undone_at:
            return ImportState.UNDONE
        if self.job and not self.job.finished:
            return ImportState.WORKING
        if self.summary:
            return ImportState.IMPORTED
        if self.job and self.job.cancel_requested:
            return ImportState.CANCELLED
        return ImportState.ASKING if self.question else ImportState.FAILED


class Chunk(models.Model):
    """A piece of an uploaded file. Files are kept in Postgres so that any worker can read them."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="source__organisation")


class ColumnMapping(Owned):
    """What the columns of an unknown layout mean, as somebody once told us."""

    signature = models.CharField(max_length=64)
    # Field -> header.
    columns = models.JSONField()
    file_name = models.CharField(max_length=255)
    made_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "signature"], name="one_mapping_a_layout")]

    def __str__(self) -> str:
        return self.file_name

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.all() if member.is_operator else cls.objects.filter(made_by=member)


class Report(Owned):  # type: ignore[django-manager-missing]
    """One table of an import in force: what it covers. Undoing the import deletes it."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="reports")
    source = models.ForeignKey(Import, models.CASCADE, related_name="reports")
    # Reports of one cut add up, after replacement; reports of different cuts are the same money seen another way.
    cut = models.CharField(max_length=160)
    dimensions = ArrayField(models.CharField(max_length=20))
    metrics = ArrayField(models.CharField(max_length=20))
    daily = models.BooleanField()
    # Both are null when the file states no period at all ("All time").
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    # The listed rows are only part of the account's total.
    partial = models.BooleanField(default=False)
    platform = models.CharField(max_length=40, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    # `created_at` is the import's, and this is the table's place in the file: together they say which is later.
    position = models.PositiveIntegerField(default=0)
    # How many rows it came with, and how many of them later reports have replaced.
    rows = models.PositiveIntegerField(default=0)
    replaced_rows = models.PositiveIntegerField(default=0)

    mentions: "models.Manager[Mention]"


class Entity(models.Model):
    """A campaign, product, keyword or the like, under its newest name."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="entities")
    dimension = models.CharField(max_length=20)
    external_id = models.TextField(blank=True)
    name = models.TextField()

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="account__organisation")


class Mention(models.Model):
    """How one report wrote something that can have an id. Identities and names are worked out from these alone."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="mentions")
    dimension = models.CharField(max_length=20)
    external_id = models.TextField(blank=True)
    name = models.TextField()
    # Its last day in the report, then the report's place among the uploads. The greatest gives the name.
    recency = ArrayField(models.BigIntegerField())

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="report__organisation")


class Figure(Line):
    """A row in force."""

    class Meta:
        indexes = [models.Index(fields=["report", "start"], name="figure_report_start")]


class ReplacedFigure(Line):
    """A row that a later report replaced, kept so that undoing that report can bring it back."""

    replaced_by = models.ForeignKey(Report, models.DO_NOTHING, db_constraint=False, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["report"], name="replaced_figure_report")]
