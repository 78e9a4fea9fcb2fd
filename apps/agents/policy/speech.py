"""A reply as it is written. A sentence is shown only when all its figures have a source, and is never taken back."""

import re
from collections import Counter
from dataclasses import dataclass, field

from apps.agents.figures.sentences import whole_sentences
from apps.agents.figures.sources import Sources
from apps.cards.blocks import Markdown, Sourced
from apps.cards.markdown import harmless
from apps.traces.recorder import Said

LONGEST = 20_000  # characters
BLOCK = re.compile(r"#{1,6} |[-*+>] |\d{1,3}[.)] |\|")


@dataclass
class Speech:
    sources: Sources
    text: str = ""
    figures: list[Sourced] = field(default_factory=list)
    # Those that stopped the present attempt.
    unsourced: list[str] = field(default_factory=list)
    # A reply is sent back once for its figures, and once for its low confidence, when it is kept here.
    corrected: bool = False
    doubted: str = ""
    _untold: list[Said] = field(default_factory=list)
    _heard: str = ""
    _is_resuming: bool = False
    _repeatable: Counter[str] = field(default_factory=Counter)

    def begin(self) -> None:
        """A new attempt, which may repeat what has been shown, or go on from it."""
        self._heard, self.unsourced, self._is_resuming = "", [], bool(self.text)
        self._repeatable = Counter(each.strip() for each in sentences_of(self.text))

    def hear(self, text: str, is_whole: bool = False) -> None:
        """`text` is all of this attempt so far. One that begins otherwise is a new attempt."""
        if not text.startswith(self._heard):
            self.begin()
        rest = text[len(self._heard) : LONGEST]
        for written in sentences_of(rest) if is_whole else whole_sentences(rest):
            self._heard += written
            sentence = harmless(written)
            checked = self.sources.check(sentence)
            self.unsourced += checked.unsourced
            if self._repeatable[sentence.strip()]:
                self._repeatable[sentence.strip()] -= 1
            elif not self.unsourced and (self.text or sentence.strip()):
                gap = gap_between(self.text, sentence) if self._is_resuming else ""
                self.figures += [each.moved(len(self.text + gap)) for each in checked.figures]
                self.text += gap + sentence
                self._untold.append(Said(gap + sentence))
                self._is_resuming = False

    def news(self) -> list[Said]:
        untold, self._untold = self._untold, []
        return untold

    @property
    def blocks(self) -> list[Markdown]:
        return [Markdown(text=self.text.rstrip(), figures=self.figures)] if self.text.strip() else []


def gap_between(shown: str, sentence: str) -> str:
    """Two attempts were not written to be joined: a heading or a list must still begin its line."""
    if BLOCK.match(sentence) and not shown.endswith("\n"):
        return "\n\n"
    return " " if shown[-1].isascii() and not shown[-1].isspace() else ""


def sentences_of(text: str) -> list[str]:
    whole = whole_sentences(text)
    rest = text[sum(map(len, whole)) :]
    return [*whole, rest] if rest else whole
