"""The one writer of CSV and XLSX downloads. Text stays text in both, and figures stay numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import xlsxwriter
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.text import storable, width

Value = str | int | float | Decimal | date | None

FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# A spreadsheet keeps 15 digits of a number.
TOO_MANY_DIGITS = 10**15
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Heading:
    label: str
    # An Excel format code for the column's numbers.
    number_format: str = "General"


@dataclass(frozen=True)
class Sheet:
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]


def download(sheet: Sheet, name: str, kind: str) -> HttpResponse:
    """Answer with the file `name`.`kind`."""
    match kind:
        case "csv":
            response = HttpResponse(as_csv(sheet), content_type="text/csv; charset=utf-8")
        case "xlsx":
            response = HttpResponse(as_xlsx(sheet), content_type=XLSX)
        case _:
            raise Problem(_("A table can be downloaded as csv or xlsx."))
    return attached(response, name, kind)


def download_book(sheets: Mapping[str, Sheet], name: str) -> HttpResponse:
    return attached(HttpResponse(as_xlsx(sheets), content_type=XLSX), name, "xlsx")


def attached(response: HttpResponse, name: str, kind: str) -> HttpResponse:
    response["Content-Disposition"] = str(content_disposition_header(True, f"{file_name(name)}.{kind}"))
    return response


def file_name(title: str) -> str:
    """A name, without its extension, that every file system takes: 60 characters are at most 240 bytes."""
    kept = (" " if each in '\\/:*?"<>|%' or unicodedata.category(each).startswith("C") else each for each in title)
    return " ".join("".join(kept).split())[:60].strip(". ") or "AdSteward"


def as_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(csv_cell(heading.label) for heading in sheet.headings)
    writer.writerows(map(csv_cell, row) for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")


def csv_cell(value: Value) -> Value:
    if isinstance(value, str):
        text = storable(value)
        return f"'{text}" if FORMULA.match(text) else text
    if isinstance(value, float | Decimal):
        return f"{Decimal(str(value)):f}"
    return value


def as_xlsx(sheet: Sheet | Mapping[str, Sheet]) -> bytes:
    """One sheet, or several by their names."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, each in [(None, sheet)] if isinstance(sheet, Sheet) else sheet.items():
            add_page(book, name, each)
    return file.getvalue()


def add_page(book: xlsxwriter.Workbook, name: str | None, sheet: Sheet) -> None:
    page = book.add_worksheet(name)
    heading_style = book.add_format({"bold": True, "bottom": 1, "num_format": "@"})
    text_style = book.add_format({"num_format": "@"})
    date_style = book.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
    for column, heading in enumerate(sheet.headings):
        number_style = book.add_format({"num_format": heading.number_format})
        values = [row[column] for row in sheet.rows]
        page.write_string(0, column, storable(heading.label), heading_style)
        for line, value in enumerate(values, 1):
            if isinstance(value, str) or (isinstance(value, int) and abs(value) >= TOO_MANY_DIGITS):
                page.write_string(line, column, storable(str(value)), text_style)
            elif value is not None:
                page.write(line, column, value, date_style if isinstance(value, date) else number_style)
        page.set_column(column, column, column_width([heading.label, *values]))
    page.freeze_panes(1, 0)


def column_width(values: Sequence[Value]) -> int:
    """A number too wide for its column shows as ####, so leave room for separators and a currency sign."""
    return min(60, 6 + max(width(f"{each:,.2f}" if isinstance(each, float) else str(each)) for each in values))
