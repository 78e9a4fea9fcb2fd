from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Member, Owned
from apps.core.fields import OrderedJSONField


class Release(Owned):
    """The versions of one thing. Its row is locked while a version is added or the pointer moves."""

    # None before the first publication, and while it is offline.
    stable = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    latest = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    # The numbers that were stable before, the most recent last. A rollback takes one off.
    history = ArrayField(models.PositiveIntegerField(), default=list)
    # The version that serves `percent` of the keys beside the stable one. The three are set and cleared together.
    canary = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0, db_default=0)
    rollout = models.ForeignKey("Rollout", models.SET_NULL, null=True, related_name="+")

    @property
    def draft(self) -> "Version | None":
        return self.latest if self.latest and not self.latest.published_at else None


class Version(Owned):
    release = models.ForeignKey(Release, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    content = OrderedJSONField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    # When it first became stable.
    published_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"v{self.number}"


class Rollout(Owned):
    """One version's time as a canary. It stays afterwards, to say how that ended."""

    class State(models.TextChoices):
        RUNNING = "running", _("Canary")
        PROMOTED = "promoted", _("Published")
        FAILED = "failed", _("Rolled back automatically")
        STOPPED = "stopped", pgettext_lazy("canary", "Stopped")

    release = models.ForeignKey(Release, models.CASCADE, related_name="rollouts")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    # The percents that it climbs by itself, the last being 100. With none, it holds where it was put.
    stages = ArrayField(models.PositiveSmallIntegerField(), default=list)
    # How many uses a stage needs before it can pass.
    uses = models.PositiveSmallIntegerField()
    # What is released, who is told of its end, and in which language. The end comes in somebody else's request.
    subject = models.CharField(max_length=200)
    url = models.CharField(max_length=500)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=20)
    reason = models.TextField(blank=True)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.subject


class Outcome(models.TextChoices):
    OK = "ok"
    ERROR = "error"
    # It gave a result, which lacks fields.
    MISSING = "missing"


class Observation(Owned):
    """One use of either side. Rows are only added, so that uses never wait for each other."""

    # A process with an old copy of the release may still add one after the rollout was deleted.
    rollout = models.ForeignKey(Rollout, models.CASCADE, related_name="+", db_index=False, db_constraint=False)
    is_canary = models.BooleanField()
    percent = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    # Whether the stable version failed on the same input. None when it was not tried.
    shared = models.BooleanField(null=True)
    duration_ms = models.FloatField()
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        indexes = [models.Index(fields=["rollout", "is_canary", "-created_at"], name="observation_newest")]
