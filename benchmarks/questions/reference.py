"""The rows that an expectation means, in exact arithmetic. It shares no code with the product."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import NamedTuple

from benchmarks.questions import shop
from benchmarks.questions.expectation import Expectation, Period, Row

# Key -> numerator, denominator, factor.
RATIOS = {
    "ctr": ("clicks", "impressions", 1),
    "cvr": ("orders", "clicks", 1),
    "cpc": ("spend", "clicks", 1),
    "cpm": ("spend", "impressions", 1000),
    "cpa": ("spend", "orders", 1),
    "roi": ("revenue", "spend", 1),
    "acos": ("spend", "revenue", 1),
    "aov": ("revenue", "orders", 1),
}

Figures = dict[str, Fraction | None]


class Table(NamedTuple):
    period: Period
    rows: list[Row]
    # The key that ranks the rows, if their order matters.
    order: str
    # Rows beyond the limit that tie with the last one, and so would do as well.
    ties: list[Row]
    # Dimensions filtered to one name, which an answer need not repeat in its rows.
    optional: set[str]


def table(wanted: Expectation) -> Table:
    found = groups(wanted, wanted.period)
    named = [*wanted.show, *(condition.key for condition in wanted.conditions), *filter(None, [wanted.order])]
    metrics = list(dict.fromkeys(re.sub(r"_(previous|change|change_rate|share)$", "", key) for key in named))
    if not metrics or not set(metrics) <= {*shop.SUMS, *RATIOS}:
        raise ValueError(f"an expectation needs known metrics, not {metrics}")
    kept = {labels: {metric: figures[metric] for metric in metrics} for labels, figures in found.items()}
    if wanted.versus:
        compare(kept, groups(wanted, wanted.versus))
    for metric in metrics:
        if f"{metric}_share" in named:
            share(kept, wanted, metric)
    for key, test, bound in wanted.conditions:
        kept = {labels: row for labels, row in kept.items() if (value := row[key]) is not None and test(value, bound)}
    listed = sorted(kept)
    for each in wanted.filters:
        if each.keep and list(wanted.by) == [each.dimension]:
            # Those rows keep their order, so that `row N` goes on meaning the same one.
            listed = [(name,) for name in each.names if (name,) in kept]
    if wanted.order:
        ranks = {labels: rank for labels in listed if (rank := kept[labels][wanted.order]) is not None}
        listed = sorted(ranks, key=ranks.__getitem__, reverse=wanted.descending)
    rows: list[Row] = [{**dict(zip(wanted.by, labels, strict=True)), **kept[labels]} for labels in listed]
    shown = rows[: wanted.limit]
    ties = [row for row in rows[len(shown) :] if row[wanted.order] == shown[-1][wanted.order]]
    optional = {each.dimension for each in wanted.filters if each.keep and len(each.names) == 1}
    return Table(wanted.period, shown, wanted.order, ties, optional)


@cache
def labelled() -> dict[date, list[tuple[dict[str, str], shop.Fact]]]:
    """Each day's facts, with their names and the day, week and month in which they fall."""
    days = defaultdict(list)
    for fact in shop.facts():
        times = {"date": fact.day, "week": fact.day - timedelta(fact.day.weekday()), "month": fact.day.replace(day=1)}
        days[fact.day].append((fact.names | {time: str(start) for time, start in times.items()}, fact))
    return days


def groups(wanted: Expectation, period: Period) -> dict[tuple[str, ...], Figures]:
    used = {*wanted.by, *(each.dimension for each in wanted.filters)}
    if {"product", "keyword"} <= used:
        raise ValueError("no report has both products and keywords")
    found: dict[tuple[str, ...], list[shop.Fact]] = defaultdict(list)
    for labels, fact in chain.from_iterable(some for day, some in labelled().items() if period[0] <= day <= period[1]):
        if "keyword" in used and "keyword" not in labels:
            continue
        if all((labels[each.dimension] in each.names) == each.keep for each in wanted.filters):
            found[tuple(labels[dimension] for dimension in wanted.by)].append(fact)
    return {labels: figures_of(facts) for labels, facts in found.items()}


def figures_of(facts: list[shop.Fact]) -> Figures:
    sums = {key: Fraction(value, 100 if key in shop.MONEY else 1) for key, value in shop.total(facts).items()}
    ratios = {key: divide(sums[above] * factor, sums[below]) for key, (above, below, factor) in RATIOS.items()}
    return {**sums, **ratios}


def compare(rows: dict[tuple[str, ...], Figures], before: dict[tuple[str, ...], Figures]) -> None:
    if rows.keys() != before.keys():
        raise ValueError(f"no single answer is defined for rows in only one period: {rows.keys() ^ before.keys()}")
    for labels, row in rows.items():
        for metric, value in list(row.items()):
            previous = before[labels][metric]
            change = None if value is None or previous is None else value - previous
            row[f"{metric}_previous"], row[f"{metric}_change"] = previous, change
            row[f"{metric}_change_rate"] = divide(change, previous)


def share(rows: dict[tuple[str, ...], Figures], wanted: Expectation, metric: str) -> None:
    others = [each for each in wanted.filters if each.dimension not in (wanted.by or [wanted.filters[-1].dimension])]
    parts = groups(replace(wanted, filters=others), wanted.period).values()
    whole = Fraction(sum(part[metric] or 0 for part in parts))
    for row in rows.values():
        row[f"{metric}_share"] = divide(row[metric], whole)


def divide(above: Fraction | None, below: Fraction | None) -> Fraction | None:
    return above / below if above is not None and below else None
