"""The rows of sheets as Markdown tables."""

from collections.abc import Iterable, Iterator
from datetime import datetime, time

from apps.core.tables import Cell, Table, cell_text
from apps.core.tables.archives import too_large
from apps.core.tables.delimited import EXCEL_HINT
from apps.core.tables.table import INSIDE
from apps.knowledge.files.literals import literal
from apps.knowledge.pipeline.question_tables import roles_of
from apps.knowledge.pipeline.tables import write_table

# How far down the header may be.
TOP = 30


def sheets_to_markdown(name: str, tables: Iterable[Table], limit: int) -> str:
    """`limit` is in characters. Merged cells and empty ones can make a small file into a great deal of text."""
    parts, size = [], 0
    for table in tables:
        rows, width = [], 0
        for cells in table.rows:
            if any(row := [shown(cell) if cell != "" else "" for cell in cells]):
                rows.append(row)
                size += sum(map(len, row))
                width = max(width, len(row))
                if size + (len(rows) * width) > limit:
                    raise too_large(name, limit)
        size += len(rows) * width
        if rows and table.delimiter and EXCEL_HINT.fullmatch(table.delimiter.join(rows[0])):
            del rows[0]
        if rows and table.name != name:
            parts.append(f"## {table.name.removeprefix(name + INSIDE)}")
        parts += sheet_parts(rows)
    return "\n\n".join(parts)


def shown(cell: Cell) -> str:
    if isinstance(cell, float) and not cell.is_integer():
        # A spreadsheet shows 15 digits, and the rest is the noise of its arithmetic.
        cell = float(f"{cell:.15g}")
    elif isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return literal(cell_text(cell).replace("\r\n", "\n").replace("\r", "\n"))


def sheet_parts(rows: list[list[str]]) -> Iterator[str]:
    start = header_row(rows[:TOP])
    for row in rows[:start]:
        yield " ".join(dict.fromkeys(filter(None, row)))
    if rows:
        # A sheet made for printing repeats its header on each page.
        is_header = any(character.isalpha() for cell in rows[start] for character in cell) and len(rows[start]) > 1
        yield write_table([rows[start], *(row for row in rows[start + 1 :] if not is_header or row != rows[start])])


def header_row(rows: list[list[str]]) -> int:
    """Titles and notes above a header have far fewer values than the rows of the table."""
    counts = [len(set(filter(None, row))) for row in rows]
    asking = (number for number, row in enumerate(rows) if roles_of(row))
    filled = (
        number for number, count in enumerate(counts) if count > 1 and sum(map(bool, rows[number])) * 2 > max(counts)
    )
    return next(asking, next(filled, 0))
