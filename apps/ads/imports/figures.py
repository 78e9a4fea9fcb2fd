"""Moving rows: into the figures, out of them when a later report replaces them, and back."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from typing import Any

from django.db import connection

from apps.ads.imports import sql
from apps.ads.models import Figure, ReplacedFigure, Report
from apps.ads.reports import Named, ReadReport
from apps.ads.vocabulary import Dimension

COLUMNS = sql.column_list([field.attname for field in Figure._meta.concrete_fields])
BATCH = 5000
NULL = r"\N"


def cut_dimensions(dimensions: Sequence[str]) -> list[str]:
    """A campaign lies in one scene, so naming the scene too does not cut the money any finer."""
    implied = {Dimension.SCENE} if Dimension.CAMPAIGN in dimensions else set()
    return [dimension.value for dimension in Dimension if dimension in dimensions and dimension not in implied]


def cut_of(read: ReadReport) -> str:
    # Rows of an unknown period can neither replace dated ones nor be added to them.
    time = "undated" if read.start is None else "daily" if read.daily else "span"
    return "+".join([*cut_dimensions(read.dimensions), time])


def copy_rows(
    report: Report,
    read: ReadReport,
    entity_id: Callable[[str, Named], int],
    bare_mentions: dict[tuple[str, Named], int],
    progress: Callable[[float], None],
) -> None:
    """The lines hold only numbers and dates, which need no escaping, and most of each is made once and reused."""

    @cache
    def when(start: date | None, end: date | None) -> str:
        return f"{report.id}\t{start or NULL}\t{end or NULL}"

    @cache
    def what(entities: tuple[Named, ...]) -> str:
        written = list(zip(report.dimensions, entities, strict=True))
        bare = ",".join([str(bare_mentions[each]) for each in written if each in bare_mentions])
        return "\t".join([f"{{{bare}}}" if bare else NULL, *[str(entity_id(*each)) for each in written]])

    line = "%s\t%s" + "\t%s" * len(read.metrics) + "\n"
    columns = sql.column_list(["report_id", "start", "end", "mentions", *report.dimensions, *report.metrics])
    with connection.cursor() as cursor, cursor.copy(f"COPY ads_figure ({columns}) FROM STDIN") as copy:
        for first in range(0, len(read.rows), BATCH):
            progress(first / len(read.rows))
            batch = read.rows[first : first + BATCH]
            copy.write("".join([line % (when(start, end), what(who), *values) for start, end, who, values in batch]))


def replace(report: Report, earlier: list[Report], twins: dict[str, set[tuple[int, int]]]) -> None:
    """Set aside the earlier rows that have the entities of one of this report's rows, and a day in common with it.

    `twins` pairs, by dimension, the entities that may be the same thing. This report's rows count even when they
    have been replaced in turn, so the outcome does not depend on the order in which reports came and went.
    """
    parameters: dict[str, Any] = {"report": report.id, "earlier": [each.id for each in earlier]}
    joins, same = [], ["true"]
    if report.start:
        parameters |= {"start": report.start, "end": report.end}
        same.append('earlier.start <= %(end)s AND earlier."end" >= %(start)s')
        same.append(
            "earlier.start = later.start"
            if report.daily
            else 'earlier.start <= later."end" AND earlier."end" >= later.start'
        )
    for column in cut_dimensions(report.dimensions):
        if pairs := twins.get(column):
            parameters[f"{column}_from"], parameters[f"{column}_to"] = map(list, zip(*pairs, strict=True))
            joins.append(
                f"LEFT JOIN unnest(%({column}_from)s::bigint[], %({column}_to)s::bigint[]) {column}s (entity, twin) "
                f"ON {column}s.entity = later.{column}"
            )
            same.append(f"earlier.{column} = coalesce({column}s.twin, later.{column})")
        else:
            same.append(f"earlier.{column} = later.{column}")
    sql.execute(
        f"""
        WITH moved AS (
            DELETE FROM ads_figure earlier
            USING (
                SELECT {COLUMNS} FROM ads_figure WHERE report_id = %(report)s
                UNION ALL SELECT {COLUMNS} FROM ads_replacedfigure WHERE report_id = %(report)s
            ) later {" ".join(joins)}
            WHERE earlier.report_id = ANY(%(earlier)s) AND {" AND ".join(same)}
            RETURNING earlier.*
        ), kept AS (
            INSERT INTO ads_replacedfigure ({COLUMNS}, replaced_by_id) SELECT {COLUMNS}, %(report)s FROM moved
        )
        {recount("+")}
        """,
        parameters,
    )


def restore(reports: list[Report]) -> None:
    """Bring back the rows that these reports replaced."""
    sql.execute(
        f"""
        WITH moved AS (DELETE FROM ads_replacedfigure WHERE replaced_by_id = ANY(%s) RETURNING *),
        back AS (INSERT INTO ads_figure ({COLUMNS}) SELECT {COLUMNS} FROM moved)
        {recount("-")}
        """,
        [[report.id for report in reports]],
    )


def recount(sign: str) -> str:
    return f"""
        UPDATE ads_report SET replaced_rows = replaced_rows {sign} counted.moved
        FROM (SELECT report_id, count(*) AS moved FROM moved GROUP BY report_id) counted WHERE id = counted.report_id
    """


def delete(reports: list[Report]) -> None:
    """Rows have no foreign key to their report, so deleting it would not take them along."""
    Figure.objects.filter(report__in=reports).delete()
    ReplacedFigure.objects.filter(report__in=reports).delete()
    Report.objects.filter(id__in=[report.id for report in reports]).delete()


def analyse(dimensions: set[str]) -> None:
    """Autovacuum takes up to a minute to notice a big load, and the first question comes sooner."""
    columns = sql.column_list(["report_id", "start", "end", *sorted(dimensions)])
    sql.execute(f"ANALYZE (SKIP_LOCKED) ads_figure ({columns}), ads_entity (id, account_id, dimension)")
