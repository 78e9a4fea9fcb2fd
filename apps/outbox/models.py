from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned


class Kind(models.TextChoices):
    EMAIL = "email", _("E-mail")
    DINGTALK = "dingtalk", _("DingTalk")
    FEISHU = "feishu", _("Feishu")
    WECOM = "wecom", _("WeCom")


class Channel(Owned):
    """Somewhere that a member has messages sent."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=100)
    # A webhook's address is its password, so only a hint of it is ever shown.
    hint = models.CharField(max_length=300)
    sealed_address = models.TextField()
    sealed_secret = models.TextField()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(member=member).order_by("created_at")


class Delivery(Owned):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting to be sent")
        SENDING = "sending", _("Being sent")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    # What it tells of, such as a briefing, for the app that sent it.
    topic = models.CharField(max_length=20)
    subject_id = models.UUIDField(null=True, db_index=True)
    message = models.JSONField()
    language = models.CharField(max_length=10)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True, db_index=True)
    error = models.TextField(blank=True)

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(channel__member=member).select_related("channel").order_by("-created_at")

    @property
    def title(self) -> str:
        return str(self.message["title"])
