import numpy as np
import pytest

from apps.advisor.keywords.shrinkage import Estimate, fitted
from apps.advisor.keywords.valuing import MAX_STEP, capped


def simulated(seed, rates):
    random = np.random.default_rng(seed)
    truth = rates(random)
    clicks = np.ceil(random.lognormal(3, 1.4, len(truth))).astype(int)
    orders = random.binomial(clicks, truth)
    return truth, orders, clicks, fitted(list(zip(orders, clicks, strict=True)), orders.sum() / clicks.sum())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "rates",
    [lambda random: random.beta(3, 97, 1000), lambda random: random.choice([0.005, 0.02, 0.08], 1000)],
    ids=["smooth", "three kinds of word"],
)
def test_shrinkage_beats_raw_rates_and_the_mean(seed, rates):
    truth, orders, clicks, prior = simulated(seed, rates)
    shrunk = np.array([prior.given(*each).rate for each in zip(orders, clicks, strict=True)])
    error, raw, mean = (np.mean((each - truth) ** 2) for each in (shrunk, orders / clicks, prior.mean))
    print(f"error against raw {error / raw:.2f}, against the mean {error / mean:.2f}")
    assert error < 0.3 * raw
    assert error < 0.9 * mean


@pytest.mark.parametrize("strength", [1, 5])
def test_the_strength_is_found_from_the_data(strength):
    prior = simulated(0, lambda random: random.gamma(strength, 0.03 / strength, 4000))[-1]
    assert prior.strength == pytest.approx(strength, rel=0.3)


@pytest.mark.parametrize("shape", [1, 4, 50])
def test_chances_agree_with_sampling(shape):
    drawn = np.random.default_rng(0).gamma(shape, 1 / 100, 50_000)
    assert Estimate(shape, 100).chance_below(shape / 120) == pytest.approx(np.mean(drawn < shape / 120), abs=0.015)


@pytest.mark.parametrize("cpc", [0.02, 0.055, 0.73, 1.695, 25.14])
def test_rounding_never_passes_the_cap(cpc):
    assert all(abs(capped(price, cpc) / cpc - 1) <= MAX_STEP + 1e-9 for price in (0, cpc, 1000))
