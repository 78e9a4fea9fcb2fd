"""The columns of figures as exact decimals."""

from decimal import Decimal

from django.utils.translation import gettext as _

from apps.ads.reports.body import Body
from apps.ads.reports.choices import Choices, NeedsChoice
from apps.ads.reports.numbers import LIMIT, PLAIN, UNKNOWNS, Number, marks_shown, number_in, rounded
from apps.ads.vocabulary import MONEY, Metric
from apps.core.tables import Cell, cell_text

# Orders are not among them: attribution shares one order between several clicks.
COUNTS = {Metric.IMPRESSIONS, Metric.CLICKS, Metric.CARTS, Metric.FAVORITES}


class Amounts:
    def __init__(self, body: Body, choices: Choices, delimiter: str) -> None:
        self.body = body
        self.choices = choices
        self.delimiter = delimiter
        self.plain: dict[Metric, dict[Cell, Decimal]] = {}
        self.spelled: dict[Metric, dict[Cell, Number]] = {}
        self.marks: dict[Metric, set[str]] = {}
        for metric in body.layout.metrics:
            self.parse(metric)

    def parse(self, metric: Metric) -> None:
        cells = self.body.distinct[metric]
        plain: dict[Cell, Decimal] = {
            cell: Decimal(cell) for cell in cells if isinstance(cell, str) and PLAIN.fullmatch(cell)
        }
        spelled = {}
        for cell in cells:
            if cell not in plain:
                if (number := number_in(cell)) is None:
                    raise self.body.bad_cell(metric, [cell], _("is not a number."))
                spelled[cell] = number
        whole = metric in COUNTS and self.body.layout.header(metric).scale == 1
        self.marks[metric] = marks_shown(spelled.values(), whole=False)
        if any("." in str(cell) for cell in plain):
            self.marks[metric].add(".")
        self.marks[metric] = self.marks[metric] or marks_shown(spelled.values(), whole=whole)
        self.plain[metric], self.spelled[metric] = plain, spelled

    def signs(self) -> set[str]:
        """The currency signs in the cells and headers of the money columns."""
        money = MONEY & self.spelled.keys()
        in_cells = {number.currency for metric in money for number in self.spelled[metric].values()}
        return in_cells | {self.body.layout.header(metric).currency for metric in money}

    def warnings(self) -> list[str]:
        message = _("“%(value)s” in the column “%(column)s” is counted as zero.")
        return [
            message % {"value": text, "column": self.body.layout.header(metric).text}
            for metric, cells in self.spelled.items()
            for text in sorted(set(map(cell_text, cells)))
            if text.lower() in UNKNOWNS
        ]

    def column(self, metric: Metric) -> list[Decimal]:
        spelled, scale = self.spelled[metric], self.body.layout.header(metric).scale
        mark = self.mark(metric)
        values = {cell: number.value(mark) for cell, number in spelled.items()}
        if scale != 1:
            values = {cell: value * scale for cell, value in (self.plain[metric] | values).items()}
        if huge := {cell for cell, value in values.items() if abs(value) >= LIMIT}:
            raise self.body.bad_cell(metric, huge, _("is too large."))
        values = self.plain[metric] | {cell: rounded(value) for cell, value in values.items()}
        return list(map(values.__getitem__, self.body.cells[metric]))

    def mark(self, metric: Metric) -> str:
        """The decimal mark that the column shows, or else the other columns, or else the user."""
        doubtful = {cell for cell, number in self.spelled[metric].items() if number.ambiguous}
        for marks in (self.marks[metric], set().union(*self.marks.values())):
            if len(marks) == 1:
                return min(marks)
        if self.choices.decimal_mark:
            return self.choices.decimal_mark
        # Where the comma is the decimal mark, spreadsheets do not part cells with it.
        if not doubtful or (self.delimiter == "," and all("," in str(cell) for cell in doubtful)):
            return "."
        fault = _("could be thousands or a fraction. Say which decimal mark the file uses.")
        raise NeedsChoice(
            str(self.body.bad_cell(metric, doubtful, fault)),
            choice="decimal_mark",
            options={".": _("Point: 1,234.56"), ",": _("Comma: 1.234,56")},
        )

    def stated_total(self, metric: Metric) -> Decimal:
        """The largest figure in the rows labelled as totals. They are not imported, so a bad one is no error."""
        numbers = filter(None, (number_in(total[metric]) for total in self.body.totals))
        mark, scale = self.mark(metric), self.body.layout.header(metric).scale
        shown = bool(self.marks[metric] or any(self.marks.values()))
        values = (number.value(mark) * scale for number in numbers if shown or not number.ambiguous)
        return max(values, default=Decimal(0))
