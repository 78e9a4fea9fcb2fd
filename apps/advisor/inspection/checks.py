"""The checks that have a plain bound. Each gives a sign, or None."""

import math

import numpy as np

from apps.ads.vocabulary import Metric
from apps.advisor.inspection.plans import Plan, after, before, last
from apps.advisor.inspection.signs import Kind, Sign
from apps.advisor.purposes import is_promotion

WEEK, FORTNIGHT = 7, 14
FEWEST_ACTIVE_DAYS = 4
PROMOTION_ENDED = 2  # days
# Under this much a day, an empty day can be chance. Platforms warn at 100 impressions too.
TRICKLE = {Metric.IMPRESSIONS: 100, Metric.CLICKS: 10, Metric.SPEND: 10}
# Chance gives none where this many orders are due about once in 3,000 times.
ORDERS_DUE = 8
CLICKS_WITHOUT_ORDERS = 300
ROI_RECOVERY_DAYS = 3
BUDGET_SPENT = 0.9
BUDGET_STEP = 0.1


def stopped(plan: Plan) -> Sign | None:
    """After a fortnight it is taken to have been stopped on purpose, and a promotion much sooner."""
    silent = after(plan.active) & plan.series.covered
    usual = last(plan.ordinary, FORTNIGHT)
    volume = next((metric for metric in TRICKLE if plan.has(metric)), None)
    longest = PROMOTION_ENDED if is_promotion(plan.name) and not plan.on_sale[-1] else FORTNIGHT
    if not volume or not 0 < silent.sum() <= longest or usual.sum() < FEWEST_ACTIVE_DAYS:
        return None
    # A plan that rests at weekends has to stay silent for longer.
    pauses = np.diff(np.flatnonzero(last(plan.active, 2 * FORTNIGHT)[plan.series.covered])) - 1
    if plan.daily(volume, usual) < TRICKLE[volume] or silent.sum() <= 2 * np.sort(pauses)[-2]:
        return None
    return plan.sign(Kind.STOPPED, silent, plan.worth(usual), metric=volume, value=0, usual=plan.daily(volume, usual))


def no_orders(plan: Plan, account: Plan) -> Sign | None:
    if not (plan.has(Metric.SPEND, Metric.ORDERS) and plan.judged[-1]):
        return None
    barren = last(plan.judged & after(plan.series.columns[Metric.ORDERS] > 0), FORTNIGHT)
    if not (spend := plan.total(Metric.SPEND, barren)):
        return None
    effort = Metric.CLICKS if plan.has(Metric.CLICKS) else Metric.SPEND
    known = [(plan, plan.ordinary & before(barren)), (account, account.ordinary), (account, account.active)]
    source, days = next(((each, days) for each, days in known if each.total(Metric.ORDERS, days)), known[0])
    if orders := source.total(Metric.ORDERS, days):
        # The last day's orders may all be late.
        tried = plan.total(effort, barren) - plan.total(effort, last(barren, 1)) / 2
        # A rate that was learnt from few orders is itself unsure.
        if orders * math.log1p(tried / (source.total(effort, days) or math.inf)) < ORDERS_DUE:
            return None
    elif plan.total(Metric.CLICKS, barren) < CLICKS_WITHOUT_ORDERS:
        return None
    cost = source.series.value(Metric.CPA, days)
    return plan.sign(Kind.NO_ORDERS, barren, plan.daily(Metric.SPEND, barren), value=spend, usual=cost)


def low_roi(plan: Plan, target: float | None) -> Sign | None:
    if not (target and plan.has(Metric.SPEND, Metric.REVENUE) and plan.judged[-1]):
        return None
    week = plan.judged & last(plan.series.covered, WEEK)
    roi, latest = (plan.settled.value(Metric.ROI, days) for days in (week, last(week, ROI_RECOVERY_DAYS)))
    if roi is None or latest is None or max(roi, latest) >= target:
        return None
    if plan.has(Metric.ORDERS):
        # The shortfall must be more than the luck of a few orders.
        order_value = plan.series.value(Metric.AOV, plan.active)
        due = target * plan.total(Metric.SPEND, week) / order_value if order_value else 0
        if due * (1 - roi / target) <= math.sqrt(max(due, 1)):
            return None
    stake = target * plan.daily(Metric.SPEND, week) - plan.daily(Metric.REVENUE, week)
    value = plan.series.value(Metric.ROI, week)
    return plan.sign(Kind.LOW_ROI, week, stake, metric=Metric.ROI, value=value, usual=target)


def budget_running_out(plan: Plan, budget: float | None) -> Sign | None:
    """Reports do not show the demand that was turned away, so the stake is what a tenth more would bring."""
    day = last(plan.series.covered, 1)
    spend = plan.total(Metric.SPEND, day)
    if not budget or spend < BUDGET_SPENT * budget:
        return None
    return plan.sign(Kind.BUDGET, day, BUDGET_STEP * plan.worth(last(plan.active, WEEK)), value=spend, usual=budget)
