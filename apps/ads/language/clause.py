"""The phrases that make one query. Any that no stage can use is refused here, never dropped."""

from collections.abc import Iterable
from functools import cached_property

from apps.ads.language.tokens import MEASURES, Token, at, of_kind
from apps.ads.language.unclear import not_understood, which_meant
from apps.ads.query.spec import COMPARED, unique
from apps.ads.vocabulary import ENTITY_DIMENSIONS, Dimension, Metric

CONTENT = frozenset(
    {*MEASURES, "overview", "period", "earlier", "compare", "move", "check", "rank", "dim", "group", "names", "ref"}
    | {"share", "percent", "daily", "average", "sum", "total", "account", "trend", "chart", "count", "split", "amount"}
    | {"reverse", "unfilter", "uncompare", "without period", "without metric", "all", "which"}
)
LINKS = frozenset(
    {"and", "or", "but", "sep", "stop", "has", "few", "any", "each", "by", "to", "than", "rate", "unit", "money"}
    | {"again", "instead", "only", "add", "yesno"}
)
# With no number after them these say nothing, as in 投过 and "give me the number".
IDLE = ("过", "过了", "到了", "上了", "达", "number", "next")
ASKING = ("没", "没有", "不", "not", "no")


class Clause:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self.tokens = list(tokens)
        self.kinds = {token.kind for token in self.tokens}

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def all(self, *kinds: str) -> list[Token]:
        return of_kind(self.tokens, *kinds) if self.has(*kinds) else []

    def beside(self, token: Token, step: int) -> Token:
        return at(self.tokens, self.tokens.index(token) + step)

    def before(self, token: Token) -> "Clause":
        return Clause(self.tokens[: self.tokens.index(token)])

    def without(self, *tokens: Token) -> "Clause":
        return Clause(token for token in self.tokens if token not in tokens)

    @cached_property
    def metrics(self) -> tuple[Metric, ...]:
        """Those asked for themselves. A word with two meanings gets both, which answers either."""
        found: list[Metric] = []
        for token in self.all("metric", "vague", "unclear"):
            if token.kind == "unclear" and Metric.ROI in token.value:
                raise which_meant(token, (metric.label for metric in token.value))
            found += [token.value] if token.kind == "metric" else token.value
        return unique(found)

    @cached_property
    def dimensions(self) -> tuple[Dimension, ...]:
        return unique(token.value for token in self.all("dim", "group"))

    @property
    def subjects(self) -> tuple[Dimension, ...]:
        return tuple(dimension for dimension in self.dimensions if dimension in ENTITY_DIMENSIONS)

    @property
    def periods(self) -> list[Token]:
        """Those asked about, not those compared against."""
        return [token for token in self.all("period") if "baseline" not in token.marks]

    @property
    def included(self) -> list[Token]:
        return [token for token in self.all("names") if "exclude" not in token.marks]

    @property
    def measured(self) -> bool:
        """It says what to measure."""
        ranked = any(token.value.metric or token.value.sense not in (None, "high", "low") for token in self.all("rank"))
        overview = any(token.value != "same" for token in self.all("overview"))
        return ranked or overview or self.has(*MEASURES) or any(token.value.metric for token in self.all("check"))

    @property
    def selects(self) -> bool:
        return self.has("rank", "check")

    @property
    def totalled(self) -> bool:
        return self.has("sum", "total", "account") or any("total" in token.marks for token in self.all(*MEASURES))

    @property
    def changes(self) -> bool:
        return self.has("move") or any(token.value.aspect in COMPARED for token in self.all("rank", "check"))

    @property
    def compares(self) -> bool:
        earlier = any(token.value != "same" for token in self.all("earlier"))
        return self.changes or earlier or self.has("compare") or len(self.periods) < len(self.all("period"))

    def understood(self) -> "Clause":
        kept = []
        for index, token in enumerate(self.tokens):
            after = at(self.tokens, index + 1)
            if token.kind in ("no", "exclude") and token.text in ASKING and after.kind in ("stop", "sep", "yesno"):
                kept.append(token.as_("yesno"))
            elif token.kind == "than" and after.kind == "names" and self.has("dim") and len(after.value) == 1:
                # "Plans that spent more than X" has a row for its bound, which no query holds.
                raise not_understood(token, ())
            elif token.kind == "amount" and self.idle(token):
                continue
            elif token.kind in CONTENT or token.kind in LINKS:
                kept.append(token)
            elif token.text not in IDLE:
                raise not_understood(token)
        return Clause(kept)

    def idle(self, number: Token) -> bool:
        """ "One" as a pronoun or an article, or the count of a list that is spelt out."""
        listed = sum(len(token.value) for token in self.all("names"))
        if not number.value.countable or any(character.isdigit() for character in number.text):
            return False
        return bool(number.value.value in (listed, len(self.metrics), 1) and not self.has("instead", "only"))
