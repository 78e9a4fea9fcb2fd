"""Markdown as its reader sees it, so that no markup can split a figure or hide one."""

import re
import unicodedata
from dataclasses import dataclass
from html import unescape

from apps.cards.markdown import IMAGE, INVISIBLE, LINK, TAG

PIECE = re.compile(
    rf"(?P<unseen>{TAG.pattern}|(?<![0-9A-Za-z])\*+|\*+(?![0-9A-Za-z])|\*\*+|~~|`|\\(?=[!-/:-@\[-`{{-~])"
    r"|(?<![^\W_])_+|_+(?![^\W_]))|&#?\w{1,32};|.",
    re.DOTALL | re.IGNORECASE,
)
VARIANTS = str.maketrans("壹贰貳叁參肆伍陆陸柒捌玖拾佰仟萬億兩點−", "一二二三三四五六六七八九十百千万亿两点-")
GROUPING = re.compile(r"(?<=\d)[\u00a0\u2009\u202f'’](?=\d{3}(?!\d))|(?<=[０-９])，(?=[０-９]{3}(?!\d))")
# Compatibility folding would make a separator of the comma in 100，200, and digits of list marks and of m².
KEPT = re.compile(r"[，①-⒛²³]")
UNUSUAL = re.compile(r"[^\x20-\x7e\u4e00-\u9fff，。、\n]")


@dataclass(frozen=True)
class Visible:
    text: str
    # For each of its characters, the start and end of what wrote it.
    places: list[tuple[int, int]]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Of a figure, with its currency sign."""
        if start and self.text[start - 1] in "¥$€£" and self.places[start - 1][1] == self.places[start][0]:
            start -= 1
        return self.places[start][0], self.places[end - 1][1]


def visible(markdown: str) -> Visible:
    unseen = {
        place
        for link in (*IMAGE.finditer(markdown), *LINK.finditer(markdown))
        for place in (*range(link.start(), link.start(1)), *range(link.end(1), link.end()))
    }
    text, places = [], []
    for piece in PIECE.finditer(GROUPING.sub(",", markdown)):
        if not piece["unseen"] and piece.start() not in unseen:
            text.append(seen := plain(unescape(piece[0])))
            places += [piece.span()] * len(seen)
    return Visible("".join(text), places)


def plain(text: str) -> str:
    """In lower case, with one way to write each digit."""
    if not text.isascii():
        text = UNUSUAL.sub(lambda found: folded(found[0]), GROUPING.sub(",", text)).translate(VARIANTS)
    return text.lower()


def folded(character: str) -> str:
    if INVISIBLE.match(character) or unicodedata.category(character) in ("Mn", "Me"):
        return ""
    if character.isdecimal():
        return str(int(character))
    return character if KEPT.match(character) else unicodedata.normalize("NFKC", character)
