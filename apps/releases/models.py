from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.accounts.models import Member, Owned
from apps.core.fields import OrderedJSONField


class Release(Owned):
    """The versions of one thing. Its row is locked while a version is added or the pointer moves."""

    # None before the first publication, and while it is offline.
    stable = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    latest = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    # The numbers that were stable before, the most recent last. A rollback takes one off.
    history = ArrayField(models.PositiveIntegerField(), default=list)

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
