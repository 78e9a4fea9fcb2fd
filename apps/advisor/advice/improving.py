"""What to change: moves of budget, changes of bids, and the rates in which a campaign trails the account."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _
from pydantic import BaseModel

from apps.ads.calendar.reading import sales_in
from apps.ads.goals.reading import Goals
from apps.ads.models import AdAccount
from apps.ads.query.catalog import Catalog, catalog_of
from apps.ads.query.cuts import extent, suitable
from apps.ads.query.names import Named
from apps.ads.query.result import Unanswerable
from apps.ads.query.run import run
from apps.ads.query.spec import Filter, Order, Query, unique
from apps.ads.vocabulary import LOWER_IS_BETTER, RATIOS, Dimension, Metric, sums_behind
from apps.advisor.advice import sizing
from apps.advisor.advice.figures import Sums, by_entity, days_of, ending, held, only, ratio, sums_of
from apps.advisor.advice.sizing import BID_STEP, BUDGET_STEP, ELASTICITY, Holder
from apps.advisor.purposes import is_for_reach
from apps.phrases.period import Period

WINDOW, WEEK, FEWEST_DAYS = 14, 7, 5  # days
MOST_PLANS, MOST_GAPS = 500, 3
# A campaign that spends less of its budget would not spend a larger one.
BUDGET_USED = 0.8
# For each goal, what the money should buy. The first that the account has any of is taken.
OUTCOMES = {
    **dict.fromkeys((Metric.ORDERS, Metric.CPA, Metric.SPEND), (Metric.ORDERS, Metric.REVENUE, Metric.CLICKS)),
    **dict.fromkeys((Metric.CLICKS, Metric.CPC), (Metric.CLICKS,)),
    **dict.fromkeys((Metric.IMPRESSIONS, Metric.CPM), (Metric.IMPRESSIONS,)),
    **{metric: (metric,) for metric in (Metric.CARTS, Metric.FAVORITES)},
}
USUAL_OUTCOMES = (Metric.REVENUE, Metric.ORDERS, Metric.CLICKS)
# Rates that no move of money mends.
CRAFTS = (Metric.CTR, Metric.CVR, Metric.AOV)


class Move(BaseModel):
    """All amounts are a day's."""

    id: int
    name: str
    # The outcome for each unit of money, as it was and after shrinkage.
    rate: float
    likely_rate: float
    spend: float
    move: float
    budget: float | None
    new_budget: float
    gain: float


class Bid(BaseModel):
    id: int
    name: str
    likely_roi: float
    # Its bid in the settings, or else what a click has cost it.
    bid: float
    is_set: bool
    change: float
    new_bid: float
    spend_change: float
    revenue_change: float


class Gap(BaseModel):
    id: int
    name: str
    metric: Metric
    value: float
    usual: float
    # In the ratio's numerator, a day, if it came halfway to the account's.
    gain: float


class Improvement(BaseModel):
    goal: Metric
    outcome: Metric
    name: str
    dimension: Dimension
    currency: str
    period: Period
    is_stale: bool
    target_roi: float | None
    roi: float | None
    own_roi: float | None = None
    daily_spend: float
    daily_outcome: float
    has_budgets: bool
    moves: list[Move] = []
    bids: list[Bid] = []
    gaps: list[Gap] = []
    # Left alone: campaigns in their first week, and good ones that cannot take more.
    new: list[str] = []
    underspent: list[str] = []
    under_target: list[str] = []
    sales_left_out: list[str] = []
    sales_included: list[str] = []
    sales_ahead: list[str] = []


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    sums: Sums
    daily_spend: float
    # The orders, or failing them the clicks, that its spend would bring at the account's rate.
    expected: float

    def rate(self, outcome: Metric) -> float:
        return self.sums[outcome] / self.sums[Metric.SPEND]

    def likely(self, outcome: Metric, whole: Sums) -> float:
        return sizing.shrunk(self.rate(outcome), whole[outcome] / whole[Metric.SPEND], self.expected)


@dataclass(frozen=True)
class Reader:
    catalog: Catalog
    query: Query
    left_out: frozenset[date] = frozenset()

    def __call__(self, period: Period) -> tuple[dict[int, Sums], Sums, int]:
        """Each entity's sums, their total, and the days that they are of."""
        days = tuple({Dimension.DATE: day} for day in sorted(self.left_out) if period.start <= day <= period.end)
        without = (Filter(dimensions=(Dimension.DATE,), keys=days, exclude=True),) if days else ()
        result = run(
            self.catalog, self.query.model_copy(update={"period": period, "filters": (*self.query.filters, *without)})
        )
        covered = result.source.days - len(days) if result.source else 0
        return by_entity(result, self.query.by[0]), sums_of(result.whole, result.metrics), max(covered, 1)


