"""A made-up shop's reports. A day's figures depend on its date alone, but for the faults of the week before today."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, cached_property
from itertools import product
from random import Random
from typing import Literal, NamedTuple

import yaml
from django.conf import settings
from pydantic import BaseModel, Field

from apps.ads.reports import Named, ReadReport, Row
from apps.ads.vocabulary import SUMS, Dimension

PLAN = (Dimension.SCENE, Dimension.CAMPAIGN)
CUTS = {
    "计划报表": PLAN,
    "商品报表": (*PLAN, Dimension.PRODUCT),
    "关键词报表": (*PLAN, Dimension.KEYWORD),
    "搜索词报表": (*PLAN, Dimension.KEYWORD, Dimension.SEARCH_TERM),
}
SEASON_DAYS = 90
WEEKEND_LIFT = 1.15
FAULT_DAYS = 7

Factor = Literal["impressions", "ctr", "cpc", "cvr"]


class Product(BaseModel):
    name: str
    price: int


class Search(BaseModel):
    term: str
    share: float
    converts: float


class Fault(BaseModel):
    factor: Factor
    times: float
    days: int = Field(le=FAULT_DAYS)
    gradual: bool = False


class Slot(NamedTuple):
    """The finest part of a plan: one product under one keyword and search term."""

    # Its entities in each cut that lists it.
    rows: dict[str, tuple[Named, ...]]
    price: int
    share: float
    converts: float


class Plan(BaseModel):
    id: str
    name: str
    scene: str
    impressions: int
    ctr: float
    cpc: float
    cvr: float
    swing: float
    budget: Decimal
    bid: Decimal
    fault: Fault | None = None
    products: list[str]
    keywords: list[str] = []

    def level(self, factor: Factor, days_ago: int) -> float:
        usual: float = getattr(self, factor)
        if not (fault := self.fault) or fault.factor != factor or days_ago > fault.days:
            return usual
        reached = (fault.days - days_ago + 1) / fault.days if fault.gradual else 1
        return usual * (1 + (fault.times - 1) * reached)

    @cached_property
    def slots(self) -> list[Slot]:
        pairs = list(product(self.products, self.keywords or [""]))
        whole = sum(1 / rank for rank in range(1, len(pairs) + 1))
        slots = []
        for rank, (product_id, keyword) in enumerate(pairs, 1):
            item, others = shop().products[product_id], shop().searches.get(keyword, [])
            for search in [Search(term=keyword, share=1 - sum(each.share for each in others), converts=1), *others]:
                named = {
                    Dimension.SCENE: Named("", self.scene),
                    Dimension.CAMPAIGN: Named(self.id, self.name),
                    Dimension.PRODUCT: Named(product_id, item.name),
                    Dimension.KEYWORD: Named("", keyword),
                    Dimension.SEARCH_TERM: Named("", search.term),
                }
                rows = {table: tuple(map(named.__getitem__, cut)) for table, cut in CUTS.items() if named[cut[-1]].name}
                slots.append(Slot(rows, item.price, search.share / rank / whole, search.converts))
        return slots


class Shop(BaseModel):
    target_roi: Decimal
    products: dict[str, Product]
    plans: list[Plan]
    searches: dict[str, list[Search]]


@cache
def shop() -> Shop:
    return Shop.model_validate(yaml.safe_load((settings.ASSETS / "fixtures" / "demo_shop.yaml").read_bytes()))


def reports(start: date, end: date, today: date) -> list[ReadReport]:
    """Every cut is summed from the same cells, so the cuts agree on each plan that they list."""
    cuts: dict[str, dict[tuple[date, tuple[Named, ...]], list[tuple[int, ...]]]] = {
        table: defaultdict(list) for table in CUTS
    }
    for offset, plan in product(range((end - start).days + 1), shop().plans):
        day = start + timedelta(offset)
        for slot, values in zip(plan.slots, cells_of(plan, day, today), strict=True):
            for table, named in slot.rows.items():
                cuts[table][day, named].append(values)
    return [
        report(table, [Row(day, day, named, summed(cells)) for (day, named), cells in groups.items()], start, end)
        for table, groups in cuts.items()
    ]


def cells_of(plan: Plan, day: date, today: date) -> Iterator[tuple[int, ...]]:
    """A day of each of a plan's slots, in the order of `SUMS`, with money in cents."""
    random, ago = Random(f"{plan.id} {day}"), (today - day).days
    ctr, cvr = plan.level("ctr", ago), plan.level("cvr", ago)
    cpc = plan.level("cpc", ago) * random.uniform(0.96, 1.04)
    season = 1 + plan.swing * math.sin(2 * math.pi * day.toordinal() / SEASON_DAYS)
    demand = plan.level("impressions", ago) * season * random.uniform(0.88, 1.12)
    volume = min(demand * (WEEKEND_LIFT if day.weekday() >= 5 else 1), float(plan.budget) / (ctr * cpc))
    left = int(plan.budget * 100)
    for slot in plan.slots:
        impressions = round(volume * slot.share * random.uniform(0.9, 1.1))
        clicks = round(impressions * ctr * random.uniform(0.9, 1.1))
        # Rounded up as often as its fraction says, so that a slot with few clicks still sells now and then.
        orders = int(clicks * cvr * slot.converts * random.uniform(0.6, 1.4) + random.random())
        spend = min(left, round(100 * clicks * cpc * random.uniform(0.92, 1.08)))
        left -= spend
        revenue = round(100 * orders * slot.price * random.uniform(0.85, 1.1))
        carts, favorites = orders + round(clicks * random.uniform(0.04, 0.09)), clicks * random.uniform(0.02, 0.05)
        yield spend, impressions, clicks, orders, revenue, carts, round(favorites)


def summed(cells: list[tuple[int, ...]]) -> tuple[Decimal, ...]:
    spend, impressions, clicks, orders, revenue, carts, favorites = map(Decimal, map(sum, zip(*cells, strict=True)))
    return spend.scaleb(-2), impressions, clicks, orders, revenue.scaleb(-2), carts, favorites


def report(table: str, rows: list[Row], start: date, end: date) -> ReadReport:
    columns = zip(*(row.values for row in rows), strict=True)
    return ReadReport(
        table=table,
        platform="",
        currency="CNY",
        dimensions=CUTS[table],
        metrics=SUMS,
        daily=True,
        start=start,
        end=end,
        partial=False,
        rows=rows,
        totals={metric: sum(column, Decimal()) for metric, column in zip(SUMS, columns, strict=True)},
        left_out=(),
        warnings=(),
        columns={},
    )
