from random import Random

import pytest

from apps.ads.vocabulary import SUMS, Metric, sums_behind
from apps.advisor.diagnosis.split import Funnel, total
from apps.advisor.history import value_of


def amount(random):
    """Zeros come often, in any column: plans start and stop, and sales arrive after the clicks."""
    return random.choice([0, random.randint(1, 20), random.randint(1, 10**4), random.randint(1, 10**7)]) / 100


def sums(spend, clicks, orders, revenue):
    return {Metric.SPEND: spend, Metric.CLICKS: clicks, Metric.ORDERS: orders, Metric.REVENUE: revenue}


def split(metric, before, after):
    funnel = Funnel.of(metric, before[0])
    parts = funnel.split(before, after)
    return [{step.factor: part for step, part in zip(funnel.steps, row, strict=True)} for row in parts]


@pytest.mark.parametrize("metric", Metric)
def test_contributions_always_sum_to_the_change(metric):
    random, tried = Random(metric.value), 0
    while tried < 300:
        columns = [column for column in SUMS if column in sums_behind(metric) or random.random() < 0.8]
        plans = range(random.randint(1, 6))
        before, after = ([{column: amount(random) for column in columns} for _plan in plans] for _side in range(2))
        old, new = value_of(metric, total(before)), value_of(metric, total(after))
        if old is not None and new is not None:
            tried += 1
            parts = [part for row in split(metric, before, after) for part in row.values()]
            assert sum(parts) == pytest.approx(new - old, abs=1e-9 * max(1, old, new, *map(abs, parts)))


def test_one_factor_of_one_plan_takes_the_whole_change():
    steady = sums(100, 100, 10, 500)
    rows = split(Metric.ROI, [steady, steady], [sums(100, 100, 5, 250), steady])
    assert rows[0] == pytest.approx({"mix": 0, "cpc": 0, "cvr": -1.25, "aov": 0})
    assert not any(rows[1].values())


def test_mix_is_the_change_in_share_times_the_distance_from_the_account():
    good = sums(100, 100, 10, 500)
    rows = split(Metric.ROI, [sums(100, 100, 2, 100), good], [sums(300, 300, 6, 300), good])
    # The share goes from a half to three quarters, and the account's ROI from 3 to 2.
    assert rows[0] == pytest.approx({"mix": 0.25 * (1 - 2.5), "cpc": 0, "cvr": 0, "aov": 0})


def test_late_sales_on_a_cent_of_spend_make_no_huge_parts():
    steady = sums(1000, 1000, 30, 3000)
    rows = split(Metric.ROI, [steady, steady], [sums(0.01, 1, 3, 300), steady])
    assert max(abs(part) for row in rows for part in row.values()) < 1
