"""Telling rows of figures from the totals, notes and repeated headers among them."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.ads.reports.dates import is_date
from apps.ads.reports.headers import key
from apps.ads.reports.layout import Layout
from apps.ads.reports.numbers import DASHES, number_in
from apps.ads.reports.platforms import platform_named
from apps.ads.vocabulary import Dimension
from apps.core.tables import Cell, cell_text
from apps.core.text import fold

TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|总计|合计|汇总|小计|总和|總計|合計)(?: ?:.*| ?\(.*\)| of [\d,]+ \w.*)?"
    r"|(?:gesamt|totale|totaal|toplam|łącznie|итого|tổng cộng|tổng số|합계|총계) ?:.*"
    r"|results from [\d,]+ \w.*|共 ?\d+ ?[条个项]\w*"
)
# How a spreadsheet labels the subtotals that it adds: "Brand Total", or "2026-05-01 汇总".
SUBTOTAL = re.compile(r".+ (?:total|汇总|小计|合计)")
# The totals under the tables of Microsoft's pages.
NETWORK_TOTAL = re.compile(r"(?:overall|account|search|audience|content|deleted items|filtered) total")
# These mean a total only in place of a date: an audience or a device may well be called so.
ALL_DATES = {"全部", "all", "总", "累计", "overall", "summary", "sum", "average", "平均", "平均值", "均值"}
# Google repeats its totals for each of these.
SEGMENTS = (Dimension.REGION, Dimension.DEVICE)
# Shoppers do search for "total".
WORDS = (Dimension.KEYWORD, Dimension.SEARCH_TERM)


class Kind(models.TextChoices):
    FIGURES = "figures"
    NAMELESS = "nameless"
    EMPTY = "empty"
    TOTAL = "total", _("Totals of other rows")
    HEADER = "header", _("Repeats of the header")
    NOTE = "note", _("Notes without figures")


def picker(positions: Sequence[int]) -> Callable[[list[Cell]], tuple[Cell, ...]]:
    # With one position, itemgetter would not give a tuple.
    return itemgetter(*positions, positions[0]) if positions else lambda row: ()


class Sieve:
    def __init__(self, layout: Layout) -> None:
        columns = layout.columns
        self.headers = [fold(header.text) for header in layout.headers]
        platform = platform_named(layout.platform)
        self.subtotal = fold(platform.subtotal)
        # Where every row says All, nothing is listed beneath them, and they are the figures themselves.
        self.breakdowns = [
            at
            for at, header in enumerate(layout.headers)
            if key(header.name) in map(key, platform.breakdowns) and set(map(fold, layout.sample(at))) - {self.subtotal}
        ]
        self.times = [columns[field] for field in layout.time_fields]
        self.figures = [columns[metric] for metric in layout.metrics]
        self.entities = {
            dimension: [columns[field] for field in (dimension, f"{dimension}_id") if field in columns]
            for dimension in layout.dimensions
        }
        self.names = [position for positions in self.entities.values() for position in positions]
        wordy = [at for at in range(len(self.headers)) if not any(map(number_in, layout.sample(at)))]
        self.watched = picker(sorted({*self.times, *self.names, *wordy} - {*self.figures}))
        self.required = [picker(group) for group in (self.times, self.names, self.figures) if group]
        self.first_key = next(iter(self.times + self.names), None)
        # The cells seen so far that are blank, and those that are neither a header nor the label of a total.
        self.blank: set[Cell] = {""}
        self.harmless: set[Cell] = set()

    def is_ordinary(self, row: list[Cell]) -> bool:
        """A quick yes for nearly every row. After a no, `kind_of` decides."""
        watched = self.watched(row)
        if not self.harmless.issuperset(watched) and not all(map(self.is_harmless, watched)):
            return False
        for group in self.required:
            if self.blank.issuperset(group(row)):
                return False
        # A note merged across the sheet is in every cell.
        return self.first_key is None or row[self.first_key] != row[self.figures[0]]

    def is_harmless(self, cell: Cell) -> bool:
        if cell in self.harmless:
            return True
        text = fold(cell_text(cell))
        if text in DASHES:
            self.blank.add(cell)
        elif text in ALL_DATES or text in self.headers or self.is_label(text) or SUBTOTAL.fullmatch(text):
            return False
        self.harmless.add(cell)
        return True

    def is_label(self, text: str) -> bool:
        return text == self.subtotal or bool(TOTAL.fullmatch(text))

    def kind_of(self, row: list[Cell]) -> Kind:
        cells = [fold(text) if (text := cell_text(cell)) not in DASHES else "" for cell in row]
        filled = set(cells) - {""}
        if not filled:
            return Kind.EMPTY
        if all(cells[at] == self.headers[at] for at in self.figures):
            return Kind.HEADER
        if self.is_total(cells):
            return Kind.TOTAL
        named = any(cells[at] for at in self.names)
        dated = bool(self.times) and is_date(cells[self.times[0]])
        if not dated and self.is_note(cells, filled, named=named):
            return Kind.NOTE
        undated = not any(cells[at] for at in self.times)
        return Kind.NAMELESS if not named and (self.names or (self.times and undated)) else Kind.FIGURES

    def begins_a_date(self, row: list[Cell]) -> bool:
        return any(re.fullmatch(r"\d[\d/.\-]*", cell_text(row[at])) for at in self.times)

    def is_note(self, cells: list[str], filled: set[str], *, named: bool) -> bool:
        figures = [cells[at] for at in self.figures if cells[at]]
        if len(filled) == 1:
            return not any(map(number_in, figures))
        return not any(map(str.isdigit, "".join(figures))) and (not named or (bool(self.times) and not figures))

    def is_subtotal(self, cells: list[str]) -> bool:
        """With no dates to miss, "Brand Total" is known by the finer names that it lacks."""
        names = [" ".join(cells[at] for at in positions).strip() for positions in self.entities.values()]
        filled = list(filter(None, names))
        if len(filled) <= 1 and any(map(NETWORK_TOTAL.fullmatch, cells)):
            return True
        return bool(filled) and not names[-1] and bool(SUBTOTAL.fullmatch(filled[-1]))

    def is_total(self, cells: list[str]) -> bool:
        times = [cells[at] for at in self.times]
        undated = bool(times) and not any(times)
        if any(text in ALL_DATES or TOTAL.fullmatch(text) for text in times):
            return True
        # With a date beside it, "Colgate Total" is a campaign.
        if any(map(SUBTOTAL.fullmatch, cells if undated else times)):
            return True
        if any(cells[at] == self.subtotal for at in self.breakdowns) or (not times and self.is_subtotal(cells)):
            return True
        labelled, named = [], []
        for dimension, positions in self.entities.items():
            texts = [cells[at] for at in positions if cells[at]]
            if texts and all(map(self.is_label, texts)):
                labelled.append(dimension)
            elif texts and dimension not in SEGMENTS:
                named.append(dimension)
        if not named:
            return bool(labelled) or any(TOTAL.fullmatch(text) or (undated and text in ALL_DATES) for text in cells)
        # A subtotal has its label in place of something finer than all that it names.
        order = list(self.entities)
        return any(each not in WORDS and order.index(each) > order.index(named[-1]) for each in labelled)
