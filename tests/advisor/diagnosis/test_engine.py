from datetime import date

import numpy as np
import pytest

from apps.advisor.diagnosis import words
from benchmarks.diagnosis import CAUSES, SHOPS, calm, diagnosed, simulate

SHOP = SHOPS[1]


@pytest.mark.parametrize(("metric", "factor"), CAUSES)
def test_a_planted_cause_comes_first(metric, factor):
    columns, plan = simulate(SHOP, 1, factor, 0.3)
    diagnosis = diagnosed(columns, metric)
    assert diagnosis.significant
    assert (diagnosis.rows[0].campaign_id, diagnosis.rows[0].factor) == (plan, factor)
    assert sum(row.contribution for row in diagnosis.rows) == pytest.approx(diagnosis.change)
    assert diagnosis.causes[0].restored > diagnosis.after


def test_noise_is_called_noise():
    assert calm(SHOPS[2], 7, 3) >= 0.85


def test_it_names_the_day_within_the_period():
    diagnosis = diagnosed(simulate(SHOP, 2, "ctr", 0.3, days=5)[0], "clicks")
    assert diagnosis.causes[0].began == date(2026, 5, 8)


def test_a_monday_is_not_a_fall_from_sunday():
    clicks = np.array([[1000.0, 1000, 1000, 1000, 1000, 2000, 2000] * 6 + [1000]])
    assert not diagnosed({"clicks": clicks}, "clicks", 1, 1).significant
    clicks[0, -1] = 400
    assert diagnosed({"clicks": clicks}, "clicks", 1, 1).significant


def test_a_factor_that_fell_everywhere_is_one_cause():
    columns, _plan = simulate(SHOP, 3)
    for name in ("orders", "revenue"):
        columns[name][:, -7:] *= 0.5
    diagnosis = diagnosed(columns, "roi")
    (cause,) = diagnosis.causes
    assert (cause.shared, cause.factor, words.remedy_of(diagnosis, cause)) == (True, "cvr", "tracking")


def test_a_poor_plan_that_stopped_is_left_off():
    columns, plan = simulate(SHOP, 4)
    for values in columns.values():
        values[plan, -7:] = 0
    columns["revenue"][plan] /= 20
    diagnosis = diagnosed(columns, "roi")
    cause = diagnosis.causes[0]
    assert (cause.campaign_id, cause.state, cause.began) == (plan, "stopped", date(2026, 5, 6))
    assert words.remedy_of(diagnosis, cause) == "withdrawn"


def test_a_new_plan_is_left_to_learn():
    columns, plan = simulate(SHOP, 5)
    for values in columns.values():
        values[plan, :-3] = 0
        values[plan] *= 5
    diagnosis = diagnosed(columns, "spend")
    cause = diagnosis.causes[0]
    assert (cause.state, cause.began, words.remedy_of(diagnosis, cause)) == ("started", date(2026, 5, 10), "started")


def test_orders_missing_only_in_the_last_days_may_yet_arrive():
    columns, _plan = simulate(SHOP, 6, "cvr", 0.01, days=3)
    cause = next(cause for cause in diagnosed(columns, "orders").causes if cause.factor == "cvr")
    assert cause.unsettled


def test_a_new_plan_does_not_hide_a_rate_that_fell_in_all_the_others():
    columns, plan = simulate(SHOP, 3)
    for name in ("orders", "revenue"):
        columns[name][:, -7:] *= 0.5
    for values in columns.values():
        values[plan, :-7] = 0
    columns["orders"][plan] *= 30
    cause = diagnosed(columns, "roi").causes[0]
    assert (cause.shared, cause.factor) == (True, "cvr")
    assert cause.after / cause.before == pytest.approx(0.5, abs=0.1)


def test_a_fall_from_an_unusually_good_week_is_said_to_be_one():
    clicks = np.array([[1000.0] * 28 + [2000] * 7 + [1000] * 7])
    assert "the usual level was 7,000" in words.verdict(diagnosed({"clicks": clicks}, "clicks"))
