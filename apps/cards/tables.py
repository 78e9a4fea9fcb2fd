"""A table block in a chosen order: one page of it to show, or all of it to download."""

from contextlib import suppress
from datetime import date
from zlib import crc32

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from apps.cards.blocks import Cell, Column, Table
from apps.cards.formats import show, symbol
from apps.cards.ticks import ticked
from apps.core.errors import Problem
from apps.core.sheets import Heading, Sheet, Value
from apps.core.text import fold

Row = dict[str, Cell]

PER_PAGE = 10
# A "top 20" is read at a glance, so it is not split.
SHOWN_WHOLE = 20


def is_numeric(column: Column) -> bool:
    return column.format not in ("text", "date")


def in_order(table: Table, sort: str) -> list[tuple[int, Row]]:
    """Each row with its own place. `sort` is a column's key, with `-` for descending.

    Blanks come last, and ties keep the answer's own order.
    """
    key, rows = sort.removeprefix("-"), list(enumerate(table.rows))
    if all(column.key != key for column in table.columns):
        return rows
    filled = [(place, row) for place, row in rows if row.get(key) is not None]
    filled.sort(key=lambda each: rank(each[1][key]), reverse=sort != key)
    return filled + [(place, row) for place, row in rows if row.get(key) is None]


def rank(value: Cell) -> tuple[bool, Cell]:
    return (True, fold(value)) if isinstance(value, str) else (False, value)


def table_page(table: Table, url: str, sort: str = "", number: str = "1", runs: str | None = None) -> dict[str, object]:
    """What `cards/table.html` shows. With no `url` to ask for more, that is every row."""
    rows = in_order(table, sort)
    size = PER_PAGE if url and len(rows) > SHOWN_WHOLE else max(len(rows), 1)
    page = Paginator(rows, size).get_page(number)
    places = ticked(runs, len(rows))
    return {
        # htmx gives the keyboard's focus back to the element with the same id.
        "id": f"table-{crc32(url.encode()):x}",
        "sort": sort,
        "page": page,
        "headers": [header(column, sort) for column in table.columns],
        "rows": [
            (place, place in places, [(shown(row, column), column) for column in table.columns]) for place, row in page
        ],
        "is_tickable": bool(table.tickable and url and rows),
        "runs": f"0-{len(rows) - 1}" if runs is None else runs,
        "ticked": len(places),
    }


def shown(row: Row, column: Column) -> str:
    return show(row.get(column.key), column.format, column.currency, column.signed)


def header(column: Column, sort: str) -> dict[str, object]:
    up, down = column.key, f"-{column.key}"
    first, second = (down, up) if is_numeric(column) else (up, down)
    return {
        "column": column,
        "direction": {up: "ascending", down: "descending"}.get(sort),
        "next": second if sort == first else first,
    }


def as_sheet(table: Table, sort: str, runs: str | None = None) -> Sheet:
    places = ticked(runs, len(table.rows))
    if table.rows and not places:
        raise Problem(_("Tick at least one row."))
    chosen = [row for place, row in in_order(table, sort) if place in places]
    rows = [[sheet_value(row.get(column.key), column) for column in table.columns] for row in chosen]
    return Sheet([heading(column) for column in table.columns], rows)


def heading(column: Column) -> Heading:
    sign = symbol(column.currency).replace('"', "")
    codes = {"count": "#,##0", "percent": "0.00%", "money": f'"{sign}"#,##0.00'}
    code = codes.get(column.format, "#,##0.00")
    label = f"{column.label} ({column.currency})" if column.format == "money" and column.currency else column.label
    return Heading(label, f"+{code};-{code};{code}" if column.signed else code)


def sheet_value(value: Cell, column: Column) -> Value:
    if value is None or is_numeric(column):
        return value
    text = str(value)
    # A date column may also hold months and spans, which stay text.
    with suppress(ValueError):
        if column.format == "date" and (day := date.fromisoformat(text)).isoformat() == text:
            return day
    return text
