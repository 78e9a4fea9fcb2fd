"""What a `Child` runs to read a workbook."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

BATCH_CELLS = 50_000

CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>(#[^<]+|\d{16,})</v>')
LOSSY = re.compile(rb"<v>(?:#|\d{16,}<)")
STYLED = re.compile(
    rb'<c r="([A-Z]+)(\d+)" s="(\d+)"(?: t="n")?>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([-+.\dEe]{1,30})</v>'
)
# The number formats that change what a figure says: a percentage, and an id with leading zeros.
TELLING = re.compile(r"(?:#,##)?0(?:\.0{1,9})?%|0{2,30}")
BUILT_IN = {"9": "0%", "10": "0.00%"}
# Row -> column -> text.
Literals = dict[int, dict[int, str]]


def answer(request: tuple[bytes, bool]) -> Iterator[object]:
    data, formatted = request
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        yield None
        return
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    literals = dict(literal_cells(data, formatted))
    yield titles
    for index, title in enumerate(titles):
        sheet = book.get_sheet_by_name(title)
        height, width = sheet.end or (0, 0)
        rows, sent = filled_rows(sheet, literals.get(title, {})), 0
        while batch := list(islice(rows, BATCH_CELLS // (width + 1) + 1)):
            sent += len(batch)
            yield (index + sent / (height + 1)) / len(titles), batch
        yield (index + 1) / len(titles), []


def filled_rows(sheet: CalamineSheet, literals: Literals) -> Iterator[list[Any]]:
    """Rows from A1 on, with the value of a merged range in each of its cells."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    beginning = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        beginning[top].append((bottom, left, right))
    merged: list[tuple[int, int, list[Any]]] = []
    for number, cells in enumerate(sheet.iter_rows()):
        row = [*margin, *cells]
        for column, text in literals.get(number, {}).items():
            row[column : column + 1] = [text]
        merged = [span for span in merged if span[0] >= number]
        for bottom, left, right in beginning.get(number, []):
            merged.append((bottom, left, row[left : left + 1] * len(row[left : right + 1])))
        for _bottom, left, values in merged:
            row[left : left + len(values)] = values
        yield row


def literal_cells(data: bytes, formatted: bool) -> Iterator[tuple[str, Literals]]:
    """What calamine would lose in each sheet of an XLSX: it makes #REF! a blank, and an 18-digit id a float."""
    if not data.startswith(b"PK"):
        return
    archive = ZipFile(io.BytesIO(data))
    parts = set(archive.namelist())
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
        return
    formats = telling_formats(archive.read("xl/styles.xml")) if formatted and "xl/styles.xml" in parts else {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        path = next((paths.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        xml = archive.read(path) if path in parts else b""
        cells = CELL.findall(xml) if LOSSY.search(xml) else []
        for letters, row, style, value in STYLED.findall(xml) if formats else []:
            if int(style) in formats and (text := shown(Decimal(value.decode()), formats[int(style)])):
                cells.append((letters, row, text.encode()))
        literals: Literals = defaultdict(dict)
        for letters, row, value in cells:
            column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
            literals[int(row) - 1][column - 1] = value.decode()
        yield sheet.get("name", ""), literals


def telling_formats(xml: bytes) -> dict[int, str]:
    """By the number of the style."""
    styles = ElementTree.fromstring(xml)
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    numbers = (style.get("numFmtId", "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    positive = (re.sub(r"_.|;.*", "", codes.get(number) or BUILT_IN.get(number, "")) for number in numbers)
    return {place: code for place, code in enumerate(positive) if TELLING.fullmatch(code)}


def shown(value: Decimal, code: str) -> str:
    if not code.endswith("%"):
        return str(value).zfill(len(code)) if str(value).isdigit() else ""
    if abs(value) > 10**12:
        return ""
    step = Decimal(code.removeprefix("#,##").removesuffix("%"))
    return f"{(value * 100).quantize(step, ROUND_HALF_UP):f}%"
