"""From an uploaded file to one report for each of its tables."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from itertools import chain, compress, islice, repeat
from typing import IO

from django.utils.translation import gettext as _

from apps.ads.reports.amounts import Amounts
from apps.ads.reports.body import Body
from apps.ads.reports.choices import Choices, NeedsMapping
from apps.ads.reports.currencies import currencies_of, possible_currencies
from apps.ads.reports.dates import Span
from apps.ads.reports.entities import NO_NAME, entity_column
from apps.ads.reports.kinds import Kind
from apps.ads.reports.layout import HEAD_ROWS, MAX_COLUMNS, BulkSheet, Layout, NotAReport, find_layout
from apps.ads.reports.numbers import DASHES
from apps.ads.reports.periods import coverage_of
from apps.ads.reports.platforms import platform_named
from apps.ads.reports.report import LeftOut, ReadReport
from apps.ads.reports.sums import TOLERANCE, summed, unlabelled_totals
from apps.ads.vocabulary import Dimension, Metric
from apps.core.errors import Problem
from apps.core.tables import Table, cell_text, read_tables

LISTED_ROWS = 10
NO_CHOICES = Choices()


def read_reports(
    name: str, file: IO[bytes], choices: Choices = NO_CHOICES, progress: Callable[[float], None] | None = None
) -> list[ReadReport]:
    """Read all of the file or raise a Problem. `progress` is told the share read, and may raise to stop the work."""
    reports: list[ReadReport] = []
    skipped: dict[str, Problem] = {}
    with closing(read_tables(name, file)) as tables:
        for table in tables:
            head = list(islice(table.rows, HEAD_ROWS))
            try:
                layout = find_layout(table.name, [list(map(cell_text, row[:MAX_COLUMNS])) for row in head], choices)
            except (NeedsMapping, NotAReport) as problem:
                if isinstance(problem, NeedsMapping) and problem.signature in choices.mappings:
                    raise
                skipped[table.name] = problem
                continue
            body = Body(layout)
            body.read(table, chain(head[layout.header_row :], table.rows), progress or (lambda share: None))
            reports.append(report_of(table, body, choices))
    if not reports:
        mappable = [problem for problem in skipped.values() if isinstance(problem, NeedsMapping)]
        if mappable:
            raise max(mappable, key=lambda problem: (len(problem.guess), len(problem.headers)))
        nothing = NotAReport(_("%(table)s holds no table of figures under a row of headers.") % {"table": name})
        raise next((problem for problem in skipped.values() if isinstance(problem, BulkSheet)), nothing)
    possible_currencies(name, [report.currency for report in reports])
    notes = [_("%(table)s was skipped: it is not recognised as a report.") % {"table": table} for table in skipped]
    return [replace(reports[0], warnings=(*reports[0].warnings, *notes)), *reports[1:]]


def report_of(table: Table, body: Body, choices: Choices) -> ReadReport:
    layout = body.layout
    warnings: list[str] = []
    spans, stated = coverage_of(body, choices, warnings)
    amounts = Amounts(body, choices, table.delimiter)
    warnings += amounts.warnings()
    columns = [amounts.column(metric) for metric in layout.metrics]
    entities = [entity_column(body, dimension, spans, warnings) for dimension in layout.dimensions]

    dropped = unlabelled_totals(body.nameless, spans, columns)
    own_total = max([amounts.stated_total(layout.metrics[0]), *(columns[0][place] for place in dropped)])
    if dropped:
        body.left_out[Kind.TOTAL] += [body.row_numbers[place] for place in dropped]
    kept = [place not in dropped for place in range(len(spans))]
    covered = set(compress(spans, kept))
    if layout.time_fields and None in covered:
        place = next(place for place, span in enumerate(spans) if span is None and kept[place])
        raise body.bad_cell_at(place, layout.time_fields[0], _("is blank, but the row has figures."))
    if nameless := len(body.nameless) - len(dropped):
        message = _("Rows with figures but no name (%(count)d) are counted under “%(name)s”.")
        warnings.append(message % {"count": nameless, "name": NO_NAME})

    rows = summed(
        compress(spans, kept),
        compress(zip(*entities, strict=True) if entities else repeat(()), kept),
        compress(zip(*columns, strict=True), kept),
    )
    sums = (sum(compress(column, kept), Decimal(0)) for column in columns)
    totals = dict(zip(layout.metrics, sums, strict=True))
    period = period_of(filter(None, covered), stated)
    daily = all(span and span.start == span.end for span in covered) if rows else layout.time_fields == ("date",)
    partial = partial_warning(layout, totals, own_total)
    currency, possible = currency_of(body, amounts, choices)
    return ReadReport(
        table=table.name,
        platform=layout.platform,
        currency=currency,
        dimensions=layout.dimensions,
        metrics=layout.metrics,
        daily=daily,
        start=period.start if period else None,
        end=period.end if period else None,
        partial=bool(partial),
        rows=rows,
        totals=totals,
        left_out=tuple(
            LeftOut(str(kind.label), len(numbers), tuple(sorted(numbers)[:LISTED_ROWS]))
            for kind, numbers in body.left_out.items()
        ),
        warnings=tuple(filter(None, [*warnings, partial, *gaps(layout, period, has_rows=bool(rows), daily=daily)])),
        columns=layout.mapping,
        possible_currencies=possible,
    )


def period_of(spans: Iterable[Span], stated: Span | None) -> Span | None:
    """The stated period, which also covers days without delivery, unless the rows fall outside it."""
    days = [day for span in spans for day in span]
    own = Span(min(days), max(days)) if days else None
    return stated if stated and (own is None or stated.holds(own)) else own


def currency_of(body: Body, amounts: Amounts, choices: Choices) -> tuple[str, frozenset[str]]:
    codes = {cell: text for cell in body.distinct.get("currency", ()) if (text := cell_text(cell)) not in DASHES}
    if unknown := {cell for cell, text in codes.items() if not currencies_of(text)}:
        raise body.bad_cell("currency", unknown, _("is not a currency."))
    signs = [*codes.values(), *amounts.signs(), body.layout.title.currency]
    possible = possible_currencies(body.layout.table, signs)
    if len(possible) == 1:
        return min(possible), possible
    for currency in (platform_named(body.layout.platform).currency, choices.currency):
        if currency and (currency in possible or not possible):
            return currency, frozenset([currency])
    if choices.currency:
        raise Problem(
            _("%(table)s shows amounts in %(sign)s, which cannot be %(currency)s.")
            % {"table": body.layout.table, "sign": max(signs).upper(), "currency": choices.currency}
        )
    return "", possible


def partial_warning(layout: Layout, totals: dict[Metric, Decimal], own_total: Decimal) -> str:
    metric = layout.metrics[0]
    if own_total > 0 and own_total - totals[metric] > own_total * TOLERANCE:
        message = _("The rows are only part of the account: %(metric)s is %(listed)s of the file's total of %(total)s.")
        return message % {"metric": metric.label, "listed": f"{totals[metric]:,f}", "total": f"{own_total:,f}"}
    if Dimension.SEARCH_TERM in layout.dimensions:
        return _("Platforms leave rare search terms out, so these rows are only part of the account.")
    return ""


def gaps(layout: Layout, period: Span | None, *, has_rows: bool, daily: bool) -> Iterable[str]:
    """What the report cannot answer."""
    if not has_rows:
        yield _("The table has a header but no rows: nothing was delivered.")
    elif period is None:
        yield _("The file states no period, so its figures cannot answer questions about particular dates.")
    elif not daily:
        yield _("The file has no daily figures, so it answers only for whole periods.")
    if Metric.SPEND not in layout.metrics:
        yield _("The file has no column for spend.")