def improve(account: AdAccount, goals: Goals, goal: Metric, entity: Named | None, today: date) -> Improvement:
    catalog, dimension = catalog_of(account), entity.dimension if entity else Dimension.CAMPAIGN
    yesterday = today - timedelta(1)
    query = Query(period=ending(yesterday, WINDOW), metrics=(Metric.SPEND, *sums_behind(goal)), by=(dimension,))
    holdings = suitable(catalog, query)
    is_daily = any(each.daily for each in holdings)
    known = extent(each for each in holdings if each.daily == is_daily)
    period = ending(max(min(known.end, yesterday), known.start), WINDOW) if is_daily else known
    period = Period(start=max(period.start, known.start), end=period.end)
    sales = sales_in(account, period)
    on_sale = frozenset(day for sale in sales for day in days_of(sale.period) if period.start <= day <= period.end)
    skips_sales = is_daily and period.days - len(on_sale) >= FEWEST_DAYS
    metrics = held(catalog, dimension, Metric.SPEND)
    query = Query(
        period=period,
        metrics=unique([*metrics, *query.metrics]),
        by=(dimension,),
        order=Order(metric=Metric.SPEND),
        limit=MOST_PLANS,
    )
    read = Reader(catalog, query, on_sale if skips_sales else frozenset())
    rows, whole, days = read(period)
    outcome = next((each for each in OUTCOMES.get(goal, USUAL_OUTCOMES) if whole.get(each)), None)
    if not (outcome and whole[Metric.SPEND] > 0):
        message = _(
            "From %(start)s to %(end)s the reports show no spend, or no results from it, so I cannot size any change."
        )
        raise Unanswerable(message % {"start": period.start, "end": period.end})
    if entity and entity.id not in rows:
        rows |= Reader(catalog, query.model_copy(update={"filters": only(entity)}), read.left_out)(period)[0]
    found = Improvement(
        goal=goal,
        outcome=outcome,
        name=entity.name if entity else "",
        dimension=dimension,
        currency=catalog.currency,
        period=period,
        is_stale=period.end < yesterday - timedelta(1),
        target_roi=goals.target_roi,
        roi=ratio(whole, Metric.ROI) or None,
        own_roi=ratio(rows.get(entity.id, {}), Metric.ROI) if entity else None,
        daily_spend=whole[Metric.SPEND] / days,
        daily_outcome=whole[outcome] / days,
        has_budgets=bool(goals.budgets),
        sales_left_out=[sale.name for sale in sales if skips_sales],
        sales_included=[sale.name for sale in sales if not skips_sales],
        sales_ahead=[sale.name for sale in sales_in(account, Period(start=today, end=today + timedelta(WEEK)))],
    )
    counted = next((each for each in (Metric.ORDERS, Metric.CLICKS) if whole.get(each)), outcome)
    counted = Metric.CLICKS if outcome in (Metric.CLICKS, Metric.IMPRESSIONS) and whole.get(Metric.CLICKS) else counted
    spends = {id: sums[Metric.SPEND] / days for id, sums in rows.items() if sums[Metric.SPEND] > 0}
    if is_daily and dimension == Dimension.CAMPAIGN:
        spends, new = settled(read, period, known, spends)
        found.new = [catalog.names.name(id) for id in new if not entity or id == entity.id]
    standings = [
        Standing(
            id, catalog.names.name(id), rows[id], spend, rows[id][Metric.SPEND] * whole[counted] / whole[Metric.SPEND]
        )
        for id, spend in spends.items()
    ]
    asked = [each for each in standings if not entity or each.id == entity.id]
    if goal not in CRAFTS:
        if dimension == Dimension.CAMPAIGN:
            add_moves(found, standings, whole, goals, entity)
        found.bids = [bid for each in asked if found.roi and (bid := bid_for(each, whole, goals, found.roi))]
    found.gaps = gaps_in(asked, whole, found, days)
    return found


def settled(
    read: Reader, period: Period, known: Period, spends: dict[int, float]
) -> tuple[dict[int, float], list[int]]:
    """The present daily spend of campaigns that still run and are past their first week; and the new ones."""
    always = Reader(read.catalog, read.query)
    running = always(ending(period.end, 1))[0]
    live = [id for id in spends if running.get(id, {}).get(Metric.SPEND)]
    eve = period.end - timedelta(WEEK)
    older, total, _days = always(ending(eve, 4 * WEEK)) if eve >= known.start else ({}, {}, 0)
    new = [id for id in live if total.get(Metric.SPEND) and not older.get(id, {}).get(Metric.SPEND)]
    week, _total, days = read(ending(period.end, WEEK))
    return {id: week.get(id, {}).get(Metric.SPEND, 0) / days or spends[id] for id in live if id not in new}, new


