"""What a click on a word is worth paying, by the best measure that the reports allow."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from statistics import median_low
from typing import Literal

from apps.ads.vocabulary import Metric
from apps.advisor.keywords.history import Sums, Word, Words, total
from apps.advisor.keywords.shrinkage import Prior, fitted

Measure = Literal["roi", "cpa", "ctr"]

MAX_STEP = 0.3
# A word's order value is drawn toward its plan's, and that toward the account's, as if by so many more orders.
USUAL_ORDERS = 5


@dataclass(frozen=True)
class Worth:
    # The click price that would just meet the target.
    price: float
    # The same, were the word's own figures taken as they are.
    raw_price: float
    # That its clicks cost more than they are worth.
    chance_too_dear: float
    rate: float
    click_value: float | None


@dataclass(frozen=True)
class Yardstick:
    measure: Measure
    prior: Prior
    # An ROI, a cost per order, or a click rate.
    target: float
    is_target_given: bool = False
    order_value: float = 0
    # Without a column of orders, revenue is counted in lots of `order_value`.
    counts_revenue: bool = False
    plans: dict[str, Sums] = field(default_factory=dict)

    def sample(self, sums: Sums) -> tuple[float, float]:
        if self.measure == "ctr":
            return sums.clicks, sums.impressions
        return sums.revenue / self.order_value if self.counts_revenue else sums.orders, sums.clicks

    def value_of_order(self, word: Word) -> float:
        value = self.order_value
        for sums in () if self.counts_revenue else (self.plans.get(word.campaign, Sums()), word.sums):
            value = (sums.revenue + USUAL_ORDERS * value) / (sums.orders + USUAL_ORDERS)
        return value

    def allowance(self, word: Word) -> float:
        """What one success may cost."""
        if self.measure == "ctr":
            return cpc_of(word.sums) / self.target
        return self.value_of_order(word) / self.target if self.measure == "roi" else self.target

    def worth(self, word: Word) -> Worth:
        successes, trials = self.sample(word.sums)
        estimate, allowance = self.prior.given(successes, trials), self.allowance(word)
        earned = word.sums.revenue / self.target if self.measure == "roi" else successes * allowance
        return Worth(
            price=estimate.rate * allowance,
            raw_price=earned / trials if trials else 0,
            chance_too_dear=estimate.chance_below(cpc_of(word.sums) / allowance) if allowance else 0,
            rate=estimate.rate,
            click_value=estimate.rate * self.value_of_order(word) if self.measure == "roi" else None,
        )

    def orders_due(self, word: Word) -> float:
        """What its clicks would have brought at the mean rate, or its spend at the target, whichever is more."""
        return max(word.sums.clicks * self.prior.mean, word.sums.spend / self.allowance(word))


def cpc_of(sums: Sums) -> float:
    return sums.spend / sums.clicks if sums.clicks else 0


def capped(price: float, cpc: float) -> float:
    """Rounded toward the present price, so that rounding cannot pass the cap."""
    bid = round(min(max(price, cpc * (1 - MAX_STEP)), cpc * (1 + MAX_STEP)), 2)
    excess = abs(bid - cpc) - cpc * MAX_STEP
    return max(round(bid + (0 if excess < 1e-9 else 0.01 if bid < cpc else -0.01), 2), 0.01)


def yardstick_for(words: Words, account: Sums, target_roi: float | None) -> Yardstick | None:
    """`words` are the whole account's. None when they have no priced clicks."""
    whole = words.whole
    if not (whole.clicks and whole.spend):
        return None
    plans = defaultdict(list)
    for word in words.listed:
        plans[word.campaign].append(word.sums)
    unfitted = Prior(1, 1)
    sales = [word.sums.revenue for word in words.listed if word.sums.revenue]
    if whole.revenue and (whole.orders or sales):
        found = Yardstick(
            "roi",
            unfitted,
            target_roi or (account.revenue or whole.revenue) / (account.spend if account.revenue else whole.spend),
            is_target_given=bool(target_roi),
            order_value=whole.revenue / whole.orders if whole.orders else median_low(sales),
            counts_revenue=not whole.orders,
            plans={name: total(parts) for name, parts in plans.items()},
        )
    elif whole.orders:
        found = Yardstick(
            "cpa", unfitted, account.spend / account.orders if account.orders else whole.spend / whole.orders
        )
    elif Metric.IMPRESSIONS in words.metrics and whole.impressions:
        found = Yardstick("ctr", unfitted, whole.clicks / whole.impressions)
    else:
        return None
    successes, trials = found.sample(whole)
    return replace(found, prior=fitted([found.sample(word.sums) for word in words.listed], successes / trials))
