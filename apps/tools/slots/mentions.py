"""The values that a question states, whatever they are for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from apps.phrases.dates import match_period
from apps.phrases.numerals import match_number
from apps.phrases.period import Period
from apps.phrases.spelling import normalise

QUOTED = re.compile(
    r"“([^”]+)”|‘([^’]+)’|「([^」]+)」|『([^』]+)』|【([^】]+)】|《([^》]+)》|\"([^\"]+)\"|(?<!\w)'([^']+)'(?!\w)"
)
ADDRESS = re.compile(r"https?://[!-~]*[\w/=]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)
WORD = re.compile(r"[a-z0-9]+(?:[-_./][a-z0-9]+)*")
MINUS = re.compile(r"(?:(?<![a-z0-9])-|负|minus )$")
# In 查一下, 这一个 and "which one" nothing is counted.
IDIOM = re.compile(r"一|one|俩|仨|零|十(?=分)|万一|千万|[二两三四五六七八九](?![个条天次元块件倍名张笔页折]|$)")


@dataclass(frozen=True)
class Mention:
    """A `word` is of letters alone, a `code` has digits too, and a `term` is a value that the schema lists."""

    kind: Literal["quoted", "code", "word", "term", "period", "number"]
    start: int
    end: int
    text: str  # as it was typed
    number: Decimal | None = None
    percent: bool = False
    period: Period | None = None


class Question:
    def __init__(self, text: str) -> None:
        self.typed = " ".join(unicodedata.normalize("NFKC", text).split())
        # Of the same length, so that an id keeps its capitals.
        self.normal = normalise(self.typed)
        if len(self.normal) != len(self.typed):
            self.normal = "".join((normalise(each) or " ")[0] for each in self.typed)

    def mentions(self, today: date, terms: Iterable[str]) -> list[Mention]:
        known = sorted(filter(None, {normalise(term) for term in terms}), key=len, reverse=True)
        found, at = [], 0
        while at < len(self.normal):
            # The longest reading, and of equals the first.
            if best := max(self._readings(at, today, known), key=lambda each: each.end, default=None):
                found.append(best)
            at = best.end if best else at + 1
        return found

    def _readings(self, at: int, today: date, terms: list[str]) -> Iterator[Mention]:
        text = self.normal
        if quoted := QUOTED.match(self.typed, at):
            yield Mention("quoted", at, quoted.end(), quoted[0][1:-1].strip())
        if address := ADDRESS.match(self.typed, at):
            yield Mention("code", at, address.end(), address[0])
        word = WORD.match(text, at)
        for term in terms:
            is_part = word and word.end() > at + len(term)
            if text.startswith(term, at) and not is_part:
                yield Mention("term", at, at + len(term), self.typed[at : at + len(term)])
        dated = match_period(text, at, today)
        if dated and not dated.bare:
            yield Mention("period", at, dated.end, self.typed[at : dated.end], period=dated.period)
        if (counted := match_number(text, at)) and not self._is_idiom(at, counted.end):
            value = -counted.value if MINUS.search(text, max(0, at - 7), at) else counted.value
            period = dated.period if dated and dated.end == counted.end else None
            yield Mention("number", at, counted.end, self.typed[at : counted.end], value, counted.percent, period)
        if word:
            kind: Literal["code", "word"] = "code" if any(map(str.isdigit, word[0])) else "word"
            yield Mention(kind, at, word.end(), self.typed[at : word.end()])

    def _is_idiom(self, start: int, end: int) -> bool:
        idiom = IDIOM.match(self.normal, start)
        return bool(idiom and idiom.end() >= end)
