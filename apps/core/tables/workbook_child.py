"""A program that reads a workbook from standard input and writes its rows as pickles. It does not load Django."""

import io
import pickle
import re
import resource
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

MAX_MEMORY = 1536 * 1024 * 1024
BATCH_CELLS = 50_000

CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>(#[^<]+|\d{16,})</v>')
LOSSY = re.compile(rb"<v>(?:#|\d{16,}<)")
# Row -> column -> text.
Literals = dict[int, dict[int, str]]


def main() -> None:
    # macOS has no such limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        send(None)
        return
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    literals = dict(literal_cells(data))
    send(titles)
    for index, title in enumerate(titles):
        sheet = book.get_sheet_by_name(title)
        height, width = sheet.end or (0, 0)
        rows, sent = filled_rows(sheet, literals.get(title, {})), 0
        while batch := list(islice(rows, BATCH_CELLS // (width + 1) + 1)):
            sent += len(batch)
            send(((index + sent / (height + 1)) / len(titles), batch))
        send(((index + 1) / len(titles), []))


def send(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)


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


def literal_cells(data: bytes) -> Iterator[tuple[str, Literals]]:
    """What calamine would lose in each sheet of an XLSX: it makes #REF! a blank, and an 18-digit id a float."""
    if not data.startswith(b"PK"):
        return
    archive = ZipFile(io.BytesIO(data))
    parts = set(archive.namelist())
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
        return
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        path = next((paths.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if path in parts and LOSSY.search(xml := archive.read(path)):
            literals: Literals = defaultdict(dict)
            for letters, row, value in CELL.findall(xml):
                column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
                literals[int(row) - 1][column - 1] = value.decode()
            yield sheet.get("name", ""), literals


if __name__ == "__main__":
    main()