def add_moves(found: Improvement, standings: list[Standing], whole: Sums, goals: Goals, entity: Named | None) -> None:
    outcome = found.outcome
    usual = whole[outcome] / whole[Metric.SPEND]
    holders = []
    for each in standings:
        rate, budget, most = each.likely(outcome, whole), goals.budgets.get(each.id), 1 + BUDGET_STEP
        is_clear = sizing.differs(each.rate(outcome), usual, each.expected)
        is_told = is_clear and rate > usual and (not entity or entity.id == each.id)
        if budget and each.daily_spend < BUDGET_USED * budget:
            most = 1
            found.underspent += [each.name] * is_told
        elif goals.target_roi and found.roi:
            # More spend lowers its ROI, which must stay at the target.
            most = min(most, max(1, (each.likely(Metric.REVENUE, whole) / goals.target_roi) ** (1 / (1 - ELASTICITY))))
            found.under_target += [each.name] * (is_told and most == 1)
        least = 1 - BUDGET_STEP if is_clear and rate < usual else 1
        holders.append(Holder(each.daily_spend, rate, least, most if rate >= usual else 1))
    for each, holder, move in zip(standings, holders, sizing.moves(holders), strict=True):
        budget = goals.budgets.get(each.id)
        if move:
            found.moves.append(
                Move(
                    id=each.id,
                    name=each.name,
                    rate=each.rate(outcome),
                    likely_rate=holder.rate,
                    spend=each.daily_spend,
                    move=move,
                    budget=budget,
                    new_budget=(budget if budget and move > 0 else min(each.daily_spend, budget or each.daily_spend))
                    + move,
                    gain=sizing.gain(each.daily_spend, holder.rate, move),
                )
            )
    found.moves.sort(key=lambda each: -each.move)
    if entity and all(each.id != entity.id for each in found.moves):
        found.moves = []


def bid_for(plan: Standing, whole: Sums, goals: Goals, account_roi: float) -> Bid | None:
    """ROI varies inversely with the price of a click, so the bid moves by the gap to the target, a step at most."""
    yardstick, likely = goals.target_roi or account_roi, plan.likely(Metric.REVENUE, whole)
    bid = goals.bids.get(plan.id) or ratio(plan.sums, Metric.CPC)
    if not (bid and sizing.differs(plan.rate(Metric.REVENUE), yardstick, plan.expected)):
        return None
    change = min(max(likely / yardstick - 1, -BID_STEP), BID_STEP)
    budget = goals.budgets.get(plan.id)
    # A higher bid pays only above a stated target, and only while the budget has room for the dearer clicks.
    has_room = goals.target_roi and not (budget and plan.daily_spend >= BUDGET_USED * budget)
    agrees = (change > 0) == (plan.rate(Metric.REVENUE) > yardstick)
    new_bid = round(bid * (1 + change), 2)
    if (change > 0 and not has_room) or not agrees or new_bid == round(bid, 2):
        return None
    spend_change = plan.daily_spend * ((1 + change) ** (1 / (1 - ELASTICITY)) - 1)
    return Bid(
        id=plan.id,
        name=plan.name,
        likely_roi=likely,
        bid=bid,
        is_set=plan.id in goals.bids,
        change=change,
        new_bid=new_bid,
        spend_change=spend_change,
        revenue_change=sizing.gain(plan.daily_spend, likely, spend_change),
    )


def gaps_in(standings: list[Standing], whole: Sums, found: Improvement, days: int) -> list[Gap]:
    """Each one's widest gap, the largest spenders' first."""
    is_rate = found.goal in (*CRAFTS, Metric.CPC)
    usual = whole[found.outcome] / whole[Metric.SPEND]
    metrics = (found.goal,) if is_rate else (Metric.CVR, Metric.CPC, Metric.CTR)
    widest = []
    for each in standings:
        gaps = [gap for metric in metrics if (gap := gap_of(each, whole, metric, days))]
        if not found.name and is_for_reach(each.name):
            gaps = [gap for gap in gaps if gap.metric != Metric.CVR]
        if gaps and (is_rate or found.name or each.rate(found.outcome) < usual):
            gap = max(gaps, key=shortfall)
            widest.append((shortfall(gap) * each.daily_spend, gap))
    return [gap for _size, gap in sorted(widest, key=lambda pair: -pair[0])[:MOST_GAPS]]


def shortfall(gap: Gap) -> float:
    return 1 - min(gap.value, gap.usual) / max(gap.value, gap.usual)


def gap_of(plan: Standing, whole: Sums, metric: Metric, days: int) -> Gap | None:
    value, usual = ratio(plan.sums, metric), ratio(whole, metric)
    if value is None or not usual or (value > usual) != (metric in LOWER_IS_BETTER):
        return None
    volume = plan.sums[RATIOS[metric][1]]
    if not sizing.differs(value, usual, volume * usual if metric in (Metric.CTR, Metric.CVR) else volume):
        return None
    return Gap(
        id=plan.id, name=plan.name, metric=metric, value=value, usual=usual, gain=abs(usual - value) / 2 * volume / days
    )
