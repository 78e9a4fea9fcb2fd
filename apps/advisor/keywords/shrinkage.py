"""Rates of small samples, drawn toward the mean as far as the words of this account resemble each other.

A word's count is Poisson around its own rate, and the rates are gamma-distributed around the mean. Poisson rather than
binomial, because platforms report fractional conversions, and more than one a click.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

# From words that have nothing in common to words that are all alike.
STRENGTHS = np.geomspace(0.25, 200, 40)


@dataclass(frozen=True)
class Estimate:
    shape: float
    trials: float

    @property
    def rate(self) -> float:
        return self.shape / self.trials

    def chance_below(self, rate: float) -> float:
        """By Wilson and Hilferty: the cube root of a gamma variable is nearly normal."""
        spread = 1 / (9 * self.shape)
        return NormalDist(1 - spread, math.sqrt(spread)).cdf(math.cbrt(rate / self.rate))


@dataclass(frozen=True)
class Prior:
    mean: float
    # How many successes the mean counts for.
    strength: float

    @property
    def trials(self) -> float:
        return self.strength / self.mean

    def given(self, successes: float, trials: float) -> Estimate:
        return Estimate(self.strength + successes, self.trials + trials)


def fitted(samples: Sequence[tuple[float, float]], mean: float) -> Prior:
    """From each word's successes and trials. Strengths are averaged by likelihood, as a few words cannot settle one."""
    seen = np.array([sample for sample in samples if sample[1] > 0]).reshape(-1, 2)
    successes, expected = seen[:, 0], seen[:, 1] * mean
    counts = Counter(successes.tolist())
    likelihoods = np.array(
        [
            sum(times * (math.lgamma(strength + count) - math.lgamma(strength)) for count, times in counts.items())
            + np.sum(strength * np.log(strength) - (strength + successes) * np.log(strength + expected))
            for strength in STRENGTHS
        ]
    )
    weights = np.exp(likelihoods - likelihoods.max())
    return Prior(mean, float(np.exp(np.average(np.log(STRENGTHS), weights=weights))))
