"""The values of the tokens that the grammar builds."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from apps.ads.query.names import Named
from apps.ads.query.spec import Aspect, Operator
from apps.ads.vocabulary import Dimension, Metric

Sense = Literal["high", "low", "best", "worst", "dearest", "cheapest"]
Direction = Literal["up", "down", "better", "worse", "any"]
Form = Literal["place", "top", "most", "more", "sort", "count"]
FORMS: tuple[Form, ...] = ("most", "place", "top", "more", "sort", "count")


@dataclass(frozen=True)
class Mention:
    """Words that name entities: wholly (`exact`), or as a part of the name (`partly`)."""

    part: str
    exact: tuple[Named, ...] = ()
    partly: tuple[Named, ...] = ()
    quoted: bool = False
    # Set by a word beside it, as in "the Brand campaign".
    dimension: Dimension | None = None


@dataclass(frozen=True)
class Amount:
    value: Decimal
    percent: bool = False
    # The kind of the word after it: money, orders, times or unit.
    unit: str = ""

    @property
    def countable(self) -> bool:
        return not self.percent and self.unit in ("", "unit") and self.value >= 1 and self.value == int(self.value)


@dataclass(frozen=True)
class Move:
    direction: Direction = "any"
    rate: bool = False


@dataclass(frozen=True)
class Check:
    """A condition, whose metric may still be open. A range has two bounds."""

    bounds: tuple[tuple[Operator, Amount | Metric | Literal["average"]], ...]
    metric: Metric | None = None
    aspect: Aspect = "value"
    direction: Direction = "any"
    # "Better than" turns round for a cost.
    by_merit: bool = False

    @property
    def amount(self) -> Amount | None:
        return next((than for _operator, than in self.bounds if isinstance(than, Amount)), None)

    @property
    def zero(self) -> bool:
        return self.bounds[0][0] == "=" and self.amount is not None and not self.amount.value


@dataclass(frozen=True)
class Rank:
    """As much of a ranking as some words give; what is None is still open."""

    sense: Sense | None = None
    metric: Metric | None = None
    aspect: Aspect = "value"
    absolute: bool = False
    count: int | None = None
    offset: int = 0
    # How it was said: a superlative, a place, "top N", a comparative, an order for all rows, or a bare number.
    form: Form = "most"
    # 最多 rather than 最高, which settles whether 成交 means orders or revenue.
    counting: bool = False
    # "Bottom three" and "the last one" count from the end.
    from_end: bool = False
    # "The first two" are rows already shown, where "the top two" may be a new ranking.
    shown: bool = False
    # "The next five" go on where the last result ended.
    onward: bool = False

    def fits(self, other: "Rank") -> bool:
        """Whether the two can be phrases of one ranking, as "top 3" and "lowest CPC" are."""
        pairs = (self.sense, other.sense), (self.metric, other.metric), (self.count, other.count)
        return all(mine is None or theirs is None or mine == theirs for mine, theirs in pairs)

    def merged(self, other: "Rank") -> "Rank":
        return replace(
            self,
            sense=self.sense or other.sense,
            metric=self.metric or other.metric,
            aspect=other.aspect if self.aspect == "value" else self.aspect,
            absolute=self.absolute or other.absolute,
            count=self.count or other.count,
            offset=self.offset or other.offset,
            form=min(self.form, other.form, key=FORMS.index),
            counting=self.counting or other.counting,
            from_end=self.from_end or other.from_end,
            shown=self.shown or other.shown,
            onward=self.onward or other.onward,
        )
