from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.ads.recordings.models import Recording
from apps.core.fields import OrderedJSONField
from apps.evaluation.cases.models import Case
from apps.evaluation.scoring.expectation import Expectation


class Dataset(Owned):
    class Kind(models.TextChoices):
        CUSTOM = "custom", _("Dataset")
        GOLDEN = "golden", _("Golden set")
        REGRESSION = "regression", _("Regression set")

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.CUSTOM)
    # A built-in one has none. Show `title`.
    name = models.CharField(_("Name"), max_length=100)
    description = models.CharField(_("Description"), max_length=500, blank=True)
    # Of its latest version, which it always has.
    number = models.PositiveIntegerField(default=0)
    count = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    versions: "models.Manager[DatasetVersion]"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "kind", "name"], name="one_dataset_a_name")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("datasets:detail", args=[self.id])

    @classmethod
    def built_in_titles(cls) -> list[tuple[str, str]]:
        return [(kind.value, str(kind.label)) for kind in cls.Kind if kind != cls.Kind.CUSTOM]

    @property
    def is_built_in(self) -> bool:
        return self.kind != self.Kind.CUSTOM

    @property
    def title(self) -> str:
        return self.get_kind_display() if self.is_built_in else self.name

    @property
    def purpose(self) -> str:
        purposes = {
            self.Kind.GOLDEN.value: _("The cases that annotators have chosen to test by."),
            self.Kind.REGRESSION.value: _("The cases of resolved tickets, asked each night on recorded ad data."),
        }
        return str(purposes.get(self.kind, self.description))

    @property
    def latest(self) -> "DatasetVersion":
        return self.versions.latest("number")

    @property
    def items(self) -> "models.QuerySet[Item]":
        """Those of the latest version."""
        return Item.objects.filter(dataset=self, until=None)


class DatasetVersion(Owned):
    """Never changes. Each edit or import makes the next."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # The name of the file that it came from.
    source = models.CharField(max_length=255, blank=True)
    # The version that it brought back.
    restores = models.PositiveIntegerField(null=True)
    count = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    removed = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dataset", "number"], name="one_dataset_version_a_number")]

    def __str__(self) -> str:
        return f"{self.dataset} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("datasets:version", args=[self.dataset_id, self.number])

    @property
    def summary(self) -> str:
        counts = _("%(added)d added, %(changed)d changed, %(removed)d removed") % vars(self)
        cause = _("Restores v%(number)d") % {"number": self.restores} if self.restores else self.source
        return f"{counts} ({cause})" if cause else counts

    @property
    def items(self) -> "models.QuerySet[Item]":
        lasting = models.Q(until=None) | models.Q(until__gt=self.number)
        return Item.objects.filter(lasting, dataset=self.dataset_id, since__lte=self.number)


class Item(Owned):
    """One conversation, as it is in the versions from `since` to before `until`. An edit makes another row."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="+")
    # The same in every version. An item from a case has the case's id.
    key = models.UUIDField(default=uuid4)
    position = models.PositiveIntegerField(default=0)
    since = models.PositiveIntegerField(default=1)
    until = models.PositiveIntegerField(null=True)

    # Each is a `scoring.replay.Asked`. The last is the one that is scored, and `question` is its text.
    turns = OrderedJSONField()
    question = models.TextField()
    # Without these, it is asked as the task's operator, on the task's account and date.
    asker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # No foreign key: an account that is gone must not read as none.
    account_id = models.UUIDField(null=True)
    today = models.DateField(null=True)
    expected = OrderedJSONField(default=dict)
    note = models.TextField(blank=True)
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="items")
    # An advertiser wrote it, so it is masked in exports.
    is_from_case = models.BooleanField(default=False)
    recording = models.ForeignKey(Recording, models.SET_NULL, null=True, related_name="items")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["dataset", "key"], condition=models.Q(until=None), name="one_item_a_key")
        ]

    def __str__(self) -> str:
        return self.question[:80]

    def get_absolute_url(self) -> str:
        return reverse("datasets:item", args=[self.dataset_id, self.key])

    @property
    def expectation(self) -> Expectation:
        return Expectation.model_validate(self.expected)

    @property
    def texts(self) -> list[str]:
        return [each["text"] for each in self.turns]

    @property
    def content(self) -> dict[str, object]:
        """What a version says of it."""
        names = ("turns", "asker_id", "account_id", "today", "expected", "note", "case_id", "is_from_case")
        return {name: getattr(self, name) for name in (*names, "recording_id")}

    def edited(self, **changes: object) -> Self:
        """An unsaved successor."""
        return type(self)(**self.content | {"key": self.key, "position": self.position} | changes)
