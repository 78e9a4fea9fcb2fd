from datetime import UTC, datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Member, Owned
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.advisor.inspection import words
from apps.advisor.inspection.rules.watch import Verdict, Watch
from apps.advisor.inspection.signs import Gap, Kind, Sign

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)
LONGEST_RULE = 200  # characters
MOST_RULES = 20  # for a member in one account


class Inspection(Owned):
    """An account's latest inspection. Each run holds this row's lock, so two never overlap."""

    account = models.OneToOneField(AdAccount, models.CASCADE, related_name="+")
    ran_at = models.DateTimeField(null=True)
    # The account's day when it ran, and the last day with figures.
    day = models.DateField(null=True)
    until = models.DateField(null=True)
    revision = models.PositiveIntegerField(default=0)
    stored_gaps = models.JSONField(default=list)

    @property
    def gaps(self) -> list[Gap]:
        return [Gap.model_validate(each) for each in self.stored_gaps]


class Rule(Owned):
    """A member's own alert: their words, and the `Watch` that they were read as."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # What chat calls it: "pause rule 2".
    number = models.PositiveIntegerField()
    text = models.CharField(max_length=LONGEST_RULE)
    watch = models.JSONField()
    paused = models.BooleanField(default=False)
    # Its latest `Verdict`.
    verdict = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "member", "number"], name="one_rule_a_number")]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(member=member, account__in=AdAccount.visible_to(member)).select_related("account")

    @property
    def watched(self) -> Watch:
        return Watch.model_validate(self.watch)

    @property
    def judged(self) -> Verdict:
        return Verdict.model_validate(self.verdict or {})

    @property
    def reading(self) -> str:
        return self.watched.words(catalog_of(self.account).names)

    @property
    def holds(self) -> bool | None:
        return self.judged.holds

    @property
    def standing(self) -> str:
        return str(_("It is paused.")) if self.paused else self.judged.words(self.watched, self.account.currency)


class State(models.TextChoices):
    OPEN = "open", pgettext_lazy("finding", "Open")
    MUTED = "muted", _("Muted")
    CLOSED = "closed", pgettext_lazy("finding", "Cleared")


IN_STATE = {
    State.OPEN: Q(closed_at=None) & (Q(muted_until=None) | Q(muted_until__lte=Now())),
    State.MUTED: Q(muted_until__gt=Now()),
    State.CLOSED: Q(closed_at__isnull=False) & (Q(muted_until=None) | Q(muted_until__lte=Now())),
}


class Finding(Owned):
    """One fault of one plan, or of the account. A fault that comes back opens the same row, so a mute outlives it."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="+")
    rule = models.OneToOneField(Rule, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=100)
    # These three repeat the sign's, for lists to filter and sort by.
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.TextField(blank=True)
    stake = models.FloatField()
    stored_sign = models.JSONField()
    # The stake when members were last told.
    told_stake = models.FloatField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    muted_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "key"], name="one_finding_a_fault")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("inspection:finding", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        """Ranked by the money at stake. What a rule finds is for the rule's author alone."""
        found = cls.objects.filter(Q(rule=None) | Q(rule__member=member), account__in=AdAccount.visible_to(member))
        return found.select_related("account", "rule").order_by("-stake", "pk")

    @property
    def sign(self) -> Sign:
        return Sign.model_validate(self.stored_sign)

    def show(self, sign: Sign, rule: Rule | None) -> None:
        self.kind, self.name, self.stake, self.rule = sign.kind, sign.name, sign.stake, rule
        self.stored_sign = sign.model_dump(mode="json")

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())

    @property
    def is_muted_for_good(self) -> bool:
        return self.muted_until == FOR_GOOD

    @property
    def state(self) -> State:
        return State.MUTED if self.is_muted else State.CLOSED if self.closed_at else State.OPEN

    @property
    def title(self) -> str:
        return _("Your rule holds: %(rule)s") % {"rule": self.rule.text} if self.rule else words.title(self.sign)

    @property
    def text(self) -> str:
        """The evidence, with its figures and days."""
        return words.evidence(self.sign, self.account.currency)

    @property
    def sides(self) -> list[str]:
        return [words.sentence(side, self.account.currency) for side in self.sign.also]

    @property
    def action(self) -> str:
        return words.action(self.sign)

    @property
    def question(self) -> str:
        """Asked in chat, it gives the diagnosis. Stale data has none."""
        return words.question(self.sign)

    @property
    def currency(self) -> str:
        return self.account.currency

    @property
    def stake_words(self) -> str:
        return words.stake(self.stake, self.account.currency)
