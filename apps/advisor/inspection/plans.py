"""One plan's days, as the checks look at them."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np

from apps.ads.vocabulary import Metric
from apps.advisor.history import Days, History, Series
from apps.advisor.inspection.signs import Kind, Sign

LEARNING_DAYS = 3
# The least share of a day's orders that is taken to be in a report ending on that day, or on the next.
ARRIVED = (0.95, 0.85)
SOLD = (Metric.ORDERS, Metric.REVENUE)


def first(days: Days, count: int) -> Days:
    return days & (np.cumsum(days) <= count)


def last(days: Days, count: int) -> Days:
    return first(days[::-1], count)[::-1]


def before(days: Days) -> Days:
    """All days up to the first of these."""
    return np.asarray(np.cumsum(days) == 0)


def after(days: Days) -> Days:
    return before(days[::-1])[::-1]


@dataclass(frozen=True, eq=False)
class Plan:
    """Or, with no id, the whole account. Its history ends on the last whole day of the reports."""

    history: History
    series: Series
    on_sale: Days
    id: int | None = None
    name: str = ""

    def has(self, *metrics: Metric) -> bool:
        return all(metric in self.series.columns for metric in metrics)

    @cached_property
    def active(self) -> Days:
        return self.series.active & self.series.covered

    @cached_property
    def learning(self) -> Days:
        """Its first days, if the reports show that it began."""
        began = (before(self.active) & self.series.covered).any()
        return first(self.active, LEARNING_DAYS if began else 0)

    @cached_property
    def judged(self) -> Days:
        return self.active & ~self.learning

    @cached_property
    def ordinary(self) -> Days:
        return self.judged & ~self.on_sale

    @cached_property
    def settled(self) -> Series:
        """With the orders that may yet be attributed to the last days."""
        arrived = np.concatenate([np.ones(len(self.active) - len(ARRIVED)), ARRIVED])
        sold = {metric: self.series.columns[metric] / arrived for metric in SOLD if self.has(metric)}
        return replace(self.series, columns=self.series.columns | sold)

    def total(self, metric: Metric, days: Days) -> float:
        return float(self.series.columns[metric][days].sum()) if self.has(metric) else 0

    def daily(self, metric: Metric, days: Days) -> float:
        return self.total(metric, days) / max(int(days.sum()), 1)

    def worth(self, days: Days) -> float:
        """What it brings in a day, or else what it costs."""
        return self.daily(Metric.REVENUE, days) or self.daily(Metric.SPEND, days)

    def span(self, days: Days) -> tuple[date, date]:
        places = np.flatnonzero(days)
        return self.history.day(places[0]), self.history.day(places[-1])

    def sign(self, kind: Kind, days: Days, stake: float, **figures: Any) -> Sign:
        since, until = self.span(days)
        stake = round(max(stake, 0), 2)
        return Sign(kind=kind, since=since, until=until, stake=stake, entity=self.id, name=self.name, **figures)
