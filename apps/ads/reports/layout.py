"""Finding a table's header, and which column holds which field."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.ads.reports.choices import Choices, NeedsMapping, header_signature
from apps.ads.reports.dates import days_in, is_date
from apps.ads.reports.headers import Header
from apps.ads.reports.numbers import DASHES, number_in
from apps.ads.reports.platforms import is_bulk_sheet, match_columns, platform_of
from apps.ads.reports.titles import Title
from apps.ads.vocabulary import ENTITY_DIMENSIONS, SUMS, Dimension, Metric
from apps.core.errors import Problem
from apps.core.text import fold

HEAD_ROWS = 50
MAX_COLUMNS = 1000
SAMPLE_ROWS = 5
# The first that a table has says which days a row covers.
TIME_FIELDS = (("date",), ("start", "end"), ("week",), ("month",))
OTHER_DATES = re.compile(r"start|end|creat|updat|edit|modif|launch|开始|结束|创建|更新|修改|上架|投放时间")


class NotAReport(Problem):
    pass


class BulkSheet(NotAReport):
    pass


@dataclass(frozen=True)
class Layout:
    table: str
    title: Title
    # Counted from 1.
    header_row: int
    headers: list[Header]
    platform: str
    # Field -> position.
    columns: dict[str, int]
    # The first rows under the header.
    samples: list[list[str]]

    @property
    def time_fields(self) -> tuple[str, ...]:
        return next((fields for fields in TIME_FIELDS if self.columns.keys() >= set(fields)), ())

    @property
    def dimensions(self) -> tuple[Dimension, ...]:
        return tuple(each for each in ENTITY_DIMENSIONS if each in self.columns or f"{each}_id" in self.columns)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return tuple(metric for metric in SUMS if metric in self.columns)

    @property
    def mapping(self) -> dict[str, str]:
        return {field: self.header(field).text for field in self.columns}

    def header(self, field: str) -> Header:
        return self.headers[self.columns[field]]

    def sample(self, position: int) -> list[str]:
        return [row[position] for row in self.samples if position < len(row) and row[position] not in DASHES]


def find_layout(table: str, head: list[list[str]], choices: Choices) -> Layout:
    """`head` is the first rows of the table, as text."""
    candidates = [index for index, row in enumerate(head) if labels_in(row) >= 2]
    for index in candidates:
        if (mapping := choices.mappings.get(header_signature(head[index]))) is not None:
            return mapped(layout_at(table, head, index, mapping), mapping)
    layouts = [layout_at(table, head, index) for index in candidates]
    known = [layout for layout in layouts if layout.metrics and len(layout.columns) >= 2]
    if known:
        best = max(known, key=lambda layout: len(layout.columns))
    elif above_figures := [layout for layout in layouts if any(map(has_figure, layout.samples))]:
        best = max(above_figures, key=lambda layout: labels_in(head[layout.header_row - 1]))
    else:
        raise NotAReport(_("%(table)s holds no table of figures under a row of headers.") % {"table": table})
    if is_bulk_sheet(best.headers):
        message = _("%(table)s is a bulk sheet, which repeats the same money at each level. Export a report instead.")
        raise BulkSheet(message % {"table": table})
    if not (best.time_fields or best.dimensions) or not (Metric.SPEND in best.columns or (best.platform and known)):
        raise ask(best, _("The columns of %(table)s are not recognised. Say which is which.") % {"table": table})
    if not best.time_fields and has_unknown_dates(best):
        raise ask(best, _("%(table)s has dates under an unknown header. Say which column is which.") % {"table": table})
    return best


def labels_in(row: list[str]) -> int:
    return len({cell for cell in row if number_in(cell) is None and not is_date(cell)})


def has_figure(row: list[str]) -> bool:
    return any(cell not in DASHES and number_in(cell) for cell in row)


def layout_at(table: str, head: list[list[str]], index: int, mapping: dict[str, str] | None = None) -> Layout:
    headers = [Header.of(text) for text in head[index]]
    platform = platform_of(headers)
    if mapping is None:
        columns = match_columns(platform, headers)
    else:
        folded = [fold(header.text) for header in headers]
        columns = {field: folded.index(fold(text)) for field, text in mapping.items() if text and fold(text) in folded}
    samples = [row for row in head[index + 1 :] if any(row)]
    layout = Layout(table, Title.of(table, head[:index]), index + 1, headers, platform, columns, samples)
    # A campaign that is still running has no end, while the span of a row always has.
    if mapping is None and {"start", "end"} <= columns.keys():
        starts, ends = (sum(map(is_date, layout.sample(columns[field]))) for field in ("start", "end"))
        if ends < starts:
            del columns["end"]
    for field in {field for fields in TIME_FIELDS for field in fields} - set(layout.time_fields):
        columns.pop(field, None)
    return layout


def mapped(layout: Layout, mapping: dict[str, str]) -> Layout:
    headers = {fold(header.text) for header in layout.headers}
    if missing := [text for text in mapping.values() if text and fold(text) not in headers]:
        message = _("%(table)s has no column “%(column)s”.") % {"table": layout.table, "column": missing[0]}
    elif not layout.metrics:
        message = _("Choose a column for at least one figure, such as spend or clicks.")
    elif bool(mapping.get("start")) != bool(mapping.get("end")) and not layout.time_fields:
        message = _("Choose both the first and the last day, or a single date column.")
    elif len({layout.columns[metric] for metric in layout.metrics}) < len(layout.metrics):
        message = _("One column cannot hold two figures.")
    else:
        return layout
    raise ask(layout, message)


def has_unknown_dates(layout: Layout) -> bool:
    """Reading such a table as undated would lose its days."""
    for position, header in enumerate(layout.headers):
        cells = layout.sample(position)
        if position in layout.columns.values() or OTHER_DATES.search(header.name) or not cells:
            continue
        if sum(is_date(cell) and bool(days_in(fold(cell))) for cell in cells) > len(cells) / 2:
            return True
    return False


def ask(layout: Layout, message: str) -> NeedsMapping:
    headers = [header.text for header in layout.headers]
    samples = [(row + [""] * len(headers))[: len(headers)] for row in layout.samples[:SAMPLE_ROWS]]
    return NeedsMapping(message, table=layout.table, headers=headers, samples=samples, guess=layout.mapping)
