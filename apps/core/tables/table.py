from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal

from apps.core.text import storable

# A text file holds only text. A workbook's numbers and dates keep their type, so their spelling is never in doubt.
Cell = str | float | date | time | timedelta

# Joins the names of an archive, a file and a sheet.
INSIDE = " › "


@dataclass(frozen=True)
class Table:
    """A text file or a sheet. Its rows can be read once, and only until the next table is asked for."""

    name: str
    # Empty rows are included, so that they count as a spreadsheet numbers them. Lengths may differ.
    rows: Iterator[list[Cell]]
    # The share of the whole upload that has been read.
    progress: Callable[[], float]
    delimiter: str = ""
    # The text stops without a line break, so its last row may have been cut short.
    open_ended: bool = False


def cell_text(cell: Cell) -> str:
    """The cell as a spreadsheet shows it, trimmed and fit to store."""
    if isinstance(cell, float):
        return format(Decimal(repr(cell)), "f").removesuffix(".0") if abs(cell) < 2**53 else f"{cell:.15E}"
    text = storable(str(cell)).strip().strip("\ufeff\u200b")
    # Exports write ="00123" to stop Excel from reading an id as a number.
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text
