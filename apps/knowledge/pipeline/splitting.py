"""Cutting the text under one heading to length."""

import re
from collections.abc import Iterable, Iterator

from apps.knowledge.pipeline.blocks import blocks
from apps.knowledge.pipeline.prose import length, sentences
from apps.knowledge.pipeline.tables import read_row

# A table or code may be this many times the size before it is cut.
STRETCH = 3
# A row or a line of code may be this long before it is treated as prose.
MAX_LINE = 2000
# Where a sentence that is too long is cut, from the best place to the worst. None but the last is inside a figure.
PAUSES = [
    re.compile(r"(?<=[，、：])|(?<=[,;:] )"),
    re.compile(r"(?<=\s)(?=\S)"),
    re.compile(r"(?<![!-~])|(?![!-~])"),
]


def split(text: str, size: int, overlap: int = 0) -> list[str]:
    packer = Packer(size, overlap)
    done = 0
    for block in blocks(text):
        gap, source = text[done : block.start], text[block.start : block.end]
        if block.kind not in ("table", "code"):
            packer.add_paragraph(gap, source)
        elif length(source) <= size * STRETCH:
            packer.add_whole(gap, source)
        else:
            for part in table_parts(source, size) if block.kind == "table" else code_parts(source, size):
                packer.add_whole(gap, part)
                packer.close()
        done = block.end
    packer.close()
    return packer.pieces


class Packer:
    """Fills one piece after another."""

    def __init__(self, size: int, overlap: int) -> None:
        self.size = size
        self.overlap = overlap
        self.pieces: list[str] = []
        self.parts: list[str] = []
        self.used = 0.0
        # Where the prose that may be repeated begins, and where what is not a repeat begins.
        self.prose = self.fresh = 0

    def add_paragraph(self, gap: str, text: str) -> None:
        if self.used > self.size / 3 and self.used + length(gap + text) > self.size:
            self.close(repeat=True)
        self.append(gap)
        for sentence in sentences(text):
            for part in fitting(sentence, self.size):
                if self.used + length(part) > self.size:
                    self.close(repeat=True)
                if self.used + length(part) > self.size:
                    self.close()
                self.append(part)

    def add_whole(self, gap: str, text: str) -> None:
        """A short lead-in, such as a caption, stays with what it introduces."""
        if self.used > self.size / 3 and self.used + length(gap + text) > self.size:
            self.close()
        self.append(gap)
        self.append(text)
        self.prose = len(self.parts)

    def append(self, part: str) -> None:
        if self.parts or part.strip():
            self.parts.append(part)
            self.used += length(part)

    def close(self, *, repeat: bool = False) -> None:
        if "".join(self.parts[self.fresh :]).strip():
            self.pieces.append("".join(self.parts).rstrip().lstrip("\n"))
        kept: list[str] = []
        self.used = 0
        for part in reversed(self.parts[self.prose :] if repeat else []):
            if self.used + length(part) > self.overlap:
                break
            kept.append(part)
            self.used += length(part)
        self.parts, self.prose, self.fresh = kept[::-1], 0, len(kept)


def fitting(text: str, size: int, level: int = 0) -> Iterator[str]:
    if length(text) <= size:
        yield text
    elif level == len(PAUSES):
        yield from (text[start : start + size] for start in range(0, len(text), size))
    else:
        for part in PAUSES[level].split(text):
            yield from fitting(part, size, level + 1)


def batches(lines: Iterable[str], size: float) -> Iterator[list[str]]:
    batch: list[str] = []
    used = 0.0
    for line in lines:
        if batch and used + length(line) > size:
            yield batch
            batch, used = [], 0
        batch.append(line)
        used += length(line) + 0.5
    if batch:
        yield batch


def table_parts(table: str, size: int) -> Iterator[str]:
    header, divider, *rows = table.split("\n")
    if length(header) > MAX_LINE or not rows:
        yield from row_as_prose([], [header, *rows], size)
        return
    # Rows get as much room as a wide header takes, so that repeating it never multiplies the text.
    for batch in batches(rows, max(size, length(header + divider))):
        if length(batch[0]) > max(MAX_LINE, size):
            yield from row_as_prose(read_row(header), batch, size)
        else:
            yield "\n".join([header, divider, *batch])


def row_as_prose(names: list[str], rows: list[str], size: int) -> Iterator[str]:
    """For a table that only lays out a page, with whole articles in its cells."""
    packer = Packer(size, 0)
    for row in rows:
        cells = read_row(row)
        for place in range(max(len(cells), len(names))):
            packer.add_paragraph("\n", ": ".join(filter(None, names[place : place + 1] + cells[place : place + 1])))
    packer.close()
    yield from packer.pieces


def code_parts(code: str, size: int) -> Iterator[str]:
    opening, *lines = code.split("\n")
    fence = opening.strip()[0] * (len(opening.strip()) - len(opening.strip().lstrip("`~")))
    if length(opening) > size or not lines:
        opening, lines = "```", [opening, *lines]
    if lines[-1].strip() == fence:
        lines.pop()
    for batch in batches((part for line in lines for part in long_line(line)), size * 2):
        yield "\n".join([opening, *batch, fence[: len(opening)]])


def long_line(line: str) -> list[str]:
    return [line[start : start + MAX_LINE] for start in range(0, len(line) or 1, MAX_LINE)]
