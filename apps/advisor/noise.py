"""Whether a metric moved beyond its own noise.

Every metric is a rate: an amount over an exposure, which for a plain sum is the day itself. A day's amount varies by
chance, since it is made of a few clicks or orders, and by a share of its size, which is learnt from the series' own
past. Two periods are compared by the quasi-Poisson deviance, which stays right at zero and with few events.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from apps.ads.vocabulary import RATIOS, Metric
from apps.advisor.history import Days, Series, Values

# Noise is learnt from these many days before a period, each against the level of its own fortnight.
PAST_DAYS = 56
BLOCK = 14
WEEK = 7
# What a day is taken to vary by before any are seen, and how many days that belief is worth.
PRIOR_SPREAD, PRIOR_DAYS = 0.2, 1.5
# Totals have no days to learn from, so the belief has to stand.
UNDATED_DAYS = 10
# Levels wander by this share from period to period, however large the volume.
DRIFT = 0.02
MAX_CORRELATION = 0.6
# How much single orders, or single clicks' prices, differ: their variance over their squared mean.
SIZE_VARIANCE = 0.15
EVENTS = {Metric.REVENUE: Metric.ORDERS, Metric.SPEND: Metric.CLICKS}
# Spend is the steady side of these, and their denominators can be zero.
INVERTED = frozenset({Metric.CPA, Metric.ACOS})

Places = NDArray[np.intp]


@dataclass(frozen=True)
class Move:
    # A sum is given by the day.
    before: float | None
    after: float | None
    # In standard deviations of a normal variable, with the sign of the change. Zero when nothing can be said.
    z: float = 0.0
    # About how far the metric moves between such periods by chance, as a share of its level: 19 times in 20, less.
    usual: float | None = None

    @property
    def p(self) -> float:
        return math.erfc(abs(self.z) / math.sqrt(2))

    def is_real(self, alpha: float = 0.05, among: int = 1) -> bool:
        """Chance alone passes this in at most `alpha` of the times that `among` series are looked at."""
        return self.p < alpha / max(among, 1)


@dataclass(frozen=True, eq=False)
class Rate:
    amount: Values
    exposure: Values
    # The variance that chance gives to one unit of the amount.
    chance: float
    scale: float = 1
    inverted: bool = False

    def value(self, days: Days) -> float | None:
        over, under = float(self.amount[days].sum()), float(self.exposure[days].sum())
        over, under = (under, over) if self.inverted else (over, under)
        return self.scale * over / under if under else None


@dataclass(frozen=True, eq=False)
class Noise:
    # What each day's weekday multiplies its rate by, and the variance that having to estimate that adds.
    weekday: Values
    weekday_error: float = 0.0
    # The squared share by which a day varies beyond chance.
    spread: float = PRIOR_SPREAD**2
    # Of one day's surprise with the next's.
    correlation: float = 0.0
    freedom: float = UNDATED_DAYS


def rate_of(series: Series, metric: Metric, per: Metric | None = None) -> Rate:
    over, under, scale = RATIOS.get(metric, (metric, per, 1))
    if under and metric in INVERTED:
        over, under = under, over
    amount = np.maximum(series.columns[over], 0)
    exposure = np.maximum(series.columns[under], 0) if under else np.ones(len(amount))
    return Rate(amount, exposure, chance_of(series, over, under), scale, metric in INVERTED)


def chance_of(series: Series, over: Metric, under: Metric | None) -> float:
    if over not in EVENTS:
        return 1.0
    amounts = series.columns[over]
    events = float(series.columns[EVENTS[over]].sum()) if EVENTS[over] in series.columns else 0
    if events <= 0:
        # With no count of events, the days' own variation has to stand for chance.
        return 0.0
    size = float(np.maximum(amounts, 0).sum()) / events
    return size * (SIZE_VARIANCE if under == EVENTS[over] else 1 + SIZE_VARIANCE)


def compare(
    series: Series, metric: Metric, before: Days, after: Days, unusual: Days | None = None, per: Metric | None = None
) -> Move:
    """`unusual` days, such as a sale's, teach nothing about noise. With `per`, a sum is taken per that column."""
    rate = rate_of(series, metric, per)
    before, after = before & series.covered, after & series.covered
    values = rate.value(before), rate.value(after)
    if not (rate.exposure[before].any() and rate.exposure[after].any() and rate.amount[before | after].any()):
        return Move(*values)
    noise = noise_of(series, rate, before, after, unusual)
    exposure = rate.exposure * noise.weekday
    amounts = float(rate.amount[before].sum()), float(rate.amount[after].sum())
    exposures = float(exposure[before].sum()), float(exposure[after].sum())
    level = sum(amounts) / sum(exposures)
    # Each side's variance, as a share of its expected amount squared.
    variance = sum(variance_of(level * exposure[days], rate, noise) for days in (before, after))
    dispersion = variance / sum(1 / (level * each) for each in exposures)
    t_squared = deviance(amounts, exposures) / dispersion
    # Student's t as a normal deviate (Wallace's approximation), since the noise is itself estimated.
    z = math.sqrt((noise.freedom - 0.5) * math.log1p(t_squared / noise.freedom))
    rose = amounts[1] / exposures[1] > amounts[0] / exposures[0]
    usual = math.sqrt(variance * noise.freedom * math.expm1(1.96**2 / (noise.freedom - 0.5)))
    return Move(*values, z if rose != rate.inverted else -z, usual)


