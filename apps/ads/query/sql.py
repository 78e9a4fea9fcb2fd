"""A query as one SQL statement. Names come only from our own enums; everything else is a parameter."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from apps.ads.models import Figure
from apps.ads.query.cuts import Cut, bucket, covered_days
from apps.ads.query.spec import COMPARED, MAX_ROWS, Aspect, Condition, Filter, Measure, Query, unique
from apps.ads.recordings.models import RecordedFigure
from apps.ads.vocabulary import RATIOS, TIME_DIMENSIONS, Dimension, Metric, sums_behind
from apps.phrases.period import Period


@dataclass
class Statement:
    query: Query
    metrics: tuple[Metric, ...]
    # The query's filters, with its `contains` looked up.
    filters: tuple[Filter, ...]
    cut: Cut
    earlier: Cut | None = None
    # What shares are taken of.
    share_of: dict[Metric, Decimal] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def sums(self) -> tuple[Metric, ...]:
        return unique(column for metric in self.metrics for column in sums_behind(metric))

    @property
    def sum_columns(self) -> list[str]:
        return [f"{metric}{side}" for side in (("", "_previous") if self.earlier else ("",)) for metric in self.sums]

    @property
    def measures(self) -> list[Measure]:
        return [Measure(metric=metric, aspect=aspect) for metric in self.metrics for aspect in self.aspects(metric)]

    def aspects(self, metric: Metric) -> list[Aspect]:
        aspects: list[Aspect] = ["value", *(COMPARED if self.earlier else ())]
        if metric not in RATIOS and self.query.per_day:
            aspects.append("per_day")
        if metric not in RATIOS and self.query.share:
            aspects.append("share")
        return aspects

    def bind(self, value: object) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = value
        return f"%({name})s"

    def text(self) -> str:
        """One row for each result row, or a single row with no `place` when none meets the conditions."""
        query, by = self.query, [f'"{dimension}"' for dimension in self.query.by]
        sums = [f"SUM({metric}) FILTER (WHERE now) AS {metric}" for metric in self.sums]
        rows = self.side(query.period, self.cut, None)
        if self.earlier and query.against:
            sums += [f"COALESCE(SUM({metric}) FILTER (WHERE NOT now), 0) AS {metric}_previous" for metric in self.sums]
            rows += f" UNION ALL {self.side(query.against, self.earlier, query.period)}"
        wholes = [f"SUM({column}) AS whole_{column}" for column in self.sum_columns]
        measures = [f"{self.expression(measure)} AS m_{measure.key}" for measure in self.measures]
        within = ", ".join(f'"{dimension}"' for dimension in query.within)
        last = query.offset + (query.limit or MAX_ROWS)
        ordering = self.ordering()
        if within:
            numbered = f"SELECT *, ROW_NUMBER() OVER (PARTITION BY {within} ORDER BY {ordering}) AS place FROM met"
            listed = f"SELECT * FROM ({numbered}) ranks WHERE place > {query.offset} AND place <= {last}"
            listed += f" ORDER BY {within}, place LIMIT {MAX_ROWS}"
        else:
            listed = f"SELECT *, 1 AS place FROM met ORDER BY {ordering}"
            listed += f" OFFSET {query.offset} LIMIT {last - query.offset}"
        return f"""
            WITH sums AS (
                SELECT {", ".join([*by, *sums])}, BOOL_OR(now) AS present FROM ({rows}) figures
                {f"GROUP BY {', '.join(by)}" if by else ""}
            ), whole AS (
                SELECT COUNT(*) FILTER (WHERE present) AS candidates, COUNT(*) FILTER (WHERE NOT present) AS ended,
                {", ".join(wholes)} FROM sums
            ), met AS (
                SELECT sums.*, {", ".join(measures)} FROM sums, whole WHERE present AND {self.tests()}
            )
            SELECT whole.*, (SELECT COUNT(*) FROM met) AS matched, listed.*
            FROM whole LEFT JOIN ({listed}) listed ON true
            ORDER BY {f"{within}, place" if within else ordering}
        """

    def side(self, period: Period, cut: Cut, moved_to: Period | None) -> str:
        """One period's rows. The earlier period's days are moved onto the later one's, to pair them by time."""
        day = "start"
        if moved_to and Dimension.MONTH in self.query.dimensions:
            months = (moved_to.start.year - period.start.year) * 12 + moved_to.start.month - period.start.month
            day = f"(start + make_interval(months => {months}))::date"
        elif moved_to:
            day = f"(start + {(moved_to.start - period.start).days})"
        columns = [f'{column_of(dimension, day)} AS "{dimension}"' for dimension in self.query.by]
        tests = [
            f"report_id = ANY({self.bind([holding.id for holding in cut.holdings])})",
            f"start BETWEEN {self.bind(period.start)} AND {self.bind(period.end)}",
            *(self.membership(each, day) for each in self.filters),
        ]
        selected = ", ".join([*columns, *self.sums, f"{moved_to is None} AS now"])
        table = RecordedFigure if cut.holdings[0].is_recorded else Figure
        return f"SELECT {selected} FROM {table._meta.db_table} WHERE {' AND '.join(tests)}"

    def membership(self, wanted: Filter, day: str) -> str:
        columns = [column_of(dimension, day) for dimension in wanted.dimensions]
        arrays = [self.array(wanted, dimension) for dimension in wanted.dimensions]
        if len(columns) == 1:
            test = f"{columns[0]} = ANY({arrays[0]})"
        else:
            test = f"({', '.join(columns)}) IN (SELECT * FROM unnest({', '.join(arrays)}))"
        return f"({test}) IS NOT TRUE" if wanted.exclude else test

    def array(self, wanted: Filter, dimension: Dimension) -> str:
        kind = "date" if dimension in TIME_DIMENSIONS else "bigint"
        return f"{self.bind([key[dimension] for key in wanted.keys])}::{kind}[]"

    def expression(self, measure: Measure, prefix: str = "") -> str:
        now, before = value_of(measure.metric, prefix, ""), value_of(measure.metric, prefix, "_previous")
        match measure.aspect:
            case "previous":
                return before
            case "change":
                return f"({now} - {before})"
            case "change_rate":
                return f"(({now} - {before}) / NULLIF(ABS({before}), 0))"
            case "share":
                return f"({now} / NULLIF({self.bind(self.share_of.get(measure.metric))}::numeric, 0))"
            case "per_day":
                return f"({now} / NULLIF({self.days(whole=bool(prefix))}, 0))"
        return now

    def days(self, whole: bool) -> str:
        """How many days of reports lie behind a row."""
        time = self.query.time
        days = covered_days(self.cut, self.query)
        if whole or not time:
            return str(len(days))
        counts = Counter(bucket(day, time) for day in days)
        return f'({self.bind([*counts.values()])}::int[])[array_position({self.bind([*counts])}::date[], "{time}")]'

    def tests(self) -> str:
        query = self.query
        if not query.by:
            return "true"
        tests = (" OR " if query.any_condition else " AND ").join(map(self.test, query.conditions)) or "true"
        # A ratio with nothing to divide by takes no part in a ranking.
        return f"({tests}) AND {self.expression(query.order)} IS NOT NULL" if query.order else f"({tests})"

    def test(self, condition: Condition) -> str:
        if isinstance(condition.than, Metric):
            bound = self.expression(Measure(metric=condition.than))
        elif isinstance(condition.than, Decimal):
            bound = self.bind(condition.than)
        else:
            bound = self.expression(condition, "whole_")
            if condition.metric not in RATIOS and condition.aspect != "change_rate":
                bound += " / NULLIF(candidates, 0)"
        return f"{self.expression(condition)} {condition.operator} {bound}"

    def ordering(self) -> str:
        query = self.query
        ties = [f'"{dimension}"' for dimension in query.by]
        if query.order:
            column = f"ABS(m_{query.order.key})" if query.order.absolute else f"m_{query.order.key}"
            return ", ".join([f"{column} {'DESC' if query.order.descending else 'ASC'}", *ties])
        first = [f'"{query.time}"'] if query.time else []
        return ", ".join([*first, f"m_{self.metrics[0]} DESC NULLS LAST", *ties])


def column_of(dimension: Dimension, day: str) -> str:
    if dimension == Dimension.DATE:
        return day
    return f"date_trunc('{dimension}', {day}::timestamp)::date" if dimension in TIME_DIMENSIONS else dimension.value


def value_of(metric: Metric, prefix: str, side: str) -> str:
    if metric not in RATIOS:
        return f"{prefix}{metric}{side}"
    numerator, denominator, scale = RATIOS[metric]
    return f"({prefix}{numerator}{side} * {scale} / NULLIF({prefix}{denominator}{side}, 0))"
