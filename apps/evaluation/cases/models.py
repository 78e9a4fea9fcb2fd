from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.ads.models import AdAccount
from apps.evaluation.cases.frozen import Frozen
from apps.traces.models import Route, Status, Trace


class Reason(models.TextChoices):
    RATED_DOWN = "rated_down", _("Rated down")
    UNSUPPORTED = "unsupported", _("Not answered")
    FAILED = "failed", _("Failed")
    SLOW = "slow", _("Slow")
    ASKED_AGAIN = "asked_again", _("Asked again")
    SAMPLED = "sampled", _("Sampled")
    ADDED = "added", _("Added by an operator")


class CaseSettings(Owned):
    slow_seconds = models.FloatField(
        _("Slow from (seconds)"),
        default=30,
        validators=[MinValueValidator(0), MaxValueValidator(3600)],
        help_text=_("A turn that takes this long comes back. With 0, none does."),
    )
    sample_percent = models.FloatField(
        _("Sample (%)"),
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text=_("This share of all turns comes back, however they went."),
    )
    # Turns up to here have been looked at.
    swept_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_case_settings_an_organisation")]


class Group(Owned):
    """Cases that ask nearly the same."""

    # Of its first case, masked.
    question = models.TextField()
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)

    is_vast = True

    class Meta:
        indexes = [
            models.Index(fields=["organisation", "count", "created_at"], name="case_group_largest"),
            models.Index(fields=["organisation", "created_at"], name="case_group_newest"),
            models.Index(fields=["organisation", "last_at"], name="case_group_latest"),
        ]

    def __str__(self) -> str:
        return self.question[:80]

    def get_absolute_url(self) -> str:
        return f"{reverse('cases:list')}?group={self.id}"


class GroupKey(Owned):
    """A hash by which a question finds a group that it may belong to."""

    key = models.BigIntegerField()
    group = models.ForeignKey(Group, models.CASCADE, related_name="keys")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_case_group_a_key")]


class FrozenTurn(Owned):
    """Has its turn's id, so that the cases of one conversation share it."""

    content = models.JSONField()


class FrozenPicture(Owned):
    turn = models.ForeignKey(FrozenTurn, models.CASCADE, related_name="+")
    media_type = models.CharField(max_length=20)
    content = models.BinaryField()


class Case(Owned):
    """A turn that came back. An annotator may see only its `masked_` fields, and `shown_to`."""

    trace = models.OneToOneField(Trace, models.RESTRICT, related_name="case")
    asker = models.ForeignKey(Member, models.CASCADE, related_name="+")
    account = models.ForeignKey(AdAccount, models.SET_NULL, null=True, related_name="+")
    today = models.DateField()
    language = models.CharField(max_length=10, blank=True)
    question = models.TextField()
    answer = models.TextField(blank=True)
    masked_question = models.TextField()
    masked_answer = models.TextField(blank=True)
    status = models.CharField(max_length=20, choices=Status)
    route = models.CharField(max_length=20, choices=Route, default=Route.WORKFLOW)
    versions = models.JSONField(default=dict)
    # Empty when its only reason was a rating that was taken back, after somebody had begun to work on it.
    reasons = ArrayField(models.CharField(max_length=20, choices=Reason), default=list)
    group = models.ForeignKey(Group, models.RESTRICT, related_name="cases")
    # Of its frozen turns, the case's own last.
    turn_ids = ArrayField(models.UUIDField(), default=list)
    # Follows its labels, so that the queue is read from an index of the cases that have no verdict.
    is_settled = models.BooleanField(default=False)

    is_vast = True

    class Meta:
        indexes = [
            models.Index(fields=["organisation", "-created_at"], name="case_newest"),
            *(
                models.Index(fields=["organisation", name, "created_at"], name=f"case_by_{name}")
                for name in ("status", "route", "group", "is_settled")
            ),
            *(
                models.Index(
                    fields=["organisation", "created_at"],
                    condition=models.Q(reasons__contains=[reason]),
                    name=f"case_{reason}",
                )
                for reason in Reason.values
            ),
        ]

    def __str__(self) -> str:
        return self.masked_question[:80]

    def get_absolute_url(self) -> str:
        return reverse("cases:detail", args=[self.id])

    @cached_property
    def conversation(self) -> list[Frozen]:
        """Not masked. The case's own turn is the last."""
        found = FrozenTurn.objects.in_bulk(self.turn_ids)
        return [Frozen.model_validate(found[each].content) for each in self.turn_ids]

    @property
    def masked_conversation(self) -> list[Frozen]:
        return [each.masked() for each in self.conversation]

    def shown_to(self, viewer: Member) -> list[Frozen]:
        return self.conversation if viewer.is_operator else self.masked_conversation

    @property
    def reason_labels(self) -> list[str]:
        return [str(Reason(each).label) for each in self.reasons]

    @property
    def reason_pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.reasons, self.reason_labels, strict=True))


class Screenshot(Owned):
    """Always of the masked answer."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="screenshot")
    # None while it waits, and when it failed.
    content = models.BinaryField(null=True)
    error = models.TextField(blank=True)