def variance_of(expected: Values, rate: Rate, noise: Noise) -> float:
    days, total = len(expected), float(expected.sum())
    lags = np.arange(1, days)
    run_on = 1 + 2 * float(((1 - lags / days) * noise.correlation**lags).sum())
    daily = (rate.chance * total + noise.spread * float((expected**2).sum())) / total**2
    return daily * run_on * (1 + noise.weekday_error * (days % WEEK) / days) + DRIFT**2


def deviance(amounts: tuple[float, float], exposures: tuple[float, float]) -> float:
    level = sum(amounts) / sum(exposures)
    terms = (a * math.log(a / (level * e)) for a, e in zip(amounts, exposures, strict=True) if a > 0)
    return max(0.0, 2 * sum(terms))


def noise_of(series: Series, rate: Rate, before: Days, after: Days, unusual: Days | None) -> Noise:
    places = np.arange(len(after))
    flat = np.ones(len(after))
    if not series.daily:
        return Noise(flat)
    start = int(np.argmax(after))
    usable = series.covered & (rate.exposure > 0) & (places >= np.argmax(series.active))
    if unusual is not None:
        usable &= ~unusual
    learnt = usable & ~after & (before | ((start - PAST_DAYS <= places) & (places < start)))
    # A change within the period would pass for noise, so its days are used only when the past is too short.
    if (learnt & (rate.amount > 0)).sum() < BLOCK:
        learnt |= usable & after
    blocks = ((places - start) // BLOCK)[learnt]
    blocks = np.unique(blocks * 2 + after[learnt], return_inverse=True)[1]
    amount, exposure, days = rate.amount[learnt], rate.exposure[learnt], places[learnt]
    expected = levelled(amount, exposure, blocks)
    kept = expected > 0
    amount, exposure, expected = amount[kept], exposure[kept], expected[kept]
    days, blocks = days[kept], blocks[kept]
    freedom = float(len(days) - len(set(blocks)))
    if freedom < 1:
        return Noise(flat, freedom=PRIOR_DAYS + 1)

    weekdays, trust = weekday_pattern(amount, expected, days % WEEK, freedom)
    expected = levelled(amount, exposure * weekdays[days % WEEK], blocks)
    freedom -= (WEEK - 1) * trust
    surprises = (amount - expected) / np.sqrt(expected)
    excess = max(0.0, float((surprises**2).sum()) / freedom - rate.chance) / float(expected.mean())
    spread = (excess * freedom + PRIOR_SPREAD**2 * PRIOR_DAYS) / (freedom + PRIOR_DAYS)
    error = trust * WEEK / len(days)
    return Noise(weekdays[places % WEEK], error, spread, correlation_of(surprises, days), freedom + PRIOR_DAYS + 1)


def levelled(amount: Values, exposure: Values, blocks: Places) -> Values:
    """What each day would hold at the rate of its block."""
    expected: Values = exposure * np.bincount(blocks, amount)[blocks] / np.bincount(blocks, exposure)[blocks]
    return expected


def weekday_pattern(amount: Values, expected: Values, weekdays: Places, freedom: float) -> tuple[Values, float]:
    """Each weekday's factor, shrunk toward 1 by how little the pattern stands out; and the share of it that is kept."""
    due = np.bincount(weekdays, expected, WEEK)
    if freedom < BLOCK - 2 or not due.all():
        return np.ones(WEEK), 0.0
    factors = np.bincount(weekdays, amount, WEEK) / due
    between = float((due * (factors - 1) ** 2).sum()) / (WEEK - 1)
    within = float(((amount - expected * factors[weekdays]) ** 2 / expected).sum()) / (freedom - WEEK + 1)
    trust = 1 - within / between if between > within else 0.0
    return np.maximum(1 + trust * (factors - 1), 0.01), trust


def correlation_of(surprises: Values, days: Places) -> float:
    """Good and bad days come in runs, which makes a week's mean less sure than its days suggest."""
    adjacent = np.diff(days) == 1
    size = float((surprises**2).sum())
    if adjacent.sum() < WEEK or size < 1e-9:
        return 0.0
    # Measuring days against their own block's level takes about 1 / BLOCK off the estimate.
    measured = float((surprises[1:] * surprises[:-1])[adjacent].sum()) / size + 1 / BLOCK
    return min(max(measured, 0.0), MAX_CORRELATION)


def onset(series: Series, metric: Metric, days: Days, rose: bool, per: Metric | None = None) -> int | None:
    """The place of the day that best divides these days into an old level and a new one."""
    rate = rate_of(series, metric, per)
    places = np.flatnonzero(days & series.covered & (rate.exposure > 0))
    if not series.daily or len(places) < 3:
        return None
    amounts, exposures = np.cumsum(rate.amount[places]), np.cumsum(rate.exposure[places])
    best, found = 0.0, None
    for place, amount, exposure in zip(places[1:], amounts, exposures, strict=False):
        later = amounts[-1] - amount, exposures[-1] - exposure
        if later[1] > 0 and (later[0] / later[1] > amount / exposure) == (rose != rate.inverted):
            fit = deviance((amount, later[0]), (exposure, later[1]))
            best, found = (fit, int(place)) if fit > best else (best, found)
    return found
