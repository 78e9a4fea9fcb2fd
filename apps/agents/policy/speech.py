"""A reply as it is written. A sentence is shown only when all its figures have a source, and is never taken back."""

from collections import Counter
from dataclasses import dataclass, field

from apps.agents.figures.sentences import whole_sentences
from apps.agents.figures.sources import Sources
from apps.cards.blocks import Markdown, Sourced
from apps.cards.markdown import harmless
from apps.traces.recorder import Said

LONGEST = 20_000  # characters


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
    _heard: int = 0
    _repeatable: Counter[str] = field(default_factory=Counter)

    def begin(self) -> None:
        """A new attempt, which may repeat what has been shown, or go on from it."""
        self._heard, self.unsourced = 0, []
        self._repeatable = Counter(each.strip() for each in sentences_of(self.text))

    def hear(self, text: str, is_whole: bool = False) -> None:
        """`text` is all of this attempt so far."""
        rest = text[self._heard : LONGEST]
        for written in sentences_of(rest) if is_whole else whole_sentences(rest):
            self._heard += len(written)
            sentence = harmless(written)
            checked = self.sources.check(sentence)
            self.unsourced += checked.unsourced
            if self._repeatable[sentence.strip()]:
                self._repeatable[sentence.strip()] -= 1
            elif not self.unsourced and (self.text or sentence.strip()):
                self.figures += [each.moved(len(self.text)) for each in checked.figures]
                self.text += sentence
                self._untold.append(Said(sentence))

    def news(self) -> list[Said]:
        untold, self._untold = self._untold, []
        return untold

    @property
    def blocks(self) -> list[Markdown]:
        return [Markdown(text=self.text.rstrip(), figures=self.figures)] if self.text.strip() else []


def sentences_of(text: str) -> list[str]:
    whole = whole_sentences(text)
    rest = text[sum(map(len, whole)) :]
    return [*whole, rest] if rest else whole
