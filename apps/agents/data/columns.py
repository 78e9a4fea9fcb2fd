"""How metrics and rows are labelled and formatted, the same in sentences, tables and charts."""

from apps.ads.language.wording import measure_words
from apps.ads.query.result import Result, Row
from apps.ads.query.spec import COMPARED, Aspect, Measure
from apps.ads.vocabulary import FRACTIONS, MONEY, RATIOS, TIME_DIMENSIONS, Metric
from apps.cards.blocks import Cell, Column, Format
from apps.cards.formats import show

ASPECTS: tuple[Aspect, ...] = ("value", *COMPARED, "per_day", "share")


def format_of(metric: Metric, aspect: Aspect = "value") -> Format:
    if aspect in ("share", "change_rate") or metric in FRACTIONS:
        return "percent"
    return "money" if metric in MONEY else "number" if metric in RATIOS else "count"


def shown(result: Result, value: Cell, metric: Metric, aspect: Aspect = "value") -> str:
    return show(value, format_of(metric, aspect), result.currency, signed=aspect in ("change", "change_rate"))


def measures_of(result: Result) -> list[Measure]:
    present = result.rows[0].keys() if result.rows else set()
    return [
        Measure(metric=metric, aspect=aspect)
        for metric in result.metrics
        for aspect in ASPECTS
        if (metric.value if aspect == "value" else f"{metric.value}_{aspect}") in present
    ]


def columns_of(result: Result) -> list[Column]:
    labels = [
        Column(
            key=dimension.value, label=str(dimension.label), format="date" if dimension in TIME_DIMENSIONS else "text"
        )
        for dimension in result.query.by
    ]
    return labels + [
        Column(
            key=measure.key,
            label=measure_words(measure),
            format=format_of(measure.metric, measure.aspect),
            currency=result.currency,
            signed=measure.aspect in ("change", "change_rate"),
        )
        for measure in measures_of(result)
    ]


def figure(row: Row, key: str) -> int | float | None:
    value = row.get(key)
    return None if isinstance(value, str) else value


def row_name(result: Result, row: Row) -> str:
    return " · ".join(str(row[dimension]) for dimension in result.query.by)
