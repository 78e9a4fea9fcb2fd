"""A made-up shop's reports. A day's figures depend on nothing but its date."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from itertools import product
from random import Random

import yaml
from django.conf import settings
from pydantic import BaseModel

from apps.ads.reports import Named, ReadReport, Row
from apps.ads.vocabulary import SUMS, Dimension, Metric

CUTS = {
    "计划报表": (Dimension.SCENE, Dimension.CAMPAIGN),
    "商品报表": (Dimension.SCENE, Dimension.CAMPAIGN, Dimension.PRODUCT),
    "关键词报表": (Dimension.SCENE, Dimension.CAMPAIGN, Dimension.KEYWORD),
}
SEASON_DAYS = 90
WEEKEND_LIFT = 1.15

Cell = tuple[date, dict[Dimension, Named], dict[Metric, Decimal]]


class Product(BaseModel):
    name: str
    price: int


class Plan(BaseModel):
    id: str
    name: str
    scene: str
    impressions: int
    ctr: float
    cpc: float
    cvr: float
    swing: float
    products: list[str]
    keywords: list[str] = []


class Shop(BaseModel):
    products: dict[str, Product]
    plans: list[Plan]


@cache
def shop() -> Shop:
    return Shop.model_validate(yaml.safe_load((settings.ASSETS / "fixtures" / "demo_shop.yaml").read_bytes()))


def reports(start: date, end: date) -> list[ReadReport]:
    """Every cut is summed from the same cells, so the cuts agree on each plan that they list."""
    days = [start + timedelta(offset) for offset in range((end - start).days + 1)]
    cells = [cell for day in days for plan in shop().plans for cell in cells_of(plan, day)]
    return [report(table, dimensions, cells, start, end) for table, dimensions in CUTS.items()]


def cells_of(plan: Plan, day: date) -> Iterator[Cell]:
    """A day of one plan, for each of its products and keywords."""
    random = Random(f"{plan.id} {day}")
    pairs = list(product(plan.products, plan.keywords or [""]))
    shares = [1 / rank for rank in range(1, len(pairs) + 1)]
    season = 1 + plan.swing * math.sin(2 * math.pi * day.toordinal() / SEASON_DAYS)
    volume = plan.impressions * season * (WEEKEND_LIFT if day.weekday() >= 5 else 1) * random.uniform(0.88, 1.12)
    for (product_id, keyword), share in zip(pairs, shares, strict=True):
        item = shop().products[product_id]
        impressions = round(volume * share / sum(shares) * random.uniform(0.85, 1.15))
        clicks = round(impressions * plan.ctr * random.uniform(0.85, 1.15))
        orders = sum(random.random() < plan.cvr for _click in range(clicks))
        entities = {
            Dimension.SCENE: Named("", plan.scene),
            Dimension.CAMPAIGN: Named(plan.id, plan.name),
            Dimension.PRODUCT: Named(product_id, item.name),
        }
        if keyword:
            entities[Dimension.KEYWORD] = Named("", keyword)
        values = {
            Metric.SPEND: clicks * plan.cpc * random.uniform(0.9, 1.1),
            Metric.IMPRESSIONS: impressions,
            Metric.CLICKS: clicks,
            Metric.ORDERS: orders,
            Metric.REVENUE: orders * item.price * random.uniform(0.85, 1.1),
            Metric.CARTS: orders + round(clicks * random.uniform(0.04, 0.09)),
            Metric.FAVORITES: round(clicks * random.uniform(0.02, 0.05)),
        }
        yield day, entities, {metric: round(Decimal(value), 2) for metric, value in values.items()}


def report(table: str, dimensions: tuple[Dimension, ...], cells: list[Cell], start: date, end: date) -> ReadReport:
    groups = defaultdict(list)
    for day, entities, values in cells:
        if dimensions[-1] in entities:
            groups[day, tuple(entities[dimension] for dimension in dimensions)].append(values)
    rows = [
        Row(day, day, named, tuple(sum((values[metric] for values in group), Decimal()) for metric in SUMS))
        for (day, named), group in groups.items()
    ]
    return ReadReport(
        table=table,
        platform="",
        currency="CNY",
        dimensions=dimensions,
        metrics=SUMS,
        daily=True,
        start=start,
        end=end,
        partial=False,
        rows=rows,
        totals={metric: sum((row.values[place] for row in rows), Decimal()) for place, metric in enumerate(SUMS)},
        left_out=(),
        warnings=(),
        columns={},
    )
