"""Which days each row covers, and which the whole report."""

from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from apps.ads.reports.body import Body
from apps.ads.reports.choices import Choices, NeedsChoice
from apps.ads.reports.dates import ORDERS, Order, Span, month_end, span_of
from apps.ads.reports.numbers import DASHES
from apps.ads.reports.titles import Title
from apps.core.tables import Cell, cell_text

MIN_RUN = 4


class Coverage(NamedTuple):
    # For each row. None in a table with no period, and for a blank date.
    spans: list[Span | None]
    # What the title, the file's name or the user says.
    stated: Span | None


def coverage_of(body: Body, choices: Choices, warnings: list[str]) -> Coverage:
    layout = body.layout
    if not layout.time_fields:
        stated = period_of_undated(layout.table, layout.title, choices)
        return Coverage([stated] * len(body.row_numbers), stated)
    texts = {cell: cell_text(cell) for field in layout.time_fields for cell in body.distinct[field]}
    readings = {order: {cell: span_of(text, order) for cell, text in texts.items()} for order in ORDERS}
    order = order_of(body, readings, choices, warnings)
    spans, stated = readings[order], layout.title.period(order)
    bad = {cell for cell, span in spans.items() if span is None and texts[cell] not in DASHES}
    for field in layout.time_fields:
        if not bad.isdisjoint(body.distinct[field]):
            raise body.bad_cell(field, bad, _("is not a date with a year, written like the others in its column."))
    if layout.time_fields == ("start", "end"):
        return Coverage(spans_between(body, spans), stated)
    [field] = layout.time_fields
    grain = layout.title.grain if field == "date" else field
    spans = {cell: span and widened(span, grain, stated) for cell, span in spans.items()}
    return Coverage(list(map(spans.__getitem__, body.cells[field])), stated)


def period_of_undated(table: str, title: Title, choices: Choices) -> Span | None:
    periods = {order: period for order in ORDERS if (period := title.period(order))}
    if len(set(periods.values())) == 1:
        return next(iter(periods.values()))
    if periods and choices.date_order:
        return periods[choices.date_order]
    if choices.period:
        return Span(choices.period.start, choices.period.end)
    if periods:
        message = _("The period of %(table)s could be written day first or month first. Say which.")
        raise needs_order(message % {"table": table})
    return None if title.all_time else title.month()


def order_of(
    body: Body, readings: dict[Order, dict[Cell, Span | None]], choices: Choices, warnings: list[str]
) -> Order:
    """Day or month first: by the whole column, then by the title and the file's name, then by the user."""
    read = {order: [span for span in spans.values() if span] for order, spans in readings.items()}
    day_first, month_first = readings.values()
    differing = {cell for cell in day_first if day_first[cell] != month_first[cell]}
    periods = {order: body.layout.title.period(order) for order in ORDERS}
    month = body.layout.title.month()

    def fit(order: Order) -> tuple[int, bool, int]:
        period = periods[order] or month
        inside = period is not None and all(map(period.holds, read[order]))
        return len(read[order]), inside, body.layout.title.dates_read(order)

    best = max(ORDERS, key=fit)
    if fit("day_first") != fit("month_first") or any(not readings[best][cell] for cell in differing):
        return best
    if choices.date_order or not differing:
        return choices.date_order or best
    for order in ORDERS:
        if body.layout.time_fields == ("date",) and not body.layout.title.grain and is_run_of_days(read[order]):
            message = _("The dates could be day first or month first. They were read as the days %(start)s to %(end)s.")
            warnings.append(message % {"start": min(read[order]).start, "end": max(read[order]).end})
            return order
    field = next(field for field in body.layout.time_fields if not differing.isdisjoint(body.distinct[field]))
    raise needs_order(str(body.bad_cell(field, differing, _("could be day first or month first. Say which."))))


def is_run_of_days(spans: list[Span]) -> bool:
    """Read the other way, 1 to 8 May are the 5th of eight months, which no report lists. It may well list the 1st."""
    days = sorted({span.start for span in spans})
    return len(days) >= MIN_RUN and (days[-1] - days[0]).days == len(days) - 1 and days[0].month != 1


def needs_order(message: str) -> NeedsChoice:
    options = {"day_first": _("Day first: 31/12/2025"), "month_first": _("Month first: 12/31/2025")}
    return NeedsChoice(message, choice="date_order", options=options)


def spans_between(body: Body, spans: dict[Cell, Span | None]) -> list[Span | None]:
    pairs: dict[tuple[Cell, Cell], Span | None] = {}
    for place, pair in enumerate(zip(body.cells["start"], body.cells["end"], strict=True)):
        if pair not in pairs:
            first, last = spans[pair[0]], spans[pair[1]]
            if first and (not last or last.end < first.start):
                raise body.bad_cell_at(place, "end", _("is not a date on or after the row's first day."))
            pairs[pair] = Span(first.start, last.end) if first and last else None
    return list(map(pairs.__getitem__, zip(body.cells["start"], body.cells["end"], strict=True)))


def widened(span: Span, grain: str | None, stated: Span | None) -> Span:
    """A week or month is named by its first day, even where the report begins or ends inside it."""
    if span.start == span.end and grain:
        span = Span(span.start, span.start + timedelta(6) if grain == "week" else month_end(span.start))
    if stated and stated.start < stated.end and stated.start <= span.end and span.start <= stated.end:
        return Span(max(span.start, stated.start), min(span.end, stated.end))
    return span
