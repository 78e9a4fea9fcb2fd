"""Answer a query from an account's reports."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from apps.ads.query.catalog import Catalog
from apps.ads.query.cuts import Cut, choose, extent, suitable
from apps.ads.query.result import Result, Row, Unanswerable
from apps.ads.query.spec import Contains, Filter, Key, Query, unique
from apps.ads.query.sql import Statement
from apps.ads.vocabulary import DEPTH, RATIOS, TIME_DIMENSIONS, Metric
from apps.phrases.spelling import normalise, squeeze

HEADLINE = (
    Metric.SPEND,
    Metric.IMPRESSIONS,
    Metric.CLICKS,
    Metric.CTR,
    Metric.CPC,
    Metric.ORDERS,
    Metric.REVENUE,
    Metric.ROI,
)

Record = dict[str, Any]


def run(catalog: Catalog, query: Query) -> Result:
    holdings = suitable(catalog, query)
    result = Result(
        query=query,
        period=(query.period.start, query.period.end),
        currency=catalog.currency,
        metrics=query.named_metrics,
        available=extent(holdings),
    )
    if statement := prepare(catalog, query):
        result.metrics, result.source = statement.metrics, statement.cut.source
        result.earlier_source = statement.earlier.source if statement.earlier else None
        result.share_of = {metric.value: number(total) for metric, total in statement.share_of.items()}
        fill(result, statement, fetch(statement), catalog)
    return result


def prepare(catalog: Catalog, query: Query) -> Statement | None:
    """None when no report touches the period."""
    holdings = suitable(catalog, query)
    cut = choose(holdings, query, query.period)
    if not cut:
        return None
    refuse_part_as_whole(query, cut)
    earlier = None
    if query.against:
        # The same cut on both sides, if it can be had: two cuts seldom agree to the cent.
        same = [holding for holding in holdings if holding.cut == cut.holdings[0].cut]
        earlier = choose(same, query, query.against) or choose(holdings, query, query.against)
        if not earlier:
            message = _("There are no figures for %(start)s to %(end)s, so there is nothing to compare with.")
            span = {"start": query.against.start, "end": query.against.end}
            raise Unanswerable(message % span, without_comparison(query))
        refuse_part_as_whole(query, earlier)
    usual = [metric for metric in HEADLINE if query.overview and all(c.has(metric) for c in (cut, earlier) if c)]
    metrics = unique([*query.named_metrics, *usual]) or tuple(sorted(cut.holdings[0].metrics))[:1]
    filters = (*query.filters, *(looked_up(each, catalog) for each in query.contains))
    statement = Statement(query, metrics, filters, cut, earlier)
    if query.share:
        statement.share_of = share_of(catalog, statement)
    return statement


def refuse_part_as_whole(query: Query, cut: Cut) -> None:
    if cut.source.partial and all(dimension in TIME_DIMENSIONS for dimension in query.dimensions):
        finest = cut.source.dimensions[-1:]
        message = _(
            "The report for these days lists only part of the account, so its sum is not the account's total. "
            "Upload a campaign report for that."
        )
        raise Unanswerable(message, *([query.model_copy(update={"over": finest})] if finest else []))


def without_comparison(query: Query) -> Query:
    order = query.order and query.order.model_copy(update={"aspect": "value", "absolute": False})
    conditions = tuple(condition for condition in query.conditions if condition.aspect == "value")
    return query.model_copy(
        update={"against": None, "order": order, "conditions": conditions, "metrics": query.named_metrics}
    )


def looked_up(contains: Contains, catalog: Catalog) -> Filter:
    found = catalog.names.containing(squeeze(normalise(contains.text)))
    keys = tuple({entity.dimension: entity.id} for entity in found if entity.dimension == contains.dimension)
    return Filter(dimensions=(contains.dimension,), keys=keys, exclude=contains.exclude)


def share_of(catalog: Catalog, statement: Statement) -> dict[Metric, Decimal]:
    """The whole is the query less its narrowest choice: "X's share in scene Y" is of Y, and "X's share" of all."""
    query = statement.query
    chosen = [dimension for each in statement.filters if not each.exclude for dimension in each.dimensions]
    narrowest = set(query.by) or set(sorted(chosen, key=lambda dimension: DEPTH.get(dimension, 99))[-1:])
    whole = Query(
        period=query.period,
        metrics=tuple(metric for metric in statement.metrics if metric not in RATIOS) or (Metric.SPEND,),
        filters=tuple(
            each
            for each in statement.filters
            if (bool(narrowest) if each.exclude else narrowest.isdisjoint(each.dimensions))
        ),
    )
    # The rows of a breakdown are shares of their own cut, so that they add up to one.
    total = Statement(whole, whole.metrics, whole.filters, statement.cut) if query.by else prepare(catalog, whole)
    record = fetch(total)[0] if total else {}
    return {metric: record[f"whole_{metric}"] for metric in whole.metrics if record.get(f"whole_{metric}") is not None}


def fetch(statement: Statement) -> list[Record]:
    # The reports' ids came from a scoped query, and they alone select the rows.
    with connection.cursor() as cursor:
        cursor.execute(statement.text(), statement.parameters)
        columns = [column.name for column in cursor.description]
        return [dict(zip(columns, values, strict=True)) for values in cursor.fetchall()]


def fill(result: Result, statement: Statement, records: list[Record], catalog: Catalog) -> None:
    query, first = result.query, records[0]
    result.candidates, result.matched, result.ended = first["candidates"], first["matched"], first["ended"]
    records = in_earlier_order(query, [record for record in records if record["place"]])
    keys = [measure.key for measure in statement.measures]
    for record in records:
        key: Key = {dimension: record[dimension] for dimension in query.by}
        row: Row = {
            dimension.value: value.isoformat() if isinstance(value, date) else catalog.names.name(value)
            for dimension, value in key.items()
        }
        result.keys.append(key)
        result.rows.append(row | {name: number(record[f"m_{name}"]) for name in keys})
    if result.candidates:
        result.whole = totals(statement, {column: first[f"whole_{column}"] for column in statement.sum_columns})
    if records:
        sums = {column: sum((record[column] for record in records), Decimal()) for column in statement.sum_columns}
        result.listed = totals(statement, sums)


def in_earlier_order(query: Query, records: list[Record]) -> list[Record]:
    """The answer about "those" keeps their order, so that "the second" goes on meaning the same row."""
    for each in query.filters:
        if each.source and not each.exclude and not query.order and set(each.dimensions) == set(query.by):
            places = {tuple(key[d] for d in query.by): place for place, key in enumerate(each.keys)}
            return sorted(records, key=lambda record: places[tuple(record[d] for d in query.by)])
    return records


def totals(statement: Statement, sums: Mapping[str, Decimal]) -> Row:
    row: Row = {}
    for side in ("", "_previous") if statement.earlier else ("",):
        for metric in statement.metrics:
            if metric in RATIOS:
                numerator, denominator, scale = RATIOS[metric]
                below = sums[f"{denominator}{side}"]
                row[f"{metric}{side}"] = number(sums[f"{numerator}{side}"] * scale / below if below else None)
            else:
                row[f"{metric}{side}"] = number(sums[f"{metric}{side}"])
    return row


def number(value: Decimal | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value == value.to_integral_value() else float(value)
