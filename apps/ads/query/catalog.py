"""What an account's reports hold. Each process keeps it until the account's revision changes."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import date
from threading import Lock
from uuid import UUID

from pydantic import BaseModel

from apps.ads.calendar.reading import sales_by_name
from apps.ads.goals.reading import Goals
from apps.ads.models import AdAccount, Entity, Figure, Report
from apps.ads.query.names import Named, Names
from apps.ads.synonyms.models import Synonym
from apps.ads.vocabulary import Dimension, Metric
from apps.phrases.dates.sales import Sales

KEPT_ACCOUNTS = 200

Span = tuple[date, date]


@dataclass(frozen=True)
class Holding:
    """One report."""

    id: UUID
    cut: str
    dimensions: frozenset[Dimension]
    metrics: frozenset[Metric]
    daily: bool
    partial: bool
    # A daily report has one span. Another has those of its rows, which cannot be divided. An undated one has none.
    spans: tuple[Span, ...]
    # Its rows are a recording's copy.
    is_recorded: bool = False


class Recorded(BaseModel):
    """What a recording holds besides rows. Synonyms and the calendar are ours to mend, so they stay live."""

    platform: str
    currency: str
    holdings: list[Holding]
    entities: list[Named]
    goals: Goals


@dataclass(frozen=True, eq=False)
class Catalog:
    platform: str
    currency: str
    holdings: tuple[Holding, ...]
    names: Names
    synonyms: dict[str, str]
    sales: Sales = field(default_factory=dict)

    @property
    def metrics(self) -> frozenset[Metric]:
        return frozenset().union(*(holding.metrics for holding in self.holdings))

    @property
    def dimensions(self) -> frozenset[Dimension]:
        return frozenset().union(*(holding.dimensions for holding in self.holdings))


EMPTY = Catalog("", "", (), Names([]), {})

kept: OrderedDict[UUID, tuple[int, Catalog]] = OrderedDict()
lock = Lock()


def catalog_of(account: AdAccount) -> Catalog:
    key = (account.recording or account).id
    with lock:
        if key in kept and kept[key][0] == account.revision:
            kept.move_to_end(key)
            return kept[key][1]
    catalog = load(account)
    with lock:
        kept[key] = (account.revision, catalog)
        if len(kept) > KEPT_ACCOUNTS:
            kept.popitem(last=False)
    return catalog


def load(account: AdAccount) -> Catalog:
    synonyms, sales = dict(Synonym.objects.values_list("phrase", "meaning")), sales_by_name(account)
    if account.recording:
        then = Recorded.model_validate(account.recording.content)
        return Catalog(then.platform, then.currency, tuple(then.holdings), Names(then.entities), synonyms, sales)
    entities = Entity.objects.filter(account=account).values_list("id", "dimension", "name", "external_id")
    dimensions = {dimension.value: dimension for dimension in Dimension}
    return Catalog(
        platform=account.platform,
        currency=account.currency,
        holdings=tuple(map(holding_of, Report.objects.filter(account=account).order_by("created_at"))),
        names=Names(Named(id, dimensions[dimension], name, external) for id, dimension, name, external in entities),
        synonyms=synonyms,
        sales=sales,
    )


def holding_of(report: Report) -> Holding:
    spans = [(report.start, report.end)]
    if not report.daily:
        spans = list(Figure.objects.filter(report=report).values_list("start", "end").distinct())
    return Holding(
        id=report.id,
        cut=report.cut,
        dimensions=frozenset(map(Dimension, report.dimensions)),
        metrics=frozenset(map(Metric, report.metrics)),
        daily=report.daily,
        partial=report.partial,
        spans=tuple((start, end) for start, end in spans if start and end),
    )
