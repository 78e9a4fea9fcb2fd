"""Small readings of the reports that both kinds of advice need."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.utils.translation import gettext as _

from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named
from apps.ads.query.result import Result, Row
from apps.ads.query.spec import Filter
from apps.ads.tools import account_in
from apps.ads.vocabulary import RATIOS, Dimension, Metric
from apps.core.errors import Problem
from apps.phrases.period import Period
from apps.tools.tool import Context

Sums = dict[Metric, float]


def chosen(context: Context) -> AdAccount:
    if not (account := account_in(context)):
        raise Problem(_("Choose an ad account first."))
    return account


def entity_in(catalog: Catalog, entity_id: int | None) -> Named | None:
    if entity_id is not None and entity_id not in catalog.names.by_id:
        raise Problem(_("This account has no such campaign, product or keyword."))
    return None if entity_id is None else catalog.names.by_id[entity_id]


def only(entity: Named | None) -> tuple[Filter, ...]:
    return (Filter(dimensions=(entity.dimension,), keys=({entity.dimension: entity.id},)),) if entity else ()


def ending(end: date, days: int) -> Period:
    return Period(start=end - timedelta(days - 1), end=end)


def days_of(period: Period) -> list[date]:
    return [period.start + timedelta(offset) for offset in range(period.days)]


def sums_of(row: Row, metrics: Sequence[Metric]) -> Sums:
    return {metric: float(row.get(metric) or 0) for metric in metrics}


def by_entity(result: Result, dimension: Dimension) -> dict[int, Sums]:
    pairs = zip(result.keys, result.rows, strict=True)
    return {id: sums_of(row, result.metrics) for key, row in pairs if isinstance(id := key[dimension], int)}


def ratio(sums: Sums, metric: Metric) -> float | None:
    above, below, scale = RATIOS[metric]
    return sums[above] * scale / sums[below] if above in sums and sums.get(below) else None


def held(catalog: Catalog, dimension: Dimension | None, needed: Metric) -> tuple[Metric, ...]:
    """The sums of the fullest report that has this column and this dimension. Two reports' columns cannot be mixed."""
    fitting = [
        each for each in catalog.holdings if needed in each.metrics and (not dimension or dimension in each.dimensions)
    ]
    best = max(fitting, key=lambda each: (not each.partial, each.daily, len(each.metrics)), default=None)
    return tuple(sorted(best.metrics)) if best else (needed,)
