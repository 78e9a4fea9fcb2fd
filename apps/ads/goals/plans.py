"""An account's plans with their goals, beside what each has lately spent."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from apps.ads.goals.reading import plan_goals
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.cuts import extent, suitable
from apps.ads.query.result import Row, Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import Order, Query
from apps.ads.vocabulary import Dimension, Metric
from apps.core.text import fold
from apps.phrases.period import Period

RECENT_DAYS = 7


@dataclass(frozen=True)
class Plan:
    id: int
    external_id: str
    name: str
    budget: Decimal | None
    bid: Decimal | None
    # Over the last days that the reports cover.
    daily_spend: float | None
    cpc: float | None


def plans_of(account: AdAccount, search: str = "") -> list[Plan]:
    """Those that spend most come first, since theirs are the goals that matter."""
    goals, recent, words = plan_goals(account), recent_figures(account), fold(search).split()
    plans = []
    entities = account.entities.filter(dimension=Dimension.CAMPAIGN).order_by("name", "id")
    for plan, external_id, name in entities.values_list("id", "external_id", "name"):
        if all(word in fold(f"{name} {external_id}") for word in words):
            goal, row = goals.get(plan), recent.get(plan, {})
            budget, bid = (goal.budget, goal.bid) if goal else (None, None)
            plans.append(Plan(plan, external_id, name, budget, bid, figure(row, "spend_per_day"), figure(row, "cpc")))
    return sorted(plans, key=lambda plan: -(plan.daily_spend or 0))


def figure(row: Row, key: str) -> float | None:
    return None if (value := row.get(key)) is None else float(value)


def recent_figures(account: AdAccount) -> dict[object, Row]:
    catalog, today = catalog_of(account), account.today()
    query = Query(
        period=Period(start=today, end=today),
        metrics=(Metric.SPEND, Metric.CPC) if Metric.CLICKS in catalog.metrics else (Metric.SPEND,),
        by=(Dimension.CAMPAIGN,),
        order=Order(metric=Metric.SPEND),
        per_day=True,
    )
    try:
        last = extent(suitable(catalog, query)).end
        period = Period(start=last - timedelta(RECENT_DAYS - 1), end=last)
        result = run(catalog, query.model_copy(update={"period": period}))
    except Unanswerable:
        return {}
    return {key[Dimension.CAMPAIGN]: row for key, row in zip(result.keys, result.rows, strict=True)}
