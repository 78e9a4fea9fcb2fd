"""The metrics and dimensions that reports hold and questions name."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Metric(models.TextChoices):
    SPEND = "spend", _("Spend")
    IMPRESSIONS = "impressions", _("Impressions")
    CLICKS = "clicks", _("Clicks")
    ORDERS = "orders", _("Orders")
    REVENUE = "revenue", _("Revenue")
    CARTS = "carts", _("Add-to-carts")
    FAVORITES = "favorites", _("Favourites")
    CTR = "ctr", _("CTR")
    CVR = "cvr", _("Conversion rate")
    CPC = "cpc", _("CPC")
    CPM = "cpm", _("CPM")
    CPA = "cpa", _("Cost per order")
    ROI = "roi", _("ROI")
    ACOS = "acos", _("ACoS")
    AOV = "aov", _("Order value")


class Dimension(models.TextChoices):
    DATE = "date", _("Date")
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    SCENE = "scene", _("Scene")
    CAMPAIGN = "campaign", _("Campaign")
    AD_GROUP = "ad_group", _("Ad group")
    PRODUCT = "product", _("Product")
    KEYWORD = "keyword", _("Keyword")
    SEARCH_TERM = "search_term", pgettext_lazy("dimension", "Search term")
    AUDIENCE = "audience", _("Audience")
    CREATIVE = "creative", _("Creative")
    REGION = "region", _("Region")
    DEVICE = "device", _("Device")


# Numerator, denominator and scale. A ratio is always taken of sums.
RATIOS: dict[Metric, tuple[Metric, Metric, int]] = {
    Metric.CTR: (Metric.CLICKS, Metric.IMPRESSIONS, 1),
    Metric.CVR: (Metric.ORDERS, Metric.CLICKS, 1),
    Metric.CPC: (Metric.SPEND, Metric.CLICKS, 1),
    Metric.CPM: (Metric.SPEND, Metric.IMPRESSIONS, 1000),
    Metric.CPA: (Metric.SPEND, Metric.ORDERS, 1),
    Metric.ROI: (Metric.REVENUE, Metric.SPEND, 1),
    Metric.ACOS: (Metric.SPEND, Metric.REVENUE, 1),
    Metric.AOV: (Metric.REVENUE, Metric.ORDERS, 1),
}
SUMS = tuple(metric for metric in Metric if metric not in RATIOS)
MONEY = frozenset({Metric.SPEND, Metric.REVENUE, Metric.CPC, Metric.CPM, Metric.CPA, Metric.AOV})
FRACTIONS = frozenset({Metric.CTR, Metric.CVR, Metric.ACOS})
LOWER_IS_BETTER = frozenset({Metric.CPC, Metric.CPM, Metric.CPA, Metric.ACOS})

TIME_DIMENSIONS = (Dimension.DATE, Dimension.WEEK, Dimension.MONTH)
ENTITY_DIMENSIONS = tuple(dimension for dimension in Dimension if dimension not in TIME_DIMENSIONS)


def sums_behind(metric: Metric) -> tuple[Metric, ...]:
    """The report columns that a metric is computed from."""
    return RATIOS[metric][:2] if metric in RATIOS else (metric,)


# How finely each dimension divides an account's money.
DEPTH = {
    Dimension.SCENE: 0,
    Dimension.CAMPAIGN: 1,
    Dimension.DEVICE: 2,
    Dimension.REGION: 3,
    Dimension.AD_GROUP: 4,
    Dimension.PRODUCT: 5,
    Dimension.AUDIENCE: 6,
    Dimension.CREATIVE: 7,
    Dimension.KEYWORD: 8,
    Dimension.SEARCH_TERM: 12,
}
