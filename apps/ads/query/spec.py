"""The one typed query. The grammar writes it, and only `sql` turns it into SQL."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from apps.ads.vocabulary import ENTITY_DIMENSIONS, TIME_DIMENSIONS, Dimension, Metric
from apps.phrases.period import Period

MAX_ROWS = 5000

Aspect = Literal["value", "previous", "change", "change_rate", "share", "per_day"]
Operator = Literal[">", ">=", "<", "<=", "=", "!="]
# An entity's id, or the first day of a date, week or month.
Key = dict[Dimension, Annotated[int, Field(ge=0, lt=2**63)] | date]
Item = TypeVar("Item")

COMPARED: tuple[Aspect, ...] = ("previous", "change", "change_rate")


def unique(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(items))


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Measure(Part):
    metric: Metric
    aspect: Aspect = "value"

    @property
    def key(self) -> str:
        return self.metric.value if self.aspect == "value" else f"{self.metric.value}_{self.aspect}"


class Condition(Measure):
    """`than` is a number, another metric of the same row, or the average of all rows."""

    operator: Operator
    than: Decimal | Metric | Literal["average"]


class Order(Measure):
    descending: bool = True
    # By the size of a change, whichever way it went.
    absolute: bool = False


class Filter(Part):
    """Rows that equal one of `keys` in these dimensions."""

    dimensions: tuple[Dimension, ...] = Field(min_length=1)
    keys: tuple[Key, ...]
    exclude: bool = False
    # Set when the keys are rows of a result: the path of a variable or an earlier step, such as `result_1.keys`.
    source: str = ""

    @model_validator(mode="after")
    def keys_fit(self) -> Self:
        for dimension in self.dimensions:
            kind = date if dimension in TIME_DIMENSIONS else int
            if not all(isinstance(key.get(dimension), kind) for key in self.keys):
                raise ValueError(f"every key needs a {dimension}")
        return self


class Contains(Part):
    """Entities whose name holds this text, whatever its case and punctuation."""

    dimension: Dimension
    text: str = Field(min_length=1)
    exclude: bool = False


class Query(Part):
    period: Period
    metrics: tuple[Metric, ...] = ()
    # Adds the usual headline metrics, as far as the report has them.
    overview: bool = False
    by: tuple[Dimension, ...] = ()
    filters: tuple[Filter, ...] = ()
    contains: tuple[Contains, ...] = ()
    # With no `by` they are a question to be answered yes or no, and hide nothing.
    conditions: tuple[Condition, ...] = ()
    any_condition: bool = False
    order: Order | None = None
    limit: int | None = Field(None, ge=1, le=MAX_ROWS)
    offset: int = Field(0, ge=0, le=MAX_ROWS)
    # Rank within each of these, as in "the top keyword of each campaign".
    within: tuple[Dimension, ...] = ()
    # A total over all of these, which must be read from a report that has them.
    over: tuple[Dimension, ...] = ()
    against: Period | None = None
    share: bool = False
    per_day: bool = False

    @model_validator(mode="after")
    def parts_fit(self) -> Self:
        aspects = {measure.aspect for measure in self.measures}
        checks = {
            "name a metric, or ask for an overview": self.overview or self.named_metrics,
            "a change needs a period to compare against": self.against or not aspects.intersection(COMPARED),
            "ranking or filtering by share needs share": self.share or "share" not in aspects,
            "ranking or filtering by the daily average needs per_day": self.per_day or "per_day" not in aspects,
            "within must be part of by": set(self.within) <= set(self.by),
            "split by each dimension once": len(set(self.by)) == len(self.by),
            "split by one unit of time": len(set(self.by).intersection(TIME_DIMENSIONS)) <= 1,
            "only names can contain text": all(each.dimension in ENTITY_DIMENSIONS for each in self.contains),
        }
        for rule, holds in checks.items():
            if not holds:
                raise ValueError(rule)
        return self

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (*([self.order] if self.order else []), *self.conditions)

    @property
    def named_metrics(self) -> tuple[Metric, ...]:
        """Every metric that the question names, in a condition or a ranking too."""
        bounds = [condition.than for condition in self.conditions if isinstance(condition.than, Metric)]
        return unique([*self.metrics, *(measure.metric for measure in self.measures), *bounds])

    @property
    def choices(self) -> tuple[Filter | Contains, ...]:
        return (*self.filters, *self.contains)

    @property
    def dimensions(self) -> tuple[Dimension, ...]:
        filtered = [dimension for each in self.filters for dimension in each.dimensions]
        return unique([*self.by, *self.over, *filtered, *(each.dimension for each in self.contains)])

    @property
    def time(self) -> Dimension | None:
        return next((dimension for dimension in self.by if dimension in TIME_DIMENSIONS), None)
