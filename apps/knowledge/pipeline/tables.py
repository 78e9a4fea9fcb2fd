"""Markdown tables, written and read."""

import re
from collections.abc import Sequence
from itertools import pairwise

BORDER = re.compile(r"(?<!\\)\|")
BREAK = re.compile(r"(?<!\\)<br ?/?>", re.IGNORECASE)
MAX_HEADER_ROWS = 3

Row = Sequence[str]


class Again(str):
    """A merged cell's value, in a place to the right of its first."""

    __slots__ = ()


def write_table(rows: Sequence[Row]) -> str:
    """Cells are Markdown, and a merged cell's value is in each place that it covers."""
    rows = [row for row in rows if any(row)]
    columns = sorted({place for row in rows for place, cell in enumerate(row) if is_own(cell)})
    grid = [[row[place] if place < len(row) else "" for place in columns] for row in rows]
    titles = next((number for number, row in enumerate(grid) if not is_banner(row)), len(grid))
    parts = [row[0] for row in grid[:titles]]
    if grid := grid[titles:]:
        header, depth = header_of(grid)
        # In a form, cells are merged to lay it out, and a value does not hold for each column that it crosses.
        repeats = sum(isinstance(cell, Again) and bool(cell) for row in grid[depth:] for cell in row)
        is_form = repeats > 8 and repeats * 3 > sum(bool(cell) for row in grid[depth:] for cell in row)
        body = (once(row) if is_form or is_banner(row) else row for row in grid[depth:])
        header = once(grid[0]) if is_form and depth == 1 else header
        parts.append("\n".join(map(write_row, [header, ["---"] * len(header), *body])))
    return "\n\n".join(parts)


def is_own(cell: str) -> bool:
    return bool(cell) and not isinstance(cell, Again)


def is_banner(row: Row) -> bool:
    return all(isinstance(cell, Again) for cell in row[1:])


def once(row: Row) -> Row:
    return [cell if is_own(cell) else "" for cell in row]


def header_of(grid: Sequence[Row]) -> tuple[Row, int]:
    """A header of several rows as one, and how many rows it took."""
    depth = 1
    while depth < min(MAX_HEADER_ROWS, len(grid) - 1) and is_subheader(grid[depth - 1], grid[depth]):
        depth += 1
    return [" ".join(dict.fromkeys(filter(None, column))) for column in zip(*grid[:depth], strict=True)], depth


def is_subheader(upper: Row, lower: Row) -> bool:
    """The lower row divides a cell of the upper one, and another cell spans both."""
    pairs = list(zip(upper, lower, strict=True))
    divides = any(top and top == other and low != beside for (top, low), (other, beside) in pairwise(pairs))
    return divides and any(top == low for top, low in pairs)


def write_row(row: Row) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|").replace("\n", "<br>") for cell in row) + " |"


def read_row(line: str) -> list[str]:
    cells = BORDER.split(line.strip().removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    return [BREAK.sub("\n", cell).replace(r"\|", "|").strip() for cell in cells]
