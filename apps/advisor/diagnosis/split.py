"""A change as a sum over plans and factors, with nothing left over.

Everything follows from one identity. For a value v = f × g,

    v₁ − v₀ = (f₁ − f₀) × (v₀ + v₁) / (f₀ + f₁)  +  H(f₀, f₁) × (g₁ − g₀)

where H is the harmonic mean. It is applied down the funnel, one factor at a time. H is zero when either f is, so a rate
that was measured on nothing, or on next to nothing, explains nothing: that is what copes with plans that start or stop.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from apps.ads.vocabulary import RATIOS, Metric
from apps.advisor.diagnosis.result import MIX, Factor
from apps.advisor.history import Sums, value_of

SPEND, IMPRESSIONS, CLICKS = Metric.SPEND, Metric.IMPRESSIONS, Metric.CLICKS
ORDERS, REVENUE = Metric.ORDERS, Metric.REVENUE
# The columns from a metric's base to its result. Costs are split as their inverses, so that their mix is of spend too.
FUNNELS: dict[Metric, tuple[Metric, ...]] = {
    IMPRESSIONS: (IMPRESSIONS,),
    CLICKS: (IMPRESSIONS, CLICKS),
    SPEND: (IMPRESSIONS, CLICKS, SPEND),
    ORDERS: (IMPRESSIONS, CLICKS, ORDERS),
    REVENUE: (IMPRESSIONS, CLICKS, ORDERS, REVENUE),
    Metric.CARTS: (IMPRESSIONS, CLICKS, Metric.CARTS),
    Metric.FAVORITES: (IMPRESSIONS, CLICKS, Metric.FAVORITES),
    Metric.CTR: (IMPRESSIONS, CLICKS),
    Metric.CVR: (CLICKS, ORDERS),
    Metric.AOV: (ORDERS, REVENUE),
    Metric.CPC: (SPEND, CLICKS),
    Metric.CPM: (SPEND, IMPRESSIONS),
    Metric.CPA: (SPEND, CLICKS, ORDERS),
    Metric.ROI: (SPEND, CLICKS, ORDERS, REVENUE),
    Metric.ACOS: (SPEND, CLICKS, ORDERS, REVENUE),
}
NAMED = {(under, over): metric for metric, (over, under, _scale) in RATIOS.items()}


@dataclass(frozen=True)
class Step:
    """One factor: a column for each unit of the one before it. The first has none before it."""

    under: Metric | None
    over: Metric
    factor: Factor
    per: Metric | None = None

    def value(self, sums: Sums) -> float | None:
        """As it is shown. Mix is a share, so it takes sums that are shares of the whole."""
        if self.factor == MIX:
            return sums[self.over]
        if self.per:
            return sums[self.over] / sums[self.per] if sums[self.per] else None
        return value_of(self.factor, sums)


@dataclass(frozen=True)
class Funnel:
    metric: Metric
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, metric: Metric, columns: Collection[Metric]) -> "Funnel":
        chain = [column for column in FUNNELS[metric] if column in columns]
        steps = [Step(None, chain[0], MIX, chain[0]) if metric in RATIOS else Step(None, chain[0], chain[0])]
        for under, over in pairwise(chain):
            named = NAMED.get((under, over)) or NAMED.get((over, under))
            steps.append(Step(under, over, named) if named else Step(under, over, over, per=under))
        return cls(metric, tuple(steps))

    @property
    def base(self) -> Metric:
        return self.steps[0].over

    @property
    def result(self) -> Metric:
        return self.steps[-1].over

    @property
    def is_inverse(self) -> bool:
        return self.metric in RATIOS and RATIOS[self.metric][0] == self.base

    def split(self, before: Sequence[Sums], after: Sequence[Sums]) -> list[list[float]]:
        """For each plan, each step's contribution. The metric must have a value in both periods."""
        if self.metric not in RATIOS:
            return [self.along(old, new) for old, new in zip(before, after, strict=True)]
        if self.is_inverse and not (total(before)[self.base] > 0 and total(after)[self.base] > 0):
            # A cost of nothing has no inverse.
            steps = (Step(None, self.result, MIX), Step(self.result, self.base, self.metric))
            padding = [0.0] * (len(self.steps) - 2)
            return [[mix, *padding, rate] for mix, rate in Funnel(self.metric, steps).split(before, after)]
        before, after = shares(before, self.base), shares(after, self.base)
        levels = total(before)[self.result], total(after)[self.result]
        # 1/b − 1/a = −(b − a) / ab
        scale = RATIOS[self.metric][2] * (-1 / (levels[0] * levels[1]) if self.is_inverse else 1)
        rows = []
        for old, new in zip(before, after, strict=True):
            parts = self.along(old, new)
            # The shares' changes add up to zero, so this takes nothing from the sum.
            parts[0] -= (new[self.base] - old[self.base]) * sum(levels) / 2
            rows.append([part * scale for part in parts])
        return rows

    def along(self, old: Sums, new: Sums) -> list[float]:
        # How much of the change lies in each step and those after it.
        remaining, weight = [new[self.result] - old[self.result]], 1.0
        for step in self.steps[:-1]:
            if weight and old[step.over] > 0 and new[step.over] > 0:
                first, second = (sums[step.over] / (sums[step.under] if step.under else 1) for sums in (old, new))
                weight *= 2 * first * second / (first + second)
                remaining.append(weight * (new[self.result] / new[step.over] - old[self.result] / old[step.over]))
            else:
                weight = 0
                remaining.append(0.0)
        return [here - later for here, later in pairwise([*remaining, 0.0])]

    def restored(self, old: Sums, new: Sums, whole: Sums, step: Step) -> Sums | None:
        """This period's totals, had one rate of one plan stayed as it was, and all else been as it is."""
        model = new if new[step.over] > 0 else old
        if not step.under or old[step.under] <= 0 or model[step.over] <= 0:
            return None
        wanted = new[step.under] * old[step.over] / old[step.under]
        result = model[self.result] * wanted / model[step.over]
        return whole | {self.result: whole[self.result] - new[self.result] + result}

    def reaching(self, whole: Sums, value: float) -> Sums | None:
        """The totals that would give the metric this value, from the same base."""
        if value <= 0:
            return None
        if self.metric in RATIOS:
            scale = RATIOS[self.metric][2]
            value = whole[self.base] * (scale / value if self.is_inverse else value / scale)
        return whole | {self.result: value}


def total(plans: Sequence[Sums]) -> Sums:
    return {column: sum(plan[column] for plan in plans) for column in plans[0]}


def shares(plans: Sequence[Sums], base: Metric) -> list[Sums]:
    whole = sum(plan[base] for plan in plans)
    return [{column: value / whole for column, value in plan.items()} for plan in plans]
