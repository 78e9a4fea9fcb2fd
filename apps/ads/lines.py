"""The columns that every table of figures has."""

from typing import Any, ClassVar, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django_scopes import ScopedManager


def entity_column() -> "models.BigIntegerField[Any, Any]":
    # No foreign key: checking ten of them for each row would cost more than the rest of an import.
    return models.BigIntegerField(null=True)


def metric_column() -> "models.DecimalField[Any, Any]":
    return models.DecimalField(max_digits=24, decimal_places=6, null=True)


class Line(models.Model):
    """One row of a report, for a day or a span of days. A metric that its report lacks is null; a blank cell is 0."""

    report = models.ForeignKey("ads.Report", models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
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

    # The row's mentions that have no id, since another import can change which entity such a name means.
    mentions = ArrayField(models.BigIntegerField(), null=True)

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="report__organisation")

    class Meta:
        abstract = True
