"""What an account's reports hold. Each process keeps it until the account's revision changes."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import date
from threading import Lock
from uuid import UUID

from apps.ads.calendar.reading import sales_by_name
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
    with lock:
        if account.id in kept and kept[account.id][0] == account.revision:
            kept.move_to_end(account.id)
            return kept[account.id][1]
    catalog = load(account)
    with lock:
        kept[account.id] = (account.revision, catalog)
        if len(kept) > KEPT_ACCOUNTS:
            kept.popitem(last=False)
    return catalog


def load(account: AdAccount) -> Catalog:
    entities = Entity.objects.filter(account=account).values_list("id", "dimension", "name", "external_id")
    dimensions = {dimension.value: dimension for dimension in Dimension}
    return Catalog(
        platform=account.platform,
        currency=account.currency,
        holdings=tuple(map(holding_of, Report.objects.filter(account=account).order_by("created_at"))),
        names=Names(Named(id, dimensions[dimension], name, external) for id, dimension, name, external in entities),
        synonyms=dict(Synonym.objects.values_list("phrase", "meaning")),
        sales=sales_by_name(account),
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
