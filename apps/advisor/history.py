"""An account's daily sums by entity, as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from apps.ads.query.catalog import Catalog
from apps.ads.query.cuts import Cut, choose, covered_days, cut_of, extent, overlaps, suitable
from apps.ads.query.result import Result, Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import MAX_ROWS, Filter, Query
from apps.ads.vocabulary import RATIOS, SUMS, Dimension, Metric
from apps.phrases.period import Period

MAX_DAYS = 1500
MOST_ENTITIES = 100

Values = NDArray[np.float64]
# One truth for each day of a history.
Days = NDArray[np.bool_]
Sums = dict[Metric, float]


def value_of(metric: Metric, sums: Sums) -> float | None:
    """None when a column is missing, or there is nothing to divide by."""
    if metric not in RATIOS:
        return sums.get(metric)
    over, under, scale = RATIOS[metric]
    return scale * sums[over] / sums[under] if over in sums and sums.get(under) else None


@dataclass(frozen=True, eq=False)
class Series:
    """The days of one entity, or of all together. A column that the reports lack is absent."""

    columns: dict[Metric, Values]
    covered: Days
    # False when each period's total has only been spread over its days.
    daily: bool = True

    def sums(self, days: Days) -> Sums:
        return {metric: float(values[days].sum()) for metric, values in self.columns.items()}

    def value(self, metric: Metric, days: Days) -> float | None:
        return value_of(metric, self.sums(days))

    def by_day(self, metric: Metric) -> list[float | None]:
        return [
            value_of(metric, {name: float(values[day]) for name, values in self.columns.items()}) if covered else None
            for day, covered in enumerate(self.covered)
        ]

    @property
    def active(self) -> Days:
        """The days on which it was shown or charged. Sales go on arriving after a plan has stopped."""
        delivery = [metric for metric in (Metric.SPEND, Metric.IMPRESSIONS, Metric.CLICKS) if metric in self.columns]
        active: Days = np.sum([self.columns[metric] for metric in delivery or self.columns], axis=0) > 0
        return active


@dataclass(frozen=True, eq=False)
class History:
    period: Period
    by: Dimension | None
    # The largest first. A last id of None stands for all the entities that are not listed.
    ids: tuple[int | None, ...]
    names: tuple[str, ...]
    # A row for each entity and a column for each day. A day without a report row holds zeros.
    columns: dict[Metric, Values]
    covered: Days
    # The reports list only part of the account.
    partial: bool = False
    daily: bool = True

    @property
    def days(self) -> list[date]:
        return [self.day(place) for place in range(self.period.days)]

    def day(self, place: int) -> date:
        return self.period.start + timedelta(int(place))

    def within(self, *periods: Period) -> Days:
        """The days of these periods that the reports cover."""
        places, days = np.arange(self.period.days), np.zeros(self.period.days, dtype=bool)
        for period in periods:
            first = (period.start - self.period.start).days
            days |= (first <= places) & (places < first + period.days)
        return days & self.covered

    def series(self, row: int) -> Series:
        return Series({metric: values[row] for metric, values in self.columns.items()}, self.covered, self.daily)

    @property
    def total(self) -> Series:
        return Series({metric: values.sum(axis=0) for metric, values in self.columns.items()}, self.covered, self.daily)


def history_of(
    catalog: Catalog,
    period: Period,
    by: Dimension | None = Dimension.CAMPAIGN,
    filters: Sequence[Filter] = (),
    needs: Iterable[Metric] = (),
    focus: Period | None = None,
    most: int = MOST_ENTITIES,
) -> History:
    """Every column of one cut of daily reports: the one that has `needs`, and best covers `focus` or the period.

    Raises `Unanswerable` when there is none.
    """
    if period.days > MAX_DAYS:
        raise Unanswerable(_("At most %(days)d days can be looked at together.") % {"days": MAX_DAYS})
    over = (by,) if by else ()
    query = Query(period=period, metrics=tuple(needs), overview=True, filters=tuple(filters), over=over)
    cut = daily_cut(catalog, query, focus or period)
    # Each query below would otherwise choose its own cut, and two cuts seldom agree to the cent.
    catalog = replace(catalog, holdings=cut.holdings)
    query = query.model_copy(update={"metrics": tuple(filter(cut.has, SUMS)), "overview": False})
    ids: list[int | None] = []
    results: list[Result] = []
    if by:
        largest = run(catalog, query.model_copy(update={"by": over, "limit": most}))
        ids = [id for key in largest.keys if isinstance(id := key[by], int)]
        step = MAX_ROWS // period.days
        for first in range(0, len(ids), step):
            chosen = Filter(dimensions=over, keys=tuple({by: id} for id in ids[first : first + step] if id is not None))
            update = {"by": (by, Dimension.DATE), "filters": (*filters, chosen)}
            results.append(run(catalog, query.model_copy(update=update)))
    if not by or largest.candidates > len(ids):
        others = [Filter(dimensions=over, keys=tuple({by: id} for id in ids if id), exclude=True)] if by else []
        results.append(run(catalog, query.model_copy(update={"by": (Dimension.DATE,), "filters": (*filters, *others)})))
        ids.append(None)

    covered = covered_days(cut, query)
    history = History(
        period=period,
        by=by,
        ids=tuple(ids),
        names=tuple(name_of(id, by, catalog) for id in ids),
        columns={metric: np.zeros((len(ids), period.days)) for metric in query.metrics},
        covered=np.array([period.start + timedelta(place) in covered for place in range(period.days)]),
        partial=cut.source.partial,
    )
    rows: dict[object, int] = {id: row for row, id in enumerate(ids)}
    for result in results:
        for key, row in zip(result.keys, result.rows, strict=True):
            day = key[Dimension.DATE]
            assert isinstance(day, date)
            place = rows[key.get(by) if by else None], (day - period.start).days
            for metric, values in history.columns.items():
                values[place] = row[metric] or 0
    return history


def name_of(id: int | None, by: Dimension | None, catalog: Catalog) -> str:
    return catalog.names.name(id) if id is not None else _("All others") if by else _("The account")


class NotDaily(Unanswerable):
    """Only reports without daily dates touch the period."""


def daily_cut(catalog: Catalog, query: Query, focus: Period) -> Cut:
    holdings = suitable(catalog, query)
    daily = [holding for holding in holdings if holding.daily]
    if chosen := choose(daily, query, focus):
        same = [holding for holding in daily if holding.cut == chosen.holdings[0].cut]
        return cut_of([holding for holding in same if overlaps(holding.spans[0], query.period)], query.period)
    if any(overlaps(span, focus) for holding in holdings for span in holding.spans):
        raise NotDaily(_("The report has no daily dates. Export it again split by day."))
    raise no_figures(focus, extent(holdings))


def no_figures(period: Period, available: Period) -> Unanswerable:
    message = _("There are no figures for %(start)s to %(end)s. The data run from %(first)s to %(last)s.")
    return Unanswerable(message % {**dict(period), "first": available.start, "last": available.end})
