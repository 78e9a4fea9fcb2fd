"""Runs every check over an account, and makes one sign of each fault. It stores nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from apps.ads.calendar.reading import Sale, sales_in
from apps.ads.goals.reading import Goals, goals_of
from apps.ads.language.wording import name_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog, catalog_of
from apps.ads.query.cuts import extent
from apps.ads.query.result import Unanswerable
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.history import History, history_of
from apps.advisor.inspection import checks, shifts
from apps.advisor.inspection.plans import SOLD, Plan, last
from apps.advisor.inspection.signs import Gap, Kind, Lack, Sign
from apps.advisor.inspection.words import NAMES_SHOWN
from apps.phrases.period import Period

DAY = timedelta(1)
DAYS_READ = 84
# Yesterday's report may not have come yet, and the day before's may be a weekend's.
STALE_AFTER = timedelta(2)
COLUMNS = (Metric.SPEND, Metric.IMPRESSIONS, Metric.CLICKS, Metric.ORDERS, Metric.REVENUE)
WIDESPREAD = 3


@dataclass(frozen=True)
class Look:
    signs: list[Sign]
    gaps: list[Gap]
    until: date | None = None


def look_at(account: AdAccount, today: date) -> Look:
    catalog = catalog_of(account)
    dated = [each for each in catalog.holdings if each.spans]
    if not dated:
        return Look([], [Gap(lack=Lack.DAYS if catalog.holdings else Lack.REPORTS)])
    history = latest_history(catalog, today)
    if not history:
        end = extent(dated).end
        stale = [Sign(kind=Kind.STALE, since=end, until=end)] if today - end > STALE_AFTER else []
        return Look(stale, [Gap(lack=Lack.DAYS)], min(end, today))
    look = examine(history, goals_of(account), sales_in(account, history.period), today)
    for sign in look.signs:
        if sign.entity in catalog.names.by_id:
            entity = catalog.names.by_id[sign.entity]
            sign.mention, sign.dimension = name_words(entity, catalog.names), entity.dimension
    return look


def latest_history(catalog: Catalog, today: date) -> History | None:
    """Up to the last whole day that a report of the whole account covers, however long ago that is."""
    whole = [each for each in catalog.holdings if each.daily and not each.partial and each.spans]
    whole = [each for each in whole if each.spans[0][0] < today]
    by_plan = [each for each in whole if Dimension.CAMPAIGN in each.dimensions]
    if not whole:
        return None
    # Plans say more than a total does, unless their report has been left behind.
    use_plans = by_plan and extent(whole).end - extent(by_plan).end <= STALE_AFTER
    held = tuple(by_plan if use_plans else whole)
    end = min(extent(held).end, today - DAY)
    current = {each.cut for each in held if each.spans[0][0] <= end <= each.spans[0][1]}
    held = tuple(each for each in held if each.cut in current)
    try:
        return history_of(
            replace(catalog, holdings=held),
            Period(start=end - (DAYS_READ - 1) * DAY, end=end),
            Dimension.CAMPAIGN if use_plans else None,
        )
    except Unanswerable:
        return None


def examine(history: History, goals: Goals, sales: Sequence[Sale], today: date) -> Look:
    on_sale = history.within(*(sale.period for sale in sales))
    whole = Plan(history, history.total, on_sale)
    listed = [
        Plan(history, history.series(row), on_sale, id, name)
        for row, (id, name) in enumerate(zip(history.ids, history.names, strict=True))
        if id is not None
    ]
    recent = last(history.covered, checks.FORTNIGHT + 1)
    plans = [plan for plan in listed if (plan.active & recent).any()] if listed else [whole]
    signs = [sign for plan in plans if (sign := fault_of(plan, whole, goals, len(plans)))]
    explained = any(each.kind not in (Kind.LOW_ROI, Kind.BUDGET) for each in signs)
    # Small plans can each hide in their noise what all of them show together.
    if len(plans) > 1 and not explained and not any((plan.learning & recent).any() for plan in plans):
        signs += filter(None, [fault_of(whole, whole, Goals(), len(plans))])
    signs = together(signs, len(plans))
    end = history.period.end
    if today - end > STALE_AFTER:
        unwatched = whole.daily(Metric.SPEND, last(history.covered, checks.WEEK))
        signs.append(Sign(kind=Kind.STALE, since=end, until=end, stake=round(unwatched, 2)))
    return Look(sorted(signs, key=lambda sign: -sign.stake), list(gaps_of(whole, plans, goals, sales)), end)


def fault_of(plan: Plan, whole: Plan, goals: Goals, among: int) -> Sign | None:
    """The likeliest cause leads, and what follows from it is told with it."""
    moved = sorted(shifts.shifts(plan, among), key=lambda sign: (sign.metric in shifts.OUTCOMES, -sign.stake))
    welcome = [sign for sign in moved if shifts.is_welcome(sign.metric, sign.rose)]
    # Cheaper clicks lower the spend, and that is no second fault.
    harmful = [sign for sign in moved if sign not in welcome and not (welcome and sign.metric in shifts.OUTCOMES)]
    found = [
        checks.stopped(plan),
        checks.no_orders(plan, whole),
        *harmful,
        checks.low_roi(plan, goals.target_roi),
        checks.budget_running_out(plan, goals.budgets.get(plan.id or 0)),
        *welcome,
    ]
    if not (signs := [sign for sign in found if sign]):
        return None
    return signs[0].model_copy(update={"also": signs[1:]})


def together(signs: list[Sign], plans: int) -> list[Sign]:
    """A fault that most plans share, as when the balance runs out, is the account's."""
    alike = defaultdict(list)
    for sign in sorted(signs, key=lambda sign: -sign.stake):
        alike[sign.fault].append(sign)
    kept = []
    for group in alike.values():
        if len(group) < max(2, min(WIDESPREAD, plans)) or 2 * len(group) <= plans:
            kept += group
            continue
        names, stake = [sign.name for sign in group[:NAMES_SHOWN]], round(sum(sign.stake for sign in group), 2)
        shared = {"entity": None, "name": "", "names": names, "count": len(group), "stake": stake}
        kept.append(group[0].model_copy(update=shared))
    return kept


def gaps_of(whole: Plan, plans: list[Plan], goals: Goals, sales: Sequence[Sale]) -> Iterator[Gap]:
    if missing := [metric.value for metric in COLUMNS if not whole.has(metric)]:
        yield Gap(lack=Lack.COLUMN, names=missing)
    if whole.ordinary.sum() <= shifts.FEWEST_USUAL_DAYS:
        yield Gap(lack=Lack.HISTORY)
    if not goals.target_roi:
        yield Gap(lack=Lack.TARGET)
    if unbudgeted := [plan.name for plan in plans if plan.id and plan.active[-1] and plan.id not in goals.budgets]:
        yield Gap(lack=Lack.BUDGETS, names=unbudgeted)
    if new := [plan.name for plan in plans if plan.id and plan.learning[-1]]:
        yield Gap(lack=Lack.NEW_PLANS, names=new)
    if lately := [sale.name for sale in sales if whole.history.within(sale.period)[-shifts.LONGEST_WINDOW :].any()]:
        yield Gap(lack=Lack.SALE, names=lately)
    if any(map(whole.has, SOLD)):
        yield Gap(lack=Lack.ATTRIBUTION)
