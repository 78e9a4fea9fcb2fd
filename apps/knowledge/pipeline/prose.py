"""Sentences, the length of a text, and its words without their marks."""

import re
from itertools import pairwise

CLOSERS = r"""[”’」』）)】》"'*_]*+"""
ABBREVIATIONS = ("e.g", "i.e", "vs", "Mr", "Mrs", "Ms", "Dr", "No", "Fig", "Inc", "Ltd", "Co", "approx", "U.S")
NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in ABBREVIATIONS)
ROW = re.compile(r"^[ \t]*+\|.*+(?:\s*\n)?|\Z", re.MULTILINE)
# White space after a sentence belongs to it, but for the indent of the next line.
AFTER = r"(?>\s*\n|\s*)"
END = re.compile(
    # The number of a list's item, whose dot ends nothing.
    r"^[ \t*#>+-]*+(?P<number>(?:\d{1,3}\.){1,4}|[A-Za-z]\.)"
    r"|(?P<code>`[^`\n]{1,200}+`)"
    rf"|[。！？；][。！？!?]*+{CLOSERS}{AFTER}"
    rf"|(?<![!?])[!?]++{CLOSERS}(?=[\s\u4e00-\u9fff]){AFTER}"
    rf"|\.{NOT_ABBREVIATED}{CLOSERS}(?=\s){AFTER}(?![a-z])"
    # A line that was wrapped by hand goes on in the next.
    r"|\n(?:(?<![a-z,]\n)|(?![a-z]))(?:\s*\n)?",
    re.MULTILINE,
)
LINK = re.compile(r"!?\[((?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]\((?:[^()\n]|\([^()\n]*+\))*+\)")
EMPHASIS = re.compile(r"\*\*(?=\S)([^*\n]++)\*\*|(?<![\w*])\*(?=\S)([^*\n]++)\*(?!\w)|`([^`\n]++)`")
ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def sentences(text: str) -> list[str]:
    """They join back into the text exactly. A row of a table is one."""
    found, start = [], 0
    for row in ROW.finditer(text):
        prose = text[start : row.start()]
        ends = [match.end() for match in END.finditer(prose) if not match.lastgroup]
        found += [prose[left:right] for left, right in pairwise([0, *ends, len(prose)])]
        found.append(row[0])
        start = row.end()
    return [sentence for sentence in found if sentence]


def length(text: str) -> float:
    """In Chinese characters. An ASCII character counts as half of one, and takes about half as many tokens."""
    return len(text) - len(text.encode("ascii", "ignore")) / 2


def plain(text: str) -> str:
    """One line, without the marks of links, emphasis and code."""
    text = EMPHASIS.sub(lambda match: match[1] or match[2] or match[3], LINK.sub(r"\1", text))
    return " ".join(ESCAPE.sub(r"\1", text.replace("<br>", " ")).split())


def without_overlap(before: str, text: str) -> str:
    said = sentences(text)
    repeated = (count for count in range(len(said) - 1, 0, -1) if before.endswith("".join(said[:count]).strip()))
    return "".join(said[next(repeated, 0) :])
