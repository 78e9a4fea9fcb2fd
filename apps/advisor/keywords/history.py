"""An account's keywords and search terms, with their sums over a period."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from apps.ads.query.catalog import Catalog, Holding
from apps.ads.query.cuts import extent, overlaps
from apps.ads.query.result import Result, Row, Unanswerable
from apps.ads.query.run import fetch, prepare, run
from apps.ads.query.spec import MAX_ROWS, Condition, Filter, Key, Order, Query
from apps.ads.reports.entities import NO_NAME
from apps.ads.vocabulary import Dimension, Metric
from apps.phrases.period import Period

DAYS = 30
WORDS = (Dimension.KEYWORD, Dimension.SEARCH_TERM)
OWNERS = (Dimension.CAMPAIGN, Dimension.AD_GROUP)
READ = (Metric.SPEND, Metric.CLICKS, Metric.IMPRESSIONS, Metric.ORDERS, Metric.REVENUE)


@dataclass(frozen=True, slots=True)
class Sums:
    spend: float = 0
    clicks: float = 0
    impressions: float = 0
    orders: float = 0
    revenue: float = 0

    @classmethod
    def of(cls, row: Row) -> "Sums":
        # Refunds can leave a sum below zero, which no count can be.
        return cls(*(max(float(row.get(metric.value) or 0), 0) for metric in READ))

    @property
    def sold(self) -> bool:
        return bool(self.orders or self.revenue)


def total(parts: Iterable[Sums]) -> Sums:
    rows = [(each.spend, each.clicks, each.impressions, each.orders, each.revenue) for each in parts]
    return Sums(*map(sum, zip(*rows, strict=True)))


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    sums: Sums
    campaign: str = ""
    ad_group: str = ""
    key: Key = field(default_factory=dict)


@dataclass(frozen=True)
class Words:
    """Those of one dimension that spent most."""

    listed: list[Word] = field(default_factory=list)
    # Of all of them, listed or not.
    whole: Sums = Sums()
    count: int = 0
    metrics: frozenset[Metric] = frozenset()

    @property
    def is_cut(self) -> bool:
        return self.count > MAX_ROWS


def holdings_of(catalog: Catalog, *dimensions: Dimension) -> list[Holding]:
    return [each for each in catalog.holdings if each.dimensions.issuperset(dimensions) and each.spans]


def usual_period(catalog: Catalog, today: date) -> Period:
    """30 days, moved back to where the words' reports end, and widened to take undivided rows whole."""
    holdings = [each for dimension in WORDS for each in holdings_of(catalog, dimension)]
    yesterday = today - timedelta(1)
    end = min(extent(holdings).end, yesterday) if holdings else yesterday
    period = Period(start=end - timedelta(DAYS - 1), end=end)
    spans = [span for each in holdings for span in each.spans if overlaps(span, period)]
    whole = [span for each in holdings if not each.daily for span in each.spans if overlaps(span, period)]
    if not spans:
        return period
    start = min([max(period.start, min(first for first, _last in spans)), *(first for first, _last in whole)])
    return Period(start=start, end=max([end, *(last for _first, last in whole)]))


def read_words(catalog: Catalog, dimension: Dimension, period: Period, filters: Sequence[Filter] = ()) -> Words:
    needed = [each for chosen in filters for each in chosen.dimensions]
    holdings = holdings_of(catalog, dimension, *needed)
    holdings = [each for each in holdings if any(overlaps(span, period) for span in each.spans)]
    if not holdings:
        return Words()
    richest = max(holdings, key=lambda each: (len(each.metrics.intersection(READ)), extent([each]).days))
    metrics = tuple(metric for metric in READ if metric in richest.metrics)
    if not metrics:
        return Words()
    by = (*(each for each in OWNERS if each in richest.dimensions), dimension)
    query = Query(period=period, metrics=metrics, by=by, filters=tuple(filters), order=Order(metric=metrics[0]))
    result = run(catalog, query)
    return Words(words_in(result, dimension), Sums.of(result.whole), result.candidates, frozenset(metrics))


def words_in(result: Result, dimension: Dimension) -> list[Word]:
    return [
        Word(str(row[dimension]), Sums.of(row), str(row.get("campaign", "")), str(row.get("ad_group", "")), key)
        for row, key in zip(result.rows, result.keys, strict=True)
        if row[dimension] != NO_NAME
    ]


def ever_sold(catalog: Catalog) -> list[str]:
    """Every keyword and search term with a sale in any report, however many there are and however little they spent."""
    texts: list[str] = []
    for dimension in WORDS:
        holdings = holdings_of(catalog, dimension)
        for cut in {each.cut for each in holdings}:
            own = [each for each in holdings if each.cut == cut]
            sales = [m for m in (Metric.ORDERS, Metric.REVENUE) if any(m in each.metrics for each in own)]
            texts += [text for metric in sales[:1] for text in sold_in(catalog, dimension, metric, own)]
    return texts


def sold_in(catalog: Catalog, dimension: Dimension, metric: Metric, holdings: list[Holding]) -> list[str]:
    query = Query(
        period=extent(holdings),
        by=(dimension,),
        over=tuple(frozenset.intersection(*(each.dimensions for each in holdings))),
        conditions=(Condition(metric=metric, operator=">", than=Decimal(0)),),
    )
    # These rows are never shown, so the limit on an answer's does not hold, and each page would sum every report again.
    statement = prepare(catalog, query.model_copy(update={"limit": len(catalog.names.by_id)}))
    records = fetch(statement) if statement else []
    return [catalog.names.name(record[dimension]) for record in records if record["place"]]


def account_sums(catalog: Catalog, period: Period, words: Words) -> Sums:
    """The whole account's, or the words' own where no report gives that."""
    try:
        whole = Sums.of(run(catalog, Query(period=period, metrics=tuple(words.metrics))).whole)
    except Unanswerable:
        return words.whole
    return whole if whole.sold and whole.spend else words.whole


def leading_products(catalog: Catalog, period: Period, filters: Sequence[Filter], count: int) -> list[str]:
    query = Query(period=period, metrics=(Metric.SPEND,), by=(Dimension.PRODUCT,), filters=tuple(filters), limit=count)
    try:
        return [str(row[Dimension.PRODUCT]) for row in run(catalog, query).rows]
    except Unanswerable:
        return []
