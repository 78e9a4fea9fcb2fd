"""Each day's usage as columns, against the budget."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import F, Sum
from django.utils.translation import gettext as _

from apps.configuration.settings import Models
from apps.llm import usage
from apps.traces.values import money

DAYS = 30


@dataclass(frozen=True)
class Column:
    day: date
    figure: str
    # As a percentage of the chart's.
    height: float
    is_spent: bool


@dataclass(frozen=True)
class Chart:
    title: str
    columns: list[Column]
    budget: str
    budget_height: float


def charts(models: Models) -> list[Chart]:
    sums = usage.recent(DAYS).order_by().values_list("day")
    rows = list(sums.annotate(tokens=Sum(F("prompt_tokens") + F("output_tokens")), money=Sum("cost")))
    return [
        chart(_("Tokens today"), {day: tokens for day, tokens, _cost in rows}, models.daily_tokens, "{:,.0f}".format),
        chart(_("Model cost today"), {day: cost for day, _tokens, cost in rows}, models.daily_cost, money),
    ]


def chart(title: str, used: dict[date, float], budget: float | None, written: Callable[[float], str]) -> Chart:
    today, top = usage.today(), max([budget or 0, *used.values()]) or 1
    amounts = {day: used.get(day, 0) for day in (today - timedelta(days=ago) for ago in reversed(range(DAYS)))}
    columns = [
        Column(day, written(amount), round(amount / top * 100, 1), bool(budget and amount >= budget))
        for day, amount in amounts.items()
    ]
    return Chart(title, columns, written(budget) if budget else "", round((budget or 0) / top * 100, 1))
