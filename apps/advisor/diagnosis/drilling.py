"""The products and keywords within a cause."""

from collections.abc import Sequence
from dataclasses import replace

from apps.ads.query.catalog import Catalog
from apps.ads.query.result import Unanswerable
from apps.ads.query.spec import Filter
from apps.ads.vocabulary import RATIOS, Dimension
from apps.advisor.diagnosis.comparison import Comparison, totals_of
from apps.advisor.diagnosis.result import MIX, Cause, Detail
from apps.advisor.diagnosis.split import total
from apps.advisor.history import value_of

FINER = (Dimension.PRODUCT, Dimension.KEYWORD)
MOST_DETAILS = 3
# An entity stands out when its share of the change is this far from its share of the volume toward all of it.
STANDS_OUT = 0.2


def drill(catalog: Catalog, comparison: Comparison, cause: Cause, filters: Sequence[Filter]) -> None:
    by = comparison.history.by
    metric = cause.per if cause.factor == MIX else cause.factor
    if not metric or cause.state != "running":
        return
    if by and cause.campaign_id is not None:
        filters = [*filters, Filter(dimensions=(by,), keys=({by: cause.campaign_id},))]
    elif by and not cause.shared:
        return
    cause.detail_metric = metric
    for dimension in FINER:
        if dimension == by or dimension not in catalog.dimensions:
            continue
        try:
            history = totals_of(catalog, metric, comparison.period, comparison.against, dimension, filters)
        except Unanswerable:
            continue
        details = details_of(replace(comparison, metric=metric, history=history), dimension, cause)
        if details == []:
            cause.spread_over.append(dimension)
        cause.details += details or []


def details_of(finer: Comparison, dimension: Dimension, cause: Cause) -> list[Detail] | None:
    """Empty when none stands out; None when this report cannot tell."""
    metric, history, funnel = finer.metric, finer.history, finer.funnel
    if len(history.ids) < 2:
        return None
    old, new = finer.plans
    before, after = value_of(metric, total(old)), value_of(metric, total(new))
    # Another cut may list only some of the plan, and tell another story.
    if before is None or after is None or (after - before) * ((cause.after or 0) - (cause.before or 0)) <= 0:
        return None
    volume = funnel.base if metric in RATIOS else metric
    whole = total(old)[volume] + (total(new)[volume] if metric in RATIOS else 0)
    details = []
    for row, parts in enumerate(funnel.split(old, new)):
        share = sum(parts) / (after - before)
        weight = (old[row][volume] + (new[row][volume] if metric in RATIOS else 0)) / whole if whole else 0
        if history.ids[row] is not None and share >= weight + STANDS_OUT * (1 - weight):
            levels = value_of(metric, old[row]), value_of(metric, new[row])
            details.append(
                Detail(dimension=dimension, name=history.names[row], before=levels[0], after=levels[1], share=share)
            )
    return sorted(details, key=lambda detail: -detail.share)[:MOST_DETAILS]
