"""The pieces that a question is cut into, and that the grammar joins into larger ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from apps.ads.query.names import Named
from apps.ads.query.spec import Aspect
from apps.ads.vocabulary import Metric

# Words that change no result. They are dropped, and the next token remembers their kinds as marks.
SOFT = frozenset(
    {"harmless", "request", "aside", "occasion", "de", "of", "the", "both", "inside", "then", "just", "phrasal"}
)
BREAKS = frozenset({"sep", "stop"})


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
    def tight(self) -> bool:
        """No word was dropped just before it."""
        return self.marks.isdisjoint(SOFT)

    def as_(self, kind: str, value: Any = None) -> "Token":
        return Token(kind, value, self.start, self.end, self.text, self.marks)

    def marked(self, *marks: str) -> "Token":
        return Token(self.kind, self.value, self.start, self.end, self.text, self.marks.union(marks))


def joined(kind: str, value: Any, *parts: Token | None) -> Token:
    """One token in place of several. It stands in the first one's relation to what came before."""
    present = sorted((part for part in parts if part), key=lambda part: part.start)
    text = " ".join(dict.fromkeys(part.text for part in present))
    return Token(kind, value, present[0].start, present[-1].end, text, present[0].marks)


def of_kind(tokens: Iterable[Token], *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


@dataclass(frozen=True)
class Mention:
    """Words that name entities: wholly (`exact`), or as a part of the name (`partly`)."""

    part: str
    exact: tuple[Named, ...] = ()
    partly: tuple[Named, ...] | None = None
    quoted: bool = False


Sense = Literal["high", "low", "best", "worst", "dearest", "cheapest"]


@dataclass(frozen=True)
class Rank:
    """As much of a ranking as some words give; what is None is still open."""

    sense: Sense | None = None
    metric: Metric | None = None
    aspect: Aspect = "value"
    absolute: bool = False
    count: int | None = None
    offset: int = 0
    # How it was said: as a superlative, as "top N", as a place in a list, or as an order for all rows.
    form: Literal["most", "top", "place", "sort"] = "most"
    # 最多 rather than 最高, which settles whether 成交 means orders or revenue.
    counting: bool = False

    def merged(self, other: "Rank") -> "Rank":
        """Two phrases of one ranking, as in "top 3" and "lowest". The superlative has the say on direction."""
        lead, rest = sorted((self, other), key=lambda rank: (rank.sense is None, rank.form in ("top", "place")))
        forms = {self.form, other.form}
        return replace(
            lead,
            metric=lead.metric or rest.metric,
            aspect=rest.aspect if lead.aspect == "value" else lead.aspect,
            absolute=lead.absolute or rest.absolute,
            count=lead.count or rest.count,
            offset=lead.offset or rest.offset,
            form=next(form for form in ("most", "top", "place", "sort") if form in forms),
        )
