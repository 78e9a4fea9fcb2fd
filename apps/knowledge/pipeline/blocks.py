"""The headings, tables, code and paragraphs of a Markdown text, by their place in it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from apps.knowledge.pipeline.prose import plain

# Anything longer is a paragraph that happens to start with a #.
MAX_HEADING = 200
HEADING = re.compile(r" {0,3}(#{1,6})[ \t\u3000]+(\S.*)")
UNDERLINE = re.compile(r"(={3,}|-{3,})\s*")
FENCE = re.compile(r"[ \t]*+(`{3,}+(?!.*`)|~{3,}+(?!.*~))")
DIVIDER = re.compile(r"\s*+\|?+\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*")

Kind = Literal["heading", "table", "code", "text"]


class Block(NamedTuple):
    kind: Kind
    start: int
    end: int
    level: int = 0
    title: str = ""


def blocks(text: str) -> Iterator[Block]:
    lines = text.split("\n")
    number = start = 0
    while number < len(lines):
        after = number + 1
        if lines[number].strip():
            kind, after, level, title = block_at(lines, number)
            yield Block(kind, start, start + len("\n".join(lines[number:after])), level, title)
        start += sum(map(len, lines[number:after])) + after - number
        number = after


def block_at(lines: list[str], first: int) -> tuple[Kind, int, int, str]:
    """The kind of block that starts here, the number of the line after it, and a heading's level and words."""
    line, rest = lines[first], range(first + 1, len(lines))
    if fence := FENCE.match(line):
        closing = (n + 1 for n in rest if fence[1] in lines[n] and not lines[n].strip().strip(fence[1][0]))
        return "code", next(closing, len(lines)), 0, ""
    if heading := heading_in(line):
        return "heading", first + 1, *heading
    if starts_table(lines, first):
        return "table", next((n for n in rest if "|" not in lines[n] or heading_in(lines[n])), len(lines)), 0, ""
    if rest and UNDERLINE.fullmatch(lines[first + 1]) and could_be_title(line):
        return "heading", first + 2, 1 if "=" in lines[first + 1] else 2, plain(line)
    ends = (
        n
        for n in rest
        if not lines[n].strip() or FENCE.match(lines[n]) or heading_in(lines[n]) or starts_table(lines, n)
    )
    return "text", next(ends, len(lines)), 0, ""


def heading_in(line: str) -> tuple[int, str] | None:
    match = HEADING.match(line) if len(line) <= MAX_HEADING else None
    title = plain(re.sub(r"\s#+\s*$", "", match[2])) if match else ""
    return (len(match[1]), title) if match and title else None


def could_be_title(line: str) -> bool:
    """In plain text, a row of dashes more often parts two paragraphs than underlines a heading."""
    return (
        len(line) <= 80
        and (line[0].isalnum() or line.startswith(("[", "**")))
        and not re.search(r"[。.！!；;，,]\s*$|^.{1,2}[:：]", line)
    )


def starts_table(lines: list[str], number: int) -> bool:
    divider = lines[number + 1] if number + 1 < len(lines) else ""
    return "|" in lines[number] and "|" in divider and bool(DIVIDER.fullmatch(divider))
