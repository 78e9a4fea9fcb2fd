"""Reads what a briefing needs. It only ever shows days that the reports cover."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from apps.accounts.models import Member
from apps.ads.calendar.reading import sales_in
from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog, catalog_of
from apps.ads.query.result import Result, Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import MAX_ROWS, Order, Query
from apps.ads.vocabulary import RATIOS, Dimension, Metric
from apps.advisor.briefings.digest import Day, Digest, Edition, KeyFigure, Mover, Number, OpenFinding, Sale
from apps.advisor.inspection.models import Inspection
from apps.advisor.inspection.reading import report_as_of, report_of
from apps.advisor.inspection.signs import Kind
from apps.advisor.inspection.words import headline, stake, subject
from apps.advisor.remedies import goals_for
from apps.agents.data.columns import figure
from apps.phrases.period import Period

DAY, WEEK = timedelta(1), timedelta(7)
FINDINGS_KEEP = timedelta(14)
TREND_DAYS = {"morning": 14, "evening": 14, "weekly": 28}
MOST_FIGURES, MOST_MOVERS, MOST_FINDINGS = 6, 3, 5
# In order of interest.
KEY_METRICS = tuple(map(Metric, ("spend", "revenue", "roi", "orders", "clicks", "cpc", "ctr", "impressions")))
# A mover's change is at least this share of the account's total.
MATERIAL = 0.03
ENOUGH_ORDERS = 10
OF_ORDERS = (Metric.REVENUE, Metric.ROI, Metric.ORDERS)


@dataclass(frozen=True)
class Reports:
    """The daily reports of the whole account."""

    catalog: Catalog

    @classmethod
    def of(cls, account: AdAccount) -> "Reports":
        catalog = catalog_of(account)
        return cls(replace(catalog, holdings=tuple(h for h in catalog.holdings if h.daily and not h.partial)))

    def last_day(self, by: date) -> date | None:
        spans = (span for holding in self.catalog.holdings for span in holding.spans)
        return max((min(end, by) for start, end in spans if start <= by), default=None)

    def read(self, query: Query) -> Result | None:
        try:
            result = run(self.catalog, query)
        except Unanswerable:
            return None
        return result if result.source else None

    def totals(self, period: Period) -> Result | None:
        return self.read(Query(period=period, overview=True))


def gather(member: Member, account: AdAccount, kind: Edition, today: date) -> Digest:
    reports = Reports.of(account)
    wanted = Period.around(today - WEEK, "week") if kind == "weekly" else days_to(today - DAY, 1)
    until = reports.last_day(today if kind == "evening" else wanted.end)
    has_reports = bool(catalog_of(account).holdings)
    digest = Digest(kind=kind, today=today, currency=account.currency, has_reports=has_reports, until=until)
    digest.is_stale = until is None or until < wanted.end
    if until and (kind != "evening" or until == today):
        period = wanted if until == wanted.end else days_to(until, wanted.days)
        add_figures(digest, reports, period)
        digest.target_roi = float(target) if (target := goals_for(member, account).target_roi) else None
    spans = [each for each in (digest.period, digest.against, days_to(today + WEEK, 8)) if each]
    sales = sales_in(account, Period(start=min(each.start for each in spans), end=today + WEEK))
    digest.sales = [Sale(name=name, period=days) for name, days in sales if any(overlap(days, each) for each in spans)]
    add_findings(digest, member, account)
    return digest


def days_to(end: date, count: int) -> Period:
    return Period(start=end - (count - 1) * DAY, end=end)


def overlap(one: Period, other: Period) -> bool:
    return one.start <= other.end and other.start <= one.end


def days_in(result: Result | None) -> int:
    return result.source.days if result and result.source else 0


def add_figures(digest: Digest, reports: Reports, period: Period) -> None:
    if not (now := reports.totals(period)):
        return
    digest.period, digest.days_covered = period, days_in(now)
    # Part of a period set against a whole one would always look like a fall, or a rise.
    is_whole = period.end < digest.today and days_in(now) == period.days
    before = reports.totals(period.previous()) if is_whole else None
    before = before if days_in(before) == period.days else None
    week = reports.totals(days_to(period.end - DAY, 7)) if is_whole and period.days == 1 else None
    digest.against = period.previous() if before else None
    digest.trend = trend(reports, days_to(period.end, TREND_DAYS[digest.kind]))
    digest.figures = [key_figure(metric, now, before, week) for metric in worth_showing(now, digest)]
    if orders := digest.figure(Metric.ORDERS):
        digest.has_few_orders = max(orders.value or 0, orders.previous or 0) < ENOUGH_ORDERS
    for each in digest.figures:
        if digest.has_few_orders and each.metric in OF_ORDERS:
            each.change_rate = None
    if before and (metric := moving_metric(digest)):
        digest.movers = movers(reports, period, metric)


def worth_showing(now: Result, digest: Digest) -> list[Metric]:
    """An account that tracks no value has a column of zeros, and an ROI of 0 would slander it."""
    seen = {metric for day in digest.trend for metric, value in day.figures.items() if value}
    shown = [m for m in KEY_METRICS if m in now.metrics and (m in seen or m not in (Metric.REVENUE, Metric.ROI))]
    return shown[:MOST_FIGURES]


def total(result: Result | None, metric: Metric) -> Number | None:
    if not result or metric not in result.metrics:
        return None
    return figure(result.whole, metric) if result.whole or metric in RATIOS else 0


def key_figure(metric: Metric, now: Result, before: Result | None, week: Result | None) -> KeyFigure:
    value, previous = total(now, metric), total(before, metric)
    usual = total(week, metric) if days_in(week) == WEEK.days else None
    return KeyFigure(
        metric=metric,
        value=value,
        previous=previous,
        change_rate=(value - previous) / previous if value is not None and previous else None,
        usual=usual / WEEK.days if usual and metric not in RATIOS else usual,
    )


def trend(reports: Reports, period: Period) -> list[Day]:
    if not (result := reports.read(Query(period=period, overview=True, by=(Dimension.DATE,)))) or not result.rows:
        return []
    rows = {date.fromisoformat(str(row[Dimension.DATE])): row for row in result.rows}
    metrics = [each for each in result.metrics if each in KEY_METRICS[:5]]
    days = (min(rows) + offset * DAY for offset in range((period.end - min(rows)).days + 1))
    return [Day(day=day, figures={each: figure(rows.get(day, {}), each) for each in metrics}) for day in days]


def moving_metric(digest: Digest) -> Metric | None:
    choices = [*([] if digest.has_few_orders else [Metric.REVENUE, Metric.ORDERS]), Metric.SPEND, Metric.CLICKS]
    return next((metric for metric in choices if digest.figure(metric)), None)


def movers(reports: Reports, period: Period, metric: Metric) -> list[Mover]:
    """Each period is read alone, since a comparison leaves out what has stopped."""
    sides: list[dict[object, Number]] = []
    names: dict[object, str] = {}
    for days in (period, period.previous()):
        query = Query(period=days, by=(Dimension.CAMPAIGN,), order=Order(metric=metric), limit=MAX_ROWS)
        if not (result := reports.read(query)) or days_in(result) < days.days:
            return []
        rows = {key[Dimension.CAMPAIGN]: row for key, row in zip(result.keys, result.rows, strict=True)}
        names |= {key: str(row[Dimension.CAMPAIGN]) for key, row in rows.items()}
        sides.append({key: figure(row, metric) or 0 for key, row in rows.items()})
    now, before = sides
    found = [
        Mover(name=name, metric=metric, value=value, previous=previous, change=round(value - previous, 6))
        for key, name in names.items()
        if (value := now.get(key, 0)) != (previous := before.get(key, 0))
    ]
    # A lone plan's change is the account's, which has been told.
    if sum(bool(now.get(key) or before.get(key)) for key in names) < 2:
        return []
    floor = MATERIAL * max(sum(side.values()) for side in sides)
    return sorted((each for each in found if abs(each.change) >= floor), key=lambda m: -abs(m.change))[:MOST_MOVERS]


def add_findings(digest: Digest, member: Member, account: AdAccount) -> None:
    """Figures that are long out of date say nothing of what to do now."""
    if not digest.until or digest.until < digest.today - FINDINGS_KEEP:
        return
    stored = Inspection.objects.filter(account=account, day=digest.today, revision=account.revision).first()
    report = (
        report_of(member, stored) if stored and not account.recording else report_as_of(member, account, digest.today)
    )
    # The briefing says so itself when the data is stale.
    found = sorted((each for each in report.findings if each.kind != Kind.STALE), key=lambda each: -each.stake)
    digest.is_inspected, digest.finding_count = True, len(found)
    digest.findings = [
        OpenFinding(
            title=each.title,
            subject=subject(each.sign),
            fault="" if each.kind == Kind.RULE else headline(each.sign),
            evidence=each.text,
            action=each.action,
            stake=each.stake,
            stake_words=stake(each.stake, account.currency),
            question=each.question,
        )
        for each in found[:MOST_FINDINGS]
    ]
