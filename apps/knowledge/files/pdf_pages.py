"""The lines and ruled tables on the pages of a PDF, in the order in which they were written.

That is nearly always the order of reading, in two columns too. markitdown's PDF converter is not used: it guesses
columns from the places of words, which moves figures under the wrong header.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pdfplumber
from pdfplumber.page import Page
from pdfplumber.table import Table

from apps.knowledge.files.literals import literal
from apps.knowledge.pipeline.characters import ordinary
from apps.knowledge.pipeline.tables import Again

Char = dict[str, Any]
WIDE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef“”‘’]")
MARGIN = 0.1


@dataclass
class Line:
    # Parted by gaps wide enough for the columns of a table.
    cells: list[str]
    left: float
    right: float
    top: float
    size: float
    bold: bool
    in_margin: bool

    @property
    def text(self) -> str:
        return " ".join(self.cells)


Grid = list[list[str]]


def read_pages(data: bytes) -> Iterator[list[Line | Grid]]:
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            yield list(page_items(page))
            page.close()


def page_items(page: Page) -> Iterator[Line | Grid]:
    # Some writers make bold by printing twice. A glyph with no known character comes as "(cid:7)".
    chars = {(char["text"], round(char["x0"]), round(char["top"])): char for char in page.chars}.values()
    tables = [table for table in page.filter(is_rule).find_tables() if len(table.cells) > 3] if chars else []
    tables = [table for table in tables if len({cell[0] for cell in table.cells}) > 1]
    inside: dict[int, list[Char]] = {}
    order: list[list[Char] | int] = []
    for char in chars:
        if char["text"].startswith("(cid:"):
            continue
        place = next((n for n, table in enumerate(tables) if holds(table.bbox, char)), None)
        if place is not None and any(holds(cell, char) for cell in tables[place].cells):
            if place not in inside:
                order.append(place)
            inside.setdefault(place, []).append(char)
        elif order and isinstance(order[-1], list):
            order[-1].append(char)
        else:
            order.append([char])
    items: list[tuple[float, Line | Grid]] = []
    for item in order:
        if isinstance(item, list):
            items += [(line.top, line) for line in lines_of(item, page.height)]
    # Tables are often drawn last, so each goes after the nearest line above it.
    for place in sorted(inside, key=lambda place: tables[place].bbox[1]):
        left, top, right, _bottom = tables[place].bbox
        above = [
            (y, n + 1)
            for n, (y, item) in enumerate(items)
            if y < top and (isinstance(item, list) or (item.left < right and item.right > left))
        ]
        items.insert(max(above, default=(0, 0))[1], (top, grid_of(tables[place], inside[place])))
    return (item for _top, item in items)


def is_rule(shape: dict[str, Any]) -> bool:
    """The edges of a cell's shading are not borders."""
    if shape["object_type"] == "char":
        return False
    return shape["object_type"] != "rect" or bool(shape["stroke"]) or min(shape["width"], shape["height"]) < 3


def holds(box: tuple[float, float, float, float], char: Char) -> bool:
    left, top, right, bottom = box
    return bool(left <= (char["x0"] + char["x1"]) / 2 < right and top <= (char["top"] + char["bottom"]) / 2 < bottom)


def grid_of(table: Table, chars: list[Char]) -> Grid:
    lefts, tops = sorted({cell[0] for cell in table.cells}), sorted({cell[1] for cell in table.cells})
    grid = [[""] * len(lefts) for _top in tops]
    for cell in table.cells:
        lines = lines_of((char for char in chars if holds(cell, char)), 0)
        text = lines[0].text if lines else ""
        for before, line in pairwise(lines):
            # A figure that is too long for its cell is wrapped in the middle.
            cut = before.right - before.left > cell[2] - cell[0] - before.size * 2
            figure = re.fullmatch(r"-?[\d,.]+", before.text) and re.fullmatch(r"[\d,.%]+", line.text)
            text = text + line.text if cut and figure else joined(text, line.text)
        for row, top in zip(grid, tops, strict=True):
            for column, left in enumerate(lefts if cell[1] <= top < cell[3] else []):
                if cell[0] <= left < cell[2]:
                    row[column] = literal(text) if left == cell[0] else Again(literal(text))
    return grid


def lines_of(chars: Iterable[Char], page_height: float) -> list[Line]:
    runs: list[list[Char]] = []
    for char in chars:
        last = runs[-1][-1] if runs else None
        if last and abs(char["bottom"] - last["bottom"]) < max(char["size"], last["size"]) * 0.6:
            runs[-1].append(char)
        elif char["text"].strip():
            runs.append([char])
    return [line_of(sorted(run, key=lambda char: char["x0"]), page_height) for run in runs]


def line_of(run: list[Char], page_height: float) -> Line:
    inked = [char for char in run if char["text"].strip()]
    size = Counter(round(char["size"], 1) for char in inked).most_common(1)[0][0]
    cells, spaced, last = [""], False, inked[0]
    for char in run:
        if not char["text"].strip():
            spaced = True
            continue
        gap, wide = char["x0"] - last["x1"], WIDE.match(char["text"]) or WIDE.match(last["text"])
        if gap > size * 1.5:
            cells.append("")
        elif cells[-1] and (spaced or gap > size * (0.45 if wide else 0.15)):
            cells[-1] += " "
        cells[-1] += ordinary(char["text"])
        spaced, last = False, char
    top, bold = inked[0]["bottom"] - size, all("bold" in str(char["fontname"]).lower() for char in inked)
    in_margin = not page_height * MARGIN < top < page_height * (1 - MARGIN) - size
    return Line(cells, inked[0]["x0"], last["x1"], top, size, bold, in_margin)


def joined(text: str, line: str) -> str:
    """A line after the one that it continues. A hyphen stays, since it may belong to an id."""
    tight = WIDE.match(text[-1]) or WIDE.match(line[0]) or re.search(r"\w-$", text[-2:])
    return text + line if tight else f"{text} {line}"
