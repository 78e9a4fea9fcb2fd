"""How often a diagnosis names a planted cause first, and how often it calls noise noise."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.diagnosis.comparison import Comparison
from apps.advisor.diagnosis.engine import explain
from apps.advisor.diagnosis.result import Diagnosis
from apps.advisor.history import History
from apps.phrases.period import Period
from benchmarks.harness import sized, verdict

DAYS = 42
START = date(2026, 4, 1)
TRIALS = sized(15, 1)
# The metric asked about, and the factor that is planted.
CAUSES = [
    *(("roi", factor) for factor in ("cpc", "cvr", "aov", "mix")),
    *(("clicks", factor) for factor in ("impressions", "ctr")),
    *(("revenue", factor) for factor in ("cvr", "aov")),
]


@dataclass(frozen=True)
class Shop:
    name: str
    plans: int
    # Of a middling plan, a day.
    impressions: int
    # The share by which each factor varies from day to day, and how much of that carries over to the next day.
    spread: float
    carry: float = 0.0


SHOPS = [
    Shop("Small, steady", 3, 3000, 0.08),
    Shop("Middling, steady", 8, 20_000, 0.08),
    Shop("Middling, jumpy", 8, 20_000, 0.25),
    Shop("Middling, in runs", 8, 20_000, 0.15, 0.5),
    Shop("Large, steady", 20, 60_000, 0.08),
]


def simulate(
    shop: Shop, seed: int, factor: str = "", left: float = 0.5, days: int = 7
) -> tuple[dict[str, np.ndarray], int]:
    """Six weeks' columns, and the plan in whose last `days` a factor was made worse: one of the three largest."""
    random = np.random.default_rng(seed)
    ranges = {"ctr": (0.02, 0.05), "cpc": (1, 2), "cvr": (0.02, 0.04), "aov": (100, 220)}
    levels = {name: random.uniform(*ends, shop.plans) for name, ends in ranges.items()}
    levels["impressions"] = shop.impressions * random.lognormal(0, 0.6, shop.plans)
    sales = levels["impressions"] * levels["ctr"] * levels["cvr"] * levels["aov"]
    plan = int(random.choice(np.argsort(-sales)[:3]))
    if factor == "mix":
        levels["cvr"][plan] /= 4
    daily = {}
    for name, level in levels.items():
        shocks = random.normal(0, shop.spread * (1 if name == "impressions" else 0.5), (shop.plans, DAYS))
        for day in range(1, DAYS):
            shocks[:, day] = shop.carry * shocks[:, day - 1] + (1 - shop.carry**2) ** 0.5 * shocks[:, day]
        daily[name] = level[:, None] * np.exp(shocks)
    daily["impressions"] *= np.where(np.arange(DAYS) % 7 >= 5, 1.25, 1)
    faults = {"": {}, "cpc": {"cpc": 1 / left, "impressions": left}, "mix": {"impressions": 1 / left}}
    for name, times in faults.get(factor, {factor: left}).items():
        daily[name][plan, -days:] *= times
    impressions = random.poisson(daily["impressions"])
    clicks = random.binomial(impressions, daily["ctr"])
    orders = random.binomial(clicks, daily["cvr"])
    columns = {
        "impressions": impressions,
        "clicks": clicks,
        "orders": orders,
        "spend": random.gamma(clicks * 6, daily["cpc"] / 6),
        "revenue": random.gamma(orders * 6, daily["aov"] / 6),
    }
    return {name: values.astype(float) for name, values in columns.items()}, plan


def diagnosed(columns: dict[str, np.ndarray], metric: str, days: int = 7, days_before: int = 7) -> Diagnosis:
    plans, length = next(iter(columns.values())).shape
    end = START + timedelta(length - 1)
    history = History(
        period=Period(start=START, end=end),
        by=Dimension.CAMPAIGN,
        ids=tuple(range(plans)),
        names=tuple(f"Plan {number}" for number in range(plans)),
        columns={Metric(name): values for name, values in columns.items()},
        covered=np.ones(length, dtype=bool),
    )
    period = Period(start=end - timedelta(days - 1), end=end)
    against = Period(start=period.start - timedelta(days_before), end=period.start - timedelta(1))
    return explain(Comparison(Metric(metric), history, period, against), end + timedelta(1), "down")


def found(shop: Shop, left: float, trials: int) -> float:
    hits = []
    for seed, (metric, factor) in enumerate(CAUSES * trials):
        columns, plan = simulate(shop, seed, factor, left)
        diagnosis = diagnosed(columns, metric)
        first = diagnosis.rows[0]
        hits.append(diagnosis.significant and (first.campaign_id, first.factor) == (plan, factor))
    return sum(hits) / len(hits)


def calm(shop: Shop, days: int, trials: int) -> float:
    metrics = [metric for metric, _factor in CAUSES] * trials
    quiet = [
        not diagnosed(simulate(shop, 10_000 + seed)[0], metric, days, days).significant
        for seed, metric in enumerate(metrics)
    ]
    return sum(quiet) / len(quiet)


def main() -> None:
    for shop in SHOPS:
        shares = [found(shop, 0.3, TRIALS), found(shop, 0.5, TRIALS), calm(shop, 7, TRIALS), calm(shop, 1, TRIALS)]
        label = f"{shop.name}: causes found at 0.3 and halved; calm weeks and days called noise"
        verdict(label, ", ".join(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    main()
