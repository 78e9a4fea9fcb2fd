"""A query while it is being put together."""

from dataclasses import dataclass, fields

from apps.ads.query.spec import Condition, Contains, Filter, Order, Query, unique
from apps.ads.vocabulary import TIME_DIMENSIONS, Dimension, Metric
from apps.phrases.period import Period


@dataclass
class Draft:
    """The fields are those of `Query`."""

    period: Period
    metrics: tuple[Metric, ...] = ()
    overview: bool = False
    by: tuple[Dimension, ...] = ()
    filters: tuple[Filter, ...] = ()
    contains: tuple[Contains, ...] = ()
    conditions: tuple[Condition, ...] = ()
    any_condition: bool = False
    order: Order | None = None
    limit: int | None = None
    offset: int = 0
    within: tuple[Dimension, ...] = ()
    over: tuple[Dimension, ...] = ()
    against: Period | None = None
    share: bool = False
    per_day: bool = False

    @classmethod
    def of(cls, query: Query) -> "Draft":
        return cls(**{field.name: getattr(query, field.name) for field in fields(cls)})

    def query(self) -> Query:
        return Query(**vars(self))

    @property
    def time(self) -> Dimension | None:
        return next((dimension for dimension in self.by if dimension in TIME_DIMENSIONS), None)

    @property
    def named(self) -> tuple[Metric, ...]:
        measures = (*([self.order] if self.order else []), *self.conditions)
        return unique([*self.metrics, *(measure.metric for measure in measures)])

    @property
    def chosen(self) -> list[Filter]:
        """The filters that keep rows, as against those that leave some out."""
        return [each for each in self.filters if not each.exclude]

    def unrank(self) -> None:
        self.metrics = self.named
        self.order, self.limit, self.offset, self.within = None, None, 0, ()

    def unselect(self) -> None:
        self.unrank()
        self.conditions, self.any_condition = (), False

    def unchoose(self, *dimensions: Dimension) -> None:
        self.filters = tuple(
            each for each in self.filters if each.exclude or set(dimensions).isdisjoint(each.dimensions)
        )
        self.contains = tuple(each for each in self.contains if each.exclude or each.dimension not in dimensions)
