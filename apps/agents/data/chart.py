"""Which chart shows a result: on request, and by default for a trend."""

from datetime import date

from django.utils.translation import gettext as _

from apps.ads.language.setting import ChartKind
from apps.ads.language.when import UNITS
from apps.ads.language.wording import measure_words, period_words
from apps.ads.query.result import Result
from apps.ads.query.spec import Measure
from apps.ads.vocabulary import RATIOS, Metric
from apps.agents.data.columns import figure, format_of, row_name
from apps.cards.blocks import Chart, Series
from apps.phrases.period import shift

MOST_LINES = 8
MOST_METRICS = 3
MOST_POINTS = 1500
# A series this many times smaller than the first would lie flat on a shared axis.
DWARFED = 8


def chart_of(result: Result, wanted: ChartKind) -> Chart | None:
    query = result.query
    trend = bool(query.time) and not query.order and not query.conditions and len(result.rows) > 1
    if wanted == "none" or not result.rows or not (wanted or trend):
        return None
    metrics = list(query.named_metrics) or [m for m in result.metrics if m in (Metric.SPEND, Metric.ROI)]
    metrics = (metrics or list(result.metrics))[:MOST_METRICS]
    if query.order and query.order.metric in metrics:
        metrics.insert(0, metrics.pop(metrics.index(query.order.metric)))
    # Ratios are no parts of a whole.
    parts = [metric for metric in metrics if metric not in RATIOS]
    kind = "pie" if wanted == "pie" and parts else "line" if wanted == "line" or (trend and wanted != "bar") else "bar"
    metrics = parts[:1] if kind == "pie" else metrics
    title = f"{' · '.join(str(metric.label) for metric in metrics)} ({period_words(query.period)})"
    if trend and kind != "pie":
        labels = days_of(result)
        series = (
            by_entity(result, metrics[0], labels) if len(query.by) > 1 else by_metric(result, metrics, labels, wanted)
        )
        if len({row_name(result, row | {str(query.time): ""}) for row in result.rows}) > MOST_LINES:
            title += " · " + _("the largest %(count)d") % {"count": MOST_LINES}
        return Chart(kind=kind, title=title, labels=labels, label_format="date", series=series)
    labels = [row_name(result, row) or period_words(query.period) for row in result.rows]
    return Chart(kind=kind, title=title, labels=labels, series=by_metric(result, metrics, None, wanted))


def days_of(result: Result) -> list[str]:
    """Every day, week or month between the first and the last, so that one without figures is a gap."""
    time = result.query.time
    assert time
    present = sorted({str(row[time]) for row in result.rows})
    first, labels = date.fromisoformat(present[0]), present[:1]
    while labels[-1] < present[-1] and len(labels) < MOST_POINTS:
        labels.append(shift(first, len(labels), UNITS[time]).isoformat())
    return labels if labels[-1] == present[-1] else present


def by_metric(result: Result, metrics: list[Metric], days: list[str] | None, wanted: ChartKind) -> list[Series]:
    rows = result.rows
    if days:
        dated = {row[str(result.query.time)]: row for row in rows}
        rows = [dated.get(day, {}) for day in days]
    measures = [Measure(metric=metric) for metric in metrics]
    if result.query.against and len(metrics) == 1 and wanted != "pie":
        measures.append(Measure(metric=metrics[0], aspect="previous"))
    series = [
        Series(
            label=measure_words(measure),
            values=[figure(row, measure.key) for row in rows],
            format=format_of(measure.metric),
            currency=result.currency,
        )
        for measure in measures
    ]
    if len(metrics) == 1:
        return series
    peaks = [max((abs(value or 0) for value in each.values), default=0) for each in series]
    right = [
        each
        for each, peak in zip(series[1:], peaks[1:], strict=True)
        if wanted == "dual" or each.format != series[0].format or not peaks[0] / DWARFED <= peak <= peaks[0] * DWARFED
    ]
    for each in right:
        each.axis, each.kind = "right", "line"
    # An axis has one unit.
    return [each for each in series if each.axis == "left" or each.format == right[0].format]


def by_entity(result: Result, metric: Metric, days: list[str]) -> list[Series]:
    query = result.query
    lines: dict[tuple[object, ...], tuple[str, dict[str, int | float | None]]] = {}
    others = [dimension for dimension in query.by if dimension != query.time]
    for key, row in zip(result.keys, result.rows, strict=True):
        name = " · ".join(str(row[dimension]) for dimension in others)
        _name, values = lines.setdefault(tuple(key[dimension] for dimension in others), (name, {}))
        values[str(row[str(query.time)])] = figure(row, metric)
    largest = sorted(lines.values(), key=lambda line: -sum(value or 0 for value in line[1].values()))
    return [
        Series(label=name, values=[values.get(day) for day in days], format=format_of(metric), currency=result.currency)
        for name, values in largest[:MOST_LINES]
    ]
