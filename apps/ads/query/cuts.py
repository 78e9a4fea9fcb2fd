"""Which reports answer a query: those of the coarsest cut that has its dimensions and best covers its period."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from apps.ads.query.catalog import Catalog, Holding, Span
from apps.ads.query.result import Source, Unanswerable
from apps.ads.query.spec import Query, unique
from apps.ads.vocabulary import DEPTH, TIME_DIMENSIONS, Dimension, Metric, sums_behind
from apps.phrases.period import Period

DAY = timedelta(1)


@dataclass(frozen=True)
class Cut:
    holdings: tuple[Holding, ...]
    source: Source

    def has(self, metric: Metric) -> bool:
        return all(holding.metrics.issuperset(sums_behind(metric)) for holding in self.holdings)


def suitable(catalog: Catalog, query: Query) -> list[Holding]:
    """The reports that have the query's dimensions and metrics, whatever their dates."""
    if not catalog.holdings:
        raise Unanswerable(_("This account has no reports yet. Upload one, then ask again."))
    dimensions = [dimension for dimension in query.dimensions if dimension not in TIME_DIMENSIONS]
    holdings = [holding for holding in catalog.holdings if holding.dimensions.issuperset(dimensions)]
    if not holdings:
        missing = [dimension for dimension in dimensions if dimension not in catalog.dimensions] or dimensions
        message = _("No report of this account is split by %(dimensions)s. Upload one that is, then ask again.")
        raise Unanswerable(message % {"dimensions": " + ".join(str(dimension.label) for dimension in missing)})
    for metric in query.named_metrics:
        for needed in sums_behind(metric):
            holdings = [holding for holding in holdings if needed in holding.metrics]
            if not holdings:
                message = _("The reports have no %(column)s column here, so %(metric)s is unknown.")
                raise Unanswerable(message % {"column": needed.label, "metric": metric.label})
    if not any(holding.spans for holding in holdings):
        raise Unanswerable(_("The report does not say which days it covers. Give its period on the import's page."))
    return holdings


def choose(holdings: Sequence[Holding], query: Query, period: Period) -> Cut | None:
    """None when no report touches the period."""
    by_cut: dict[str, list[Holding]] = defaultdict(list)
    for holding in holdings:
        if any(overlaps(span, period) for span in holding.spans):
            by_cut[holding.cut].append(holding)
    cuts = [cut_of(group, period) for group in by_cut.values() if all(divisible(each, query, period) for each in group)]
    if by_cut and not cuts:
        raise undivided([holding for group in by_cut.values() for holding in group], query)
    return max(cuts, key=merit, default=None)


def merit(cut: Cut) -> tuple[bool, int, int, bool]:
    depth = sum(DEPTH[dimension] for dimension in cut.source.dimensions)
    return not cut.source.partial, cut.source.days, -depth, cut.holdings[0].daily


def overlaps(span: Span, period: Period) -> bool:
    return span[0] <= period.end and period.start <= span[1]


def bucket(day: date, unit: Dimension) -> date:
    if unit == Dimension.WEEK:
        return day - timedelta(day.weekday())
    return day.replace(day=1) if unit == Dimension.MONTH else day


def divisible(holding: Holding, query: Query, period: Period) -> bool:
    """Whether the period, and each unit of time that the query uses, takes the report's rows whole."""
    units = [dimension for dimension in query.dimensions if dimension in TIME_DIMENSIONS]
    return holding.daily or all(
        period.start <= start and end <= period.end and all(bucket(start, unit) == bucket(end, unit) for unit in units)
        for start, end in holding.spans
        if overlaps((start, end), period)
    )


def cut_of(holdings: list[Holding], period: Period) -> Cut:
    spans = sorted(
        (max(span[0], period.start), min(span[1], period.end))
        for holding in holdings
        for span in holding.spans
        if overlaps(span, period)
    )
    days, reached = 0, period.start - DAY
    for start, end in spans:
        days += max(0, (end - max(start - DAY, reached)).days)
        reached = max(reached, end)
    dimensions = sorted(frozenset.intersection(*(holding.dimensions for holding in holdings)), key=DEPTH.__getitem__)
    partial = any(holding.partial for holding in holdings)
    source = Source(dimensions=tuple(dimensions), first=spans[0][0], last=reached, days=days, partial=partial)
    return Cut(tuple(holdings), source)


def covered_days(cut: Cut, query: Query) -> set[date]:
    """The days of the period that the reports cover, and that no filter on time leaves out."""
    days = {
        first + offset * DAY
        for holding in cut.holdings
        for start, end in holding.spans
        for first in [max(start, query.period.start)]
        for offset in range((min(end, query.period.end) - first).days + 1)
    }
    for each in query.filters:
        if len(each.dimensions) == 1 and (unit := each.dimensions[0]) in TIME_DIMENSIONS:
            named = {key[unit] for key in each.keys}
            days = {day for day in days if (bucket(day, unit) in named) != each.exclude}
    return days


def extent(holdings: Iterable[Holding]) -> Period:
    spans = [span for holding in holdings for span in holding.spans]
    return Period(start=min(start for start, _end in spans), end=max(end for _start, end in spans))


def undivided(holdings: list[Holding], query: Query) -> Unanswerable:
    span = extent(holding for holding in holdings if not holding.daily)
    message = _(
        "The report has no daily dates: it only holds totals within %(start)s to %(end)s. "
        "Ask about that whole period, or export it again split by day."
    )
    by = unique(dimension for dimension in query.by if dimension not in TIME_DIMENSIONS)
    whole = query.model_copy(update={"period": span, "by": by})
    return Unanswerable(message % {"start": span.start, "end": span.end}, *([] if query.against else [whole]))
