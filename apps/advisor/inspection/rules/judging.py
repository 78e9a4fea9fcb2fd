"""Whether a rule holds, by running its query for each of its days."""

from datetime import date, timedelta
from decimal import Decimal

from apps.ads.language.wording import name_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog, catalog_of
from apps.ads.query.cuts import extent, suitable
from apps.ads.query.result import Result, Row, Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import MAX_ROWS, Order, Query, unique
from apps.ads.vocabulary import RATIOS, Metric
from apps.advisor.inspection.models import Rule
from apps.advisor.inspection.rules.reading import read_rule
from apps.advisor.inspection.rules.watch import Verdict, Watch
from apps.advisor.inspection.signs import Kind, Sign
from apps.advisor.inspection.words import NAMES_SHOWN
from apps.agents.data.summary import holds
from apps.core.errors import Problem
from apps.phrases.period import Period

DAY = timedelta(1)

Rows = dict[tuple[int | date, ...], Row]


def verdict_of(rule: Rule, account: AdAccount, today: date) -> Verdict:
    """A plan that was undone and imported again has a new id. The rule then gets its `watch` from its words again."""
    catalog = catalog_of(account)
    try:
        if not all(each in catalog.names.by_id for each in ids_in(rule.watched.query)):
            rule.watch = read_rule(rule.text, catalog, today).model_dump(mode="json")
        return judge(rule.watched, catalog, today)
    except Problem:
        return Verdict()


def sign_of(rule: Rule) -> Sign | None:
    """What is at stake is the spend of whatever meets the rule."""
    verdict = rule.judged
    if not (verdict.holds and verdict.period):
        return None
    return Sign(
        kind=Kind.RULE,
        since=verdict.period.start,
        until=verdict.period.end,
        stake=round(verdict.daily_spend, 2),
        metric=rule.watched.query.conditions[0].metric,
        **verdict.model_dump(include={"value", "names", "count", "mention", "dimension"}),
    )


def ids_in(query: Query) -> list[int]:
    return [id for each in query.filters for key in each.keys for id in key.values() if isinstance(id, int)]


def judge(watch: Watch, catalog: Catalog, today: date) -> Verdict:
    """Raises `Unanswerable` when no report has the rule's columns."""
    last = min(extent(suitable(catalog, watch.query)).end, today)
    # Today is not over, so it can only show that a sum has already passed its bound.
    if last == today and only_grows(watch.query) and (early := judge_on(watch, catalog, today)).holds:
        return early
    return judge_on(watch, catalog, min(last, today - DAY))


def only_grows(query: Query) -> bool:
    return all(
        each.metric not in RATIOS
        and each.aspect == "value"
        and each.operator in (">", ">=")
        and isinstance(each.than, Decimal)
        for each in query.conditions
    )


def judge_on(watch: Watch, catalog: Catalog, day: date) -> Verdict:
    results = []
    for back in range(watch.streak):
        try:
            results.append(run(catalog, with_spend(watch.ending(day - back * DAY), catalog)))
        except Unanswerable:
            return Verdict()
        if not is_covered(results[-1]):
            return Verdict()
    latest, *earlier = map(meeting, results)
    met = {key: row for key, row in latest.items() if all(key in rows for rows in earlier)}
    query, first = results[0].query, watch.query.conditions[0]
    value = results[0].rows[0].get(first.key) if results[0].rows and not query.by else None
    chosen = [] if any(each.exclude for each in query.filters) else ids_in(query)
    named = next(iter(met), ()) or (chosen if len(chosen) == 1 else ())
    subject = next((catalog.names.by_id.get(each) for each in named if isinstance(each, int)), None)
    return Verdict(
        holds=bool(met),
        period=Period(start=results[-1].query.period.start, end=day),
        value=value if first.aspect == "value" and not isinstance(value, str) else None,
        names=[" / ".join(str(row[each]) for each in query.by) for row in [*met.values()][:NAMES_SHOWN] if query.by],
        count=len(met) if query.by else 0,
        mention=name_words(subject, catalog.names) if subject else "",
        dimension=subject.dimension if subject else None,
        daily_spend=sum(float(row.get(Metric.SPEND) or 0) for row in met.values()) / query.period.days,
    )


def with_spend(query: Query, catalog: Catalog) -> Query:
    if not all(Metric.SPEND in each.metrics for each in suitable(catalog, query)):
        return query
    ranked = {"order": Order(metric=Metric.SPEND), "limit": MAX_ROWS} if query.by else {}
    return query.model_copy(update={"metrics": unique([*query.metrics, Metric.SPEND]), **ranked})


def is_covered(result: Result) -> bool:
    """A sum over part of its days would be under any bound."""
    sides = (result.query.period, result.source), (result.query.against, result.earlier_source)
    return all(source and source.days == period.days for period, source in sides if period)


def meeting(result: Result) -> Rows:
    query = result.query
    if query.by:
        return {tuple(key.values()): row for key, row in zip(result.keys, result.rows, strict=True)}
    # A plan with no row on a day that the report covers delivered nothing.
    row: Row = result.rows[0] if result.rows else {each: 0 for each in result.metrics if each not in RATIOS}
    return {(): row} if (any if query.any_condition else all)(holds(each, row) for each in query.conditions) else {}
