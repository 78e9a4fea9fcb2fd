from datetime import datetime, time
from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.ads.models import AdAccount
from apps.cards.blocks import Card
from apps.core.timetable import Timetable
from apps.outbox.models import Channel

LONGEST_QUESTION = 1000


class Kind(models.TextChoices):
    MORNING = "morning", _("Morning briefing")
    EVENING = "evening", _("Evening briefing")
    WEEKLY = "weekly", _("Weekly briefing")
    REPORT = "report", _("Recurring report")


class Cadence(models.TextChoices):
    DAILY = "daily", pgettext_lazy("cadence", "Every day")
    WEEKLY = "weekly", pgettext_lazy("cadence", "Every week")
    MONTHLY = "monthly", pgettext_lazy("cadence", "Every month")


BRIEFINGS = (Kind.MORNING, Kind.EVENING, Kind.WEEKLY)
USUAL_TIMES = {Kind.MORNING: time(8), Kind.EVENING: time(20), Kind.WEEKLY: time(9), Kind.REPORT: time(9)}


def seen_by(member: Member) -> Q:
    """It is theirs, and so is its account still."""
    return Q(member=member) & (Q(account=None) | Q(account__in=AdAccount.visible_to(member)))


class Subscription(Owned):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # A question that needs no reports may have none.
    account = models.ForeignKey(AdAccount, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    question = models.TextField(blank=True)
    cadence = models.CharField(max_length=10, choices=Cadence, default=Cadence.DAILY)
    at = models.TimeField()
    weekday = models.PositiveSmallIntegerField(default=0)  # Monday is 0
    day = models.PositiveSmallIntegerField(default=1)
    # Blank for the account's, and for the language that the member last asked in.
    time_zone = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=10, blank=True)
    channels = models.ManyToManyField(Channel, related_name="+")
    paused = models.BooleanField(default=False)
    # A briefing's row is kept, or the default would come back.
    deleted = models.BooleanField(default=False)
    # Nothing is sent for a time before this, nor twice for one day.
    since = models.DateTimeField(default=timezone.now)
    last_day = models.DateField(null=True)
    # Set by an import.
    follow_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "account", "kind"], condition=~Q(kind="report"), name="one_subscription_a_briefing"
            )
        ]

    def __str__(self) -> str:
        return self.question or str(Kind(self.kind).label)

    def get_absolute_url(self) -> str:
        return reverse("briefings:subscription", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(seen_by(member), deleted=False).select_related("account")

    @property
    def zone(self) -> str:
        return self.time_zone or (self.account.time_zone if self.account else settings.TIME_ZONE)

    @property
    def timetable(self) -> Timetable:
        weekday = self.weekday if self.cadence == Cadence.WEEKLY else None
        return Timetable(self.at, ZoneInfo(self.zone), weekday, self.day if self.cadence == Cadence.MONTHLY else None)

    @property
    def next_at(self) -> datetime | None:
        return None if self.paused else self.timetable.next_after(timezone.now(), self.last_day)

    @property
    def when(self) -> str:
        patterns = {
            Cadence.DAILY: _("every day at %(time)s (%(zone)s)"),
            Cadence.WEEKLY: _("every %(weekday)s at %(time)s (%(zone)s)"),
            Cadence.MONTHLY: _("on day %(day)d of each month at %(time)s (%(zone)s)"),
        }
        facts = {"time": f"{self.at:%H:%M}", "zone": self.zone, "weekday": WEEKDAYS[self.weekday], "day": self.day}
        return patterns[Cadence(self.cadence)] % facts


class Briefing(Owned):
    """One edition of a subscription, as it was sent."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    account = models.ForeignKey(AdAccount, models.CASCADE, null=True, related_name="+")
    subscription = models.ForeignKey(Subscription, models.SET_NULL, null=True, related_name="briefings")
    kind = models.CharField(max_length=10, choices=Kind)
    question = models.TextField(blank=True)
    day = models.DateField()
    # The last day that had figures, and whether that was too early for it.
    until = models.DateField(null=True)
    is_stale = models.BooleanField(default=False)
    is_follow_up = models.BooleanField(default=False)
    # By language. A report has only its question's.
    cards = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["member", "account", "-created_at"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("briefings:briefing", args=[self.id])

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(seen_by(member)).select_related("account").order_by("-created_at")

    @property
    def name(self) -> str:
        return self.question or str(Kind(self.kind).label)

    @property
    def title(self) -> str:
        title = f"{self.name} · {self.day}"
        return _("%(title)s (updated)") % {"title": title} if self.is_follow_up else title

    @cached_property
    def card(self) -> Card:
        return Card.model_validate(self.cards.get(get_language()) or next(iter(self.cards.values())))
