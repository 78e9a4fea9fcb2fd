"""A PDF's lines as headings, paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from apps.knowledge.files.literals import literal
from apps.knowledge.files.pdf_pages import WIDE, Grid, Line, joined, read_pages
from apps.knowledge.pipeline.tables import write_table

NUMERAL = "[一二三四五六七八九十百零〇]+"
CHAPTERS = [rf"第({NUMERAL}|\d+)(章|部分)", rf"第({NUMERAL}|\d+)节", f"{NUMERAL}、"]
BULLET = re.compile(r"[•●▪■◆◦\uf06c\uf06e\uf0a7\uf0b7\uf0d8]\s*")
OPENER = re.compile(
    rf"{BULLET.pattern}|[□√☐☑]|[-*–] |\d{{1,3}}(\.\d+)*[.、)）](?!\d)|\d+(\.\d+){{2,}} "
    rf"|[（(](\d{{1,2}}|{NUMERAL})[)）]|{NUMERAL}、"
    rf"|第{NUMERAL}[章节条] |([QA问答注]|Question|Answer) ?\d*[:：]"
)
PAGE_NUMBER = re.compile(r"[-—–\s]*(page |第 ?)?\d{1,4}( ?页)?(( ?/ ?| of |[ ,，/]*共 ?)\d+( ?页)?)?[-—–\s]*", re.I)
STOPS = tuple("。！？；：.!?;:")


@dataclass
class Paragraph:
    text: str
    first: Line
    # Its last line reaches the margin, so it may go on in the next column or page.
    full: bool


def pdf_to_markdown(data: bytes) -> str:
    pages = without_furniture(list(read_pages(data)))
    parts: list[Paragraph | Grid] = []
    for page in pages:
        for number, part in enumerate(page_parts(page)):
            if not (parts and carried_over(parts[-1], part, new_page=number == 0)):
                parts.append(part)
    sizes = Counter[float]()
    for part in parts:
        if isinstance(part, Paragraph):
            sizes[part.first.size] += len(part.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    ranks = [rank(part, body) if isinstance(part, Paragraph) else None for part in parts]
    levels = sorted(set(filter(None, ranks)))
    written = []
    for part, own in zip(parts, ranks, strict=True):
        if isinstance(part, list):
            written.append(write_table(part))
        elif own:
            written.append(f"{'#' * min(levels.index(own) + 1, 6)} {literal(part.text)}")
        else:
            bullet = BULLET.match(part.text)
            written.append(f"- {literal(part.text[bullet.end() :])}" if bullet else literal(part.text))
    return "\n\n".join(written)


def without_furniture(pages: list[list[Line | Grid]]) -> list[list[Line | Grid]]:
    """Without page numbers, and with a running header or footer only where it first appears."""

    def marks(page: list[Line | Grid]) -> set[tuple[str, int]]:
        return {mark(line) for line in page if isinstance(line, Line) and line.in_margin}

    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"(?i)(page |第 ?)\d+|\d+ ?/ ?\d+$", "", line.text), round(line.top / 5)

    counts = Counter(each for page in pages for each in marks(page))
    running = {each for each, count in counts.items() if count >= max(2, len(pages) / 3)}
    kept, seen = [], set[tuple[str, int]]()

    def is_furniture(item: Line | Grid) -> bool:
        return isinstance(item, Line) and item.in_margin and (mark(item) in seen or is_page_number(item, len(pages)))

    for page in pages:
        kept.append([item for item in page if not is_furniture(item)])
        seen |= marks(page) & running
    return kept


def is_page_number(line: Line, pages: int) -> bool:
    # A year on a cover is not one.
    return bool(PAGE_NUMBER.fullmatch(line.text)) and not (line.text.isdigit() and int(line.text) > pages + 1000)


def page_parts(page: list[Line | Grid]) -> Iterator[Paragraph | Grid]:
    for columns, group in groupby(page, key=lambda item: len(item.cells) if isinstance(item, Line) else 0):
        items = list(group)
        lines = [item for item in items if isinstance(item, Line)]
        yield from (item for item in items if isinstance(item, list))
        # A table without rules: lines that part into as many short cells.
        short = all(len(cell) < 60 for line in lines for cell in line.cells)
        if columns > 1 and len(lines) > (columns == 2) + 1 and short and not all(map(is_item, lines)):
            yield [list(map(literal, line.cells)) for line in lines]
        else:
            for run in runs(lines):
                yield from paragraphs(run)


def is_item(line: Line) -> bool:
    return bool(OPENER.fullmatch(line.cells[0]))


def runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines in one type, each close under the last."""
    steps = sorted(step for upper, lower in pairwise(lines) if (step := lower.top - upper.top) > 0)
    usual = steps[len(steps) // 4] if steps else 0
    start = 0
    for number, (upper, lower) in enumerate(pairwise(lines), 1):
        near = 0 < lower.top - upper.top < min(max(usual * 1.25, upper.size * 1.6), upper.size * 2.6)
        alike = abs(upper.size - lower.size) < 0.6 and upper.bold == lower.bold
        if not (near and alike and lower.left < upper.right and upper.left < lower.right):
            yield lines[start:number]
            start = number
    if lines:
        yield lines[start:]


def paragraphs(run: list[Line]) -> Iterator[Paragraph]:
    """A line goes on in the next if the first word of that one would not have fitted."""
    left, right = min(line.left for line in run), max(line.right for line in run)

    def is_full(line: Line, word: int) -> bool:
        return right - left > line.size * 12 and right - line.right < line.size * (word * 0.6 + 1.2)

    paragraph = Paragraph(run[0].text, run[0], full=False)
    for upper, lower in pairwise(run):
        word = 2 if WIDE.match(lower.text) else len(WIDE.split(lower.text.split()[0])[0])
        indented = lower.left > upper.left + lower.size and upper.text.endswith(STOPS)
        if is_full(upper, word) and not (indented or OPENER.match(lower.text) or upper.text.endswith(("?", "？"))):
            paragraph.text = joined(paragraph.text, lower.text)
        else:
            yield paragraph
            paragraph = Paragraph(lower.text, lower, full=False)
    paragraph.full = is_full(run[-1], 4) and (len(run) > 1 or right - left > run[0].size * 30)
    yield paragraph


def carried_over(last: Paragraph | Grid, part: Paragraph | Grid, *, new_page: bool) -> bool:
    """Adds the part to the last one, if only the end of a page or column came between them."""
    if isinstance(last, list) and isinstance(part, list) and new_page and len(last[0]) == len(part[0]):
        last += part[1:] if part[0] == last[0] else part
        return True
    if isinstance(last, list) or isinstance(part, list):
        return False
    turned = new_page or (part.first.top < last.first.top and part.first.left > last.first.right)
    alike = (last.first.size, last.first.bold) == (part.first.size, part.first.bold)
    if not (turned and alike and last.full) or last.text.endswith(STOPS) or OPENER.match(part.text):
        return False
    last.text, last.full = joined(last.text, part.text), part.full
    return True


def rank(paragraph: Paragraph, body: float) -> tuple[int, int] | None:
    """For a heading, a key that sorts the higher ones first."""
    text, line = paragraph.text, paragraph.first
    if len(text) > 80 or text.endswith(tuple("。；，.;,")) or BULLET.match(text) or not re.search(r"[^\W\d]{2}", text):
        return None
    chapter = next((n for n, start in enumerate(CHAPTERS, 1) if re.match(start, text) and len(text) < 40), 0)
    if chapter or line.size > body * 1.15 or (line.bold and line.size >= body):
        return -round(line.size), chapter
    return None
