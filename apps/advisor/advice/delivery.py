"""Whether ads have stopped being shown, since when, and what the figures and the settings say about it."""

from datetime import date, timedelta
from typing import Literal

from pydantic import BaseModel

from apps.ads.goals.reading import Goals
from apps.ads.query.catalog import Catalog
from apps.ads.query.cuts import extent, suitable
from apps.ads.query.names import Named
from apps.ads.query.run import run
from apps.ads.query.spec import Order, Query
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.advice.figures import Sums, by_entity, days_of, ending, held, only, ratio, sums_of
from apps.phrases.period import Period

HISTORY, WEEK, RECENT = 90, 7, 3  # days
# Below this share of its usual level, delivery has as good as stopped.
TRICKLE = 0.3
# Platforms warn of a live campaign with fewer impressions a day.
FEW_IMPRESSIONS = 100
BUDGET_SPENT, BID_TOO_LOW = 0.9, 0.8
MOST_PLANS, MOST_LISTED = 500, 10

Flow = Literal[Metric.IMPRESSIONS, Metric.CLICKS, Metric.SPEND]


class Plan(BaseModel):
    id: int
    name: str
    usual: float


class Limits(BaseModel):
    """A campaign's settings, beside what it spent and what a click costs in the account."""

    name: str
    budget: float | None
    bid: float | None
    daily_spend: float
    going_cpc: float | None

    @property
    def is_capped(self) -> bool:
        return bool(self.budget and self.daily_spend >= BUDGET_SPENT * self.budget)

    @property
    def is_outbid(self) -> bool:
        return bool(self.bid and self.going_cpc and self.bid < BID_TOO_LOW * self.going_cpc)


class Delivery(BaseModel):
    metric: Metric
    name: str
    currency: str
    state: Literal["delivering", "low", "stopped", "never"]
    # The day that was judged, and whether the reports end before the one asked about.
    day: date
    is_stale: bool
    value: float
    # The daily average of the week before it stopped or fell, or of the last week.
    usual: float
    since: date | None = None
    # Of the days since, when the question is about clicks or spend.
    impressions: float | None = None
    # The rest of the account on that day, when one entity is asked about.
    others: float | None = None
    is_partial: bool = False
    days: list[tuple[date, float]] = []
    stopped: list[Plan] = []
    limits: list[Limits] = []


def check(catalog: Catalog, goals: Goals, metric: Metric, entity: Named | None, wanted: date) -> Delivery:
    query = Query(period=ending(wanted, HISTORY), metrics=(metric,), by=(Dimension.DATE,), filters=only(entity))
    known = extent(suitable(catalog, query))
    day = max(min(wanted, known.end), known.start)
    period = Period(start=max(known.start, day - timedelta(HISTORY - 1)), end=day)
    metrics = held(catalog, entity.dimension if entity else None, metric)
    result = run(catalog, query.model_copy(update={"period": period, "metrics": metrics}))
    rows = {key[Dimension.DATE]: sums_of(row, metrics) for key, row in zip(result.keys, result.rows, strict=True)}
    spans = [span for holding in suitable(catalog, query) for span in holding.spans]
    # A day that no report covers is unknown, and not a day without delivery.
    days = [each for each in days_of(period) if any(start <= each <= end for start, end in spans)] or [day]
    values = [rows.get(each, {}).get(metric, 0.0) for each in days]
    found = Delivery(
        metric=metric,
        name=entity.name if entity else "",
        currency=catalog.currency,
        state="delivering",
        day=days[-1],
        is_stale=days[-1] < wanted,
        value=values[-1],
        usual=mean(values[-WEEK:]),
        is_partial=bool(result.source and result.source.partial),
        days=list(zip(days, values, strict=True))[-4 * WEEK :],
    )
    judge(found, days, values)
    if found.since and metric != Metric.IMPRESSIONS and Metric.IMPRESSIONS in metrics:
        found.impressions = sum(rows[each][Metric.IMPRESSIONS] for each in days if each >= found.since and each in rows)
    if entity:
        whole = run(catalog, Query(period=ending(found.day, 1), metrics=(metric,), over=(entity.dimension,))).whole
        found.others = sums_of(whole, [metric])[metric] - found.value
    if Dimension.CAMPAIGN in catalog.dimensions and (not entity or entity.dimension == Dimension.CAMPAIGN):
        add_plans(found, catalog, goals, entity)
    return found


def mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 0


def judge(found: Delivery, days: list[date], values: list[float]) -> None:
    if not any(values):
        found.state, found.since = "never", days[0]
    elif not values[-1]:
        first = max(place for place, value in enumerate(values) if value) + 1
        found.state, found.since, found.usual = "stopped", days[first], mean(values[:first][-WEEK:])
    elif first := fall_in(values):
        found.state, found.since, found.usual = "low", days[first], mean(values[:first][-WEEK:])
    elif found.metric == Metric.IMPRESSIONS and found.usual < FEW_IMPRESSIONS:
        found.state = "low"


def fall_in(values: list[float]) -> int:
    """The place from which every day is a trickle of the week before, or 0."""
    places = range(max(RECENT, len(values) - 4 * WEEK), len(values))
    return next((at for at in places if max(values[at:]) < TRICKLE * min(values[at - 1], mean(values[:at][-WEEK:]))), 0)


def add_plans(found: Delivery, catalog: Catalog, goals: Goals, entity: Named | None) -> None:
    metric = found.metric
    metrics = held(catalog, Dimension.CAMPAIGN, metric)

    def plans(period: Period) -> tuple[dict[int, Sums], Sums, int]:
        query = Query(
            period=period, metrics=metrics, by=(Dimension.CAMPAIGN,), order=Order(metric=metric), limit=MOST_PLANS
        )
        result = run(catalog, query)
        return (
            by_entity(result, Dimension.CAMPAIGN),
            sums_of(result.whole, metrics),
            result.source.days if result.source else 0,
        )

    last_good = found.since - timedelta(1) if found.since and found.state != "never" else found.day
    before, whole, days = plans(ending(last_good, 2 * WEEK))
    if not entity and found.state != "never" and days:
        now, _whole, covered = plans(ending(found.day, 1))
        silent = [id for id, sums in before.items() if covered and sums[metric] and not now.get(id, {}).get(metric)]
        found.stopped = [
            Plan(id=id, name=catalog.names.name(id), usual=before[id][metric] / days) for id in silent[:MOST_LISTED]
        ]
    recent, _whole, days = plans(ending(last_good, RECENT))
    limits = [
        Limits(
            name=catalog.names.name(id),
            budget=goals.budgets.get(id),
            bid=goals.bids.get(id),
            daily_spend=recent.get(id, {}).get(Metric.SPEND, 0) / max(days, 1),
            going_cpc=ratio(before.get(id, {}), Metric.CPC) or ratio(whole, Metric.CPC),
        )
        for id in ([entity.id] if entity else sorted({*goals.budgets, *goals.bids}))
    ]
    found.limits = sorted(limits, key=lambda each: not (each.is_capped or each.is_outbid))[:MOST_LISTED]
