"""The two periods of a diagnosis, read from the reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from apps.ads.query.catalog import Catalog
from apps.ads.query.cuts import extent, overlaps, suitable
from apps.ads.query.result import Result, Row, Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import Filter, Query, unique
from apps.ads.vocabulary import DEPTH, RATIOS, SUMS, Dimension, Metric
from apps.advisor.diagnosis.split import Funnel
from apps.advisor.history import MAX_DAYS, Days, History, NotDaily, Series, Sums, history_of, name_of, no_figures
from apps.advisor.noise import PAST_DAYS, Move, compare
from apps.phrases.period import FIRST_DAY, Period

# Plans are told apart while their days fit in this many rows; the smaller ones are then taken together.
MOST_CELLS = 14_000
FEWEST_PLANS, MOST_PLANS = 20, 200


@dataclass(frozen=True, eq=False)
class Comparison:
    metric: Metric
    history: History
    period: Period
    against: Period
    # The days of sales, which teach nothing about noise.
    sales: Sequence[Period] = ()

    @cached_property
    def funnel(self) -> Funnel:
        return Funnel.of(self.metric, self.history.columns)

    @cached_property
    def before(self) -> Days:
        return self.history.within(self.against)

    @cached_property
    def after(self) -> Days:
        return self.history.within(self.period)

    @property
    def days(self) -> tuple[int, int]:
        return int(self.before.sum()), int(self.after.sum())

    @property
    def per_day(self) -> bool:
        return self.days[0] != self.days[1]

    @cached_property
    def plans(self) -> tuple[list[Sums], list[Sums]]:
        """Each plan's sums in the earlier period, and in this one."""
        pairs = [self.sums(self.history.series(row)) for row in range(len(self.history.ids))]
        return [old for old, _new in pairs], [new for _old, new in pairs]

    def sums(self, series: Series) -> tuple[Sums, Sums]:
        old, new = (
            {column: value / (count if self.per_day else 1) for column, value in series.sums(days).items()}
            for days, count in zip((self.before, self.after), self.days, strict=True)
        )
        return old, new

    @cached_property
    def unusual(self) -> Days:
        """None, when so much is sale that the other days could teach nothing."""
        days = self.history.within(*self.sales)
        return days if (self.history.covered & ~days & ~self.after).sum() >= 14 else self.history.within()

    def move(self, series: Series, metric: Metric, per: Metric | None = None, after: Days | None = None) -> Move:
        return compare(series, metric, self.before, self.after if after is None else after, self.unusual, per)


def plan_dimension(catalog: Catalog, query: Query) -> Dimension | None:
    """Campaigns, or else the coarsest thing that the reports for the period list."""
    holdings = [each for each in suitable(catalog, query) if any(overlaps(span, query.period) for span in each.spans)]
    listed = frozenset().union(*(holding.dimensions for holding in holdings))
    return min(listed, key=lambda each: (each != Dimension.CAMPAIGN, DEPTH[each]), default=None)


def history_for(
    catalog: Catalog, metric: Metric, period: Period, against: Period, filters: Sequence[Filter]
) -> History:
    query = Query(period=period, metrics=(metric,), filters=tuple(filters))
    available = extent(suitable(catalog, query))
    for each in (period, against):
        if not overlaps((available.start, available.end), each):
            raise no_figures(each, available)
    by = plan_dimension(catalog, query)
    start = max(
        available.start, min(against.start, max(period.start, FIRST_DAY + timedelta(PAST_DAYS)) - timedelta(PAST_DAYS))
    )
    span = Period(start=start, end=min(available.end, max(period.end, against.end)))
    most = min(max(MOST_CELLS // span.days, FEWEST_PLANS), MOST_PLANS)
    try:
        history = history_of(catalog, span, by, filters, (metric,), period, most)
        if history.within(against).any():
            return history
    except NotDaily:
        pass
    return totals_of(catalog, metric, period, against, by, filters)


def totals_of(
    catalog: Catalog, metric: Metric, period: Period, against: Period, by: Dimension | None, filters: Sequence[Filter]
) -> History:
    """The two periods' totals, each spread evenly over its days. It takes any report, and is quick on a huge one."""
    span = Period(start=min(period.start, against.start), end=max(period.end, against.end))
    if overlaps((period.start, period.end), against) or span.days > MAX_DAYS:
        raise Unanswerable(_("These periods cannot be compared without daily figures for both."))
    # The first metric orders the rows.
    metrics = tuple(each for each in SUMS if each in RATIOS.get(metric, (metric,)))
    query = Query(period=period, metrics=metrics, overview=True, by=(by,) if by else (), filters=tuple(filters))
    results = [
        run(catalog, query.model_copy(update={"period": each, "limit": MOST_PLANS})) for each in (against, period)
    ]
    ids = unique(id for result in results for key in result.keys if by and isinstance(id := key[by], int))
    columns = [each for each in SUMS if all(each in result.metrics for result in results)]
    # One more row holds whatever is not listed.
    cells = {column: np.zeros((len(ids) + 1, span.days)) for column in columns}
    covered = np.zeros(span.days, dtype=bool)
    for result in results:
        if not result.source:
            raise no_figures(result.query.period, result.available or span)
        first = (result.source.first - span.start).days
        days = slice(first, first + result.source.days)
        covered[days] = True
        rows = rows_of(catalog, result, ids)
        for column, values in cells.items():
            listed = [float(row.get(column) or 0) for row in rows]
            rest = round(float(result.whole.get(column) or 0) - sum(listed), 6)
            values[:, days] = np.array([*listed, rest])[:, None] / result.source.days
    kept: tuple[int | None, ...] = (*ids, None) if any(values[-1].any() for values in cells.values()) else ids
    return History(
        period=span,
        by=by,
        ids=kept,
        names=tuple(name_of(id, by, catalog) for id in kept),
        columns={column: values[: len(kept)] for column, values in cells.items()},
        covered=covered,
        partial=any(result.source and result.source.partial for result in results),
        daily=False,
    )


def rows_of(catalog: Catalog, result: Result, ids: Sequence[int]) -> list[Row]:
    """What is among the largest of one period may be far down the other's list."""
    if not ids:
        return []
    by = result.query.by[0]
    if result.candidates > len(result.rows):
        chosen = Filter(dimensions=(by,), keys=tuple({by: id} for id in ids))
        result = run(
            catalog, result.query.model_copy(update={"filters": (*result.query.filters, chosen), "limit": None})
        )
    found = {key[by]: row for key, row in zip(result.keys, result.rows, strict=True)}
    return [found.get(id, {}) for id in ids]
