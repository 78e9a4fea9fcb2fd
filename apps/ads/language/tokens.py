"""The pieces that a question is cut into, and that the grammar joins into larger ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

# Words that change no result. They are dropped, and the next token remembers their kinds as marks.
SOFT = frozenset(
    {"harmless", "request", "aside", "occasion", "de", "of", "the", "both", "inside", "then", "just", "phrasal"}
)
BREAKS = ("sep", "stop")
MEASURES = ("metric", "vague", "unclear", "quality")
SUPERLATIVES = ("most", "least", "best", "worst", "dearest", "cheapest")


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` and `value` come from a key of the lexicon, or from the rule that made the token."""

    kind: str
    value: Any = None
    # Where it stands in the normalised question.
    start: int = 0
    end: int = 0
    text: str = ""
    marks: frozenset[str] = frozenset()

    @property
    def chinese(self) -> bool:
        return not self.text.isascii()

    @property
    def plural(self) -> bool:
        return self.text.endswith("s") and not self.text.endswith("'s")

    @property
    def tight(self) -> bool:
        """No word was dropped just before it."""
        return self.marks.isdisjoint(SOFT)

    def as_(self, kind: str, value: Any = None) -> "Token":
        return Token(kind, value, self.start, self.end, self.text, self.marks)

    def marked(self, *marks: str) -> "Token":
        return Token(self.kind, self.value, self.start, self.end, self.text, self.marks.union(marks))


EDGE = Token("stop")


def at(tokens: list[Token], index: int) -> Token:
    """Beyond either end there is a full stop."""
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def joined(kind: str, value: Any, *parts: Token | None) -> Token:
    """One token in place of several. It stands in the first one's relation to what came before."""
    present = sorted((part for part in parts if part), key=lambda part: part.start)
    text = " ".join(dict.fromkeys(part.text for part in present))
    return Token(kind, value, present[0].start, present[-1].end, text, present[0].marks)


def of_kind(tokens: Iterable[Token], *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]
