from datetime import date, datetime
from typing import Any, ClassVar, Self
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django_scopes import ScopedManager

from apps.accounts.models import Member, Owned


class AdAccount(Owned):
    """One advertiser's figures, from one platform and in one currency. Both are set by the first import."""

    name = models.CharField(max_length=100)
    platform = models.CharField(max_length=40, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    time_zone = models.CharField(max_length=64, default="Asia/Shanghai")
    simulated = models.BooleanField(default=False)
    members = models.ManyToManyField(Member, related_name="ad_accounts")
    # Rises with every change to the figures or names, so that each process may cache what it knows of them.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.all() if member.is_operator else cls.objects.filter(members=member)

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.time_zone)).date()


class Import(Owned):
    """One uploaded file."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="imports")


class Report(Owned):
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


class Entity(models.Model):
    """A campaign, product, keyword or the like, under its newest name."""

    account = models.ForeignKey(AdAccount, models.CASCADE, related_name="entities")
    dimension = models.CharField(max_length=20)
    external_id = models.TextField(blank=True)
    name = models.TextField()

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="account__organisation")


def entity_column() -> "models.BigIntegerField[Any, Any]":
    # No foreign key: checking ten of them for each row would cost more than the rest of an import.
    return models.BigIntegerField(null=True)


def metric_column() -> "models.DecimalField[Any, Any]":
    return models.DecimalField(max_digits=24, decimal_places=6, null=True)


class Figure(models.Model):
    """One row in force, for a day or a span of days. A metric that its report lacks is null, and a blank cell is 0."""

    report = models.ForeignKey(Report, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    start = models.DateField(null=True)
    end = models.DateField(null=True)

    scene = entity_column()
    campaign = entity_column()
    ad_group = entity_column()
    product = entity_column()
    keyword = entity_column()
    search_term = entity_column()
    audience = entity_column()
    creative = entity_column()
    region = entity_column()
    device = entity_column()

    spend = metric_column()
    impressions = metric_column()
    clicks = metric_column()
    orders = metric_column()
    revenue = metric_column()
    carts = metric_column()
    favorites = metric_column()

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="report__organisation")

    class Meta:
        indexes = [models.Index(fields=["report", "start"], name="figure_report_start")]
