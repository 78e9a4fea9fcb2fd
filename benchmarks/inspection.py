"""False alarms on healthy simulated accounts, and the share of planted faults that inspection catches.

    .venv/bin/python -m benchmarks.inspection [--accounts 100] [--seed 100000] [--sizes medium small]

The thresholds were chosen on seeds below 1,000.
"""

import argparse
import sys
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from apps.ads.goals.reading import Goals
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.history import History, Values
from apps.advisor.inspection.looking import examine
from apps.advisor.inspection.signs import Sign
from apps.phrases.period import Period
from benchmarks.harness import sized, verdict

DAYS, PLANS = 60, 6
MAX_ALARMS, MIN_CAUGHT = 0.05, 0.9
TODAY = date(2026, 4, 1)
# How much each factor varies from day to day beyond chance, as a standard deviation of its logarithm.
SPREAD = {Metric.IMPRESSIONS: 0.12, Metric.CTR: 0.07, Metric.CPC: 0.07, Metric.CVR: 0.10, Metric.AOV: 0.06}
FACTORS = tuple(SPREAD)
RUN_ON, DRIFT = 0.3, 0.01
ORDER_SIZE_SPREAD = 0.4
# The range of a plan's clicks a day. Between 3% and 8% of them order.
SIZES = {"large": (1000, 4000), "medium": (300, 1000), "small": (30, 150)}


@dataclass(frozen=True)
class Fault:
    factor: Metric
    times: float
    days: int


def wander(random: np.random.Generator, spread: float) -> Values:
    """Good and bad days come in runs, around a level that drifts."""
    noise = random.normal(0, spread, (PLANS, DAYS))
    for day in range(1, DAYS):
        noise[:, day] = RUN_ON * noise[:, day - 1] + np.sqrt(1 - RUN_ON**2) * noise[:, day]
    return np.exp(noise + np.cumsum(random.normal(0, DRIFT, (PLANS, DAYS)), axis=1))


def simulate(seed: int, size: str, fault: Fault | None = None) -> History:
    """The fault is in the first plan."""
    random = np.random.default_rng(seed)

    def each_plan(low: float, high: float) -> Values:
        return np.exp(random.uniform(np.log(low), np.log(high), (PLANS, 1)))

    weekdays = (np.arange(DAYS) + random.integers(7)) % 7
    ctr = each_plan(0.015, 0.06)
    traffic = np.where(weekdays >= 5, random.uniform(0.75, 1.3), 1) * np.exp(random.normal(0, 0.05, DAYS))
    usual = {
        Metric.IMPRESSIONS: each_plan(*SIZES[size]) / ctr * traffic,
        Metric.CTR: ctr,
        Metric.CPC: each_plan(0.5, 3),
        Metric.CVR: each_plan(0.03, 0.08) * np.where(weekdays >= 5, random.uniform(0.9, 1.15), 1),
        Metric.AOV: each_plan(60, 300),
    }
    rate = {factor: usual[factor] * wander(random, spread) for factor, spread in SPREAD.items()}
    if fault:
        rate[fault.factor][0, -fault.days :] *= fault.times
    # In half of the accounts, some orders of the last two days have not been attributed yet.
    rate[Metric.CVR][:, -2:] *= 1 - random.integers(2) * np.array([0.05, 0.15])
    impressions = random.poisson(rate[Metric.IMPRESSIONS])
    clicks = random.binomial(impressions, rate[Metric.CTR])
    orders = random.binomial(clicks, rate[Metric.CVR])
    columns = {
        Metric.IMPRESSIONS: impressions,
        Metric.CLICKS: clicks,
        Metric.SPEND: random.gamma(clicks * 9, rate[Metric.CPC] / 9),
        Metric.ORDERS: orders,
        Metric.REVENUE: random.gamma(orders / ORDER_SIZE_SPREAD**2, rate[Metric.AOV] * ORDER_SIZE_SPREAD**2),
    }
    return History(
        period=Period(start=TODAY - timedelta(DAYS), end=TODAY - timedelta(1)),
        by=Dimension.CAMPAIGN,
        ids=tuple(range(1, PLANS + 1)),
        names=tuple(f"Plan {number}" for number in range(1, PLANS + 1)),
        columns={metric: np.asarray(values, dtype=float) for metric, values in columns.items()},
        covered=np.ones(DAYS, dtype=bool),
    )


def alarms(history: History) -> list[Sign]:
    """With no target and no budgets, every sign is a statistical one."""
    return examine(history, Goals(), [], TODAY).signs


def false_alarms(size: str, seeds: range) -> float:
    return sum(bool(alarms(simulate(seed, size))) for seed in seeds) / len(seeds)


def caught(size: str, days: int, seeds: range) -> dict[Metric, float]:
    """By factor, the share of faults for which a finding names the right plan, factor and direction."""
    found: dict[Metric, list[bool]] = {factor: [] for factor in FACTORS}
    for seed in seeds:
        fault = Fault(FACTORS[seed % len(FACTORS)], 2 if seed % 2 else 0.5, days)
        signs = [each for sign in alarms(simulate(seed, size, fault)) for each in (sign, *sign.also)]
        planted = (1, fault.factor, fault.times > 1)
        found[fault.factor].append(any((each.entity, each.metric, each.rose) == planted for each in signs))
    return {factor: float(np.mean(each)) for factor, each in found.items()}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=sized(100, 5))
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.accounts)
    healthy = range(options.seed, options.seed + 2 * options.accounts)
    met = []
    for size in options.sizes:
        share = false_alarms(size, healthy)
        met.append(verdict(f"{size} plans: healthy account-days with an alarm", f"{share:.3f}", share, MAX_ALARMS))
        found = {days: caught(size, days, seeds) for days in (1, 3, 7)}
        for days, shares in found.items():
            print(f"  after {days} days: " + ", ".join(f"{factor.value} {each:.0%}" for factor, each in shares.items()))
        first, third, seventh = (float(np.mean([*shares.values()])) for shares in found.values())
        shown = f"{third:.2f} ({first:.2f} after 1, {seventh:.2f} after 7)"
        met.append(verdict(f"{size} plans: faults caught after 3 days", shown, third, MIN_CAUGHT, at_least=True))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
