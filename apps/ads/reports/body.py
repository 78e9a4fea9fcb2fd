"""The rows under the header, kept as columns of the cells that matter.

A report repeats the same few dates, names and small numbers, so each distinct cell is kept, and later parsed, once.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

from django.utils.translation import gettext as _

from apps.ads.reports.choices import BadCell
from apps.ads.reports.kinds import Kind, Sieve, picker
from apps.ads.reports.layout import Layout
from apps.core.errors import Problem
from apps.core.tables import Cell, Table, cell_text

BATCH_ROWS = 250


class Body:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.row_numbers = array("L")
        self.cells: dict[str, list[Cell]] = {field: [] for field in layout.columns}
        self.distinct: dict[str, dict[Cell, Cell]] = {field: {} for field in layout.columns}
        self.left_out: dict[Kind, list[int]] = defaultdict(list)
        # The figures of the total rows.
        self.totals: list[dict[str, Cell]] = []
        # The places in the columns of the rows with figures but no name, which may be totals.
        self.nameless: list[int] = []

    def read(self, table: Table, rows: Iterable[list[Cell]], progress: Callable[[float], None]) -> None:
        sieve, width = Sieve(self.layout), len(self.layout.headers)
        pick = picker(list(self.layout.columns.values()))
        batch: list[tuple[Cell, ...]] = []
        short: list[int] = []
        number = 0
        for number, row in enumerate(rows, self.layout.header_row + 1):
            if number % BATCH_ROWS == 0:
                self.keep(batch)
                progress(table.progress())
            if len(row) != width or not sieve.is_ordinary(row):
                is_short, row = len(row) < width, self.fitted(number, row)
                kind = sieve.kind_of(row)
                if is_short and (kind in (Kind.FIGURES, Kind.NAMELESS) or sieve.begins_a_date(row)):
                    short.append(number)
                if kind == Kind.NAMELESS:
                    self.nameless.append(len(self.row_numbers))
                elif kind != Kind.FIGURES:
                    self.leave_out(kind, number, row)
                    continue
            batch.append(pick(row))
            self.row_numbers.append(number)
        self.keep(batch)
        progress(table.progress())
        # Some writers drop the blank cells at the end of a row, but not of the last row alone.
        if table.open_ended and short == [number]:
            raise Problem(
                _("%(table)s stops in the middle of row %(row)d. Download it again.")
                % {"table": table.name, "row": number}
            )

    def fitted(self, number: int, row: list[Cell]) -> list[Cell]:
        """The row at the header's width."""
        width = len(self.layout.headers)
        where = {"table": self.layout.table, "row": number}
        if any(map(cell_text, row[width:])):
            raise Problem(
                _("%(table)s, row %(row)d has more cells than the header. Put a value with a comma in quotation marks.")
                % where
            )
        if 0 < len(row) < width and len(str(row[-1]).splitlines()) > 1:
            raise Problem(_("%(table)s, row %(row)d opens a quotation mark that is never closed.") % where)
        return [*row[:width], *[""] * (width - len(row))]

    def leave_out(self, kind: Kind, number: int, row: Sequence[Cell]) -> None:
        if kind != Kind.EMPTY:
            self.left_out[kind].append(number)
        if kind == Kind.TOTAL:
            self.totals.append({metric: row[self.layout.columns[metric]] for metric in self.layout.metrics})

    def keep(self, batch: list[tuple[Cell, ...]]) -> None:
        """Move the batch into the columns."""
        for field, cells in zip(self.cells, zip(*batch, strict=True), strict=False):
            self.cells[field].extend(map(self.distinct[field].setdefault, cells, cells))
        batch.clear()

    def bad_cell(self, field: str, bad: Container[Cell], fault: str) -> BadCell:
        """The error for the first row that holds one of these cells."""
        return self.bad_cell_at(next(at for at, cell in enumerate(self.cells[field]) if cell in bad), field, fault)

    def bad_cell_at(self, place: int, field: str, fault: str) -> BadCell:
        value = cell_text(self.cells[field][place])
        return BadCell(self.layout.table, self.row_numbers[place], self.layout.header(field).text, value, fault)
