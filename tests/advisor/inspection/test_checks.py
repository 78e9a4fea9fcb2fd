import re
from datetime import timedelta

import pytest
from django.utils import translation

from apps.ads.calendar.actions import add_sale
from apps.ads.goals.actions import set_plan_goals, set_target_roi
from apps.advisor.inspection import words
from apps.advisor.inspection.looking import look_at
from benchmarks.inspection import caught, false_alarms
from tests.ads.helpers import load_report
from tests.advisor.inspection.shop import PLANS, load


def seen(account):
    return [(sign.name, sign.kind, sign.metric) for sign in look_at(account, account.today()).signs]


def lacks(account):
    return {gap.lack: gap.names for gap in look_at(account, account.today()).gaps}


@pytest.mark.parametrize(
    ("factors", "kind", "metric"),
    [
        ({"cpc": 2}, "dear_clicks", "cpc"),
        ({"ctr": 0.5}, "fading_ctr", "ctr"),
        ({"impressions": 3}, "spike", "impressions"),
        ({"impressions": 0}, "stopped", "impressions"),
        ({"cvr": 0}, "no_orders", "spend"),
        ({"aov": 0.5}, "drop", "aov"),
        ({"cpc": 0.5}, "drop", "cpc"),
    ],
)
def test_a_fault_is_one_finding_dated_at_its_first_day(account, factors, kind, metric):
    end = load(account, ("Chairs", range(3), factors))
    (sign,) = look_at(account, account.today()).signs
    assert (sign.name, sign.kind, sign.metric) == ("Chairs", kind, metric)
    assert (sign.since, sign.until) == (end - timedelta(2), end)


def test_what_follows_from_a_fault_is_told_with_it(account, advertiser):
    load(account, ("Chairs", range(7), {"cpc": 2}))
    set_target_roi(advertiser, account, 3)
    set_plan_goals(advertiser, account, {account.entities.get(name="Chairs").id: {"budget": 2000}})
    (sign,) = look_at(account, account.today()).signs
    assert (sign.kind, sign.stake) == ("dear_clicks", pytest.approx(1000, rel=0.05))
    assert {"low_roi", "budget"} <= {side.kind for side in sign.also}


def test_a_target_and_a_budget_are_checked_once_they_are_set(account, advertiser):
    load(account, ("Rugs", range(30), {"aov": 0.5}))
    assert (seen(account), lacks(account)["target"], sorted(lacks(account)["budgets"])) == ([], [], sorted(PLANS))
    set_target_roi(advertiser, account, 3)
    set_plan_goals(advertiser, account, {account.entities.get(name="Desks").id: {"budget": 1000}})
    assert seen(account) == [("Rugs", "low_roi", "roi"), ("Desks", "budget", "spend")]


def test_a_fault_of_every_plan_is_the_accounts(account):
    load(account, *((plan, [0], {"impressions": 0}) for plan in PLANS))
    (sign,) = look_at(account, account.today()).signs
    assert (sign.kind, sign.entity, sign.count) == ("stopped", None, 4)
    assert words.title(sign) == f"{sign.names[0]} and 3 more: Delivery stopped"
    assert not re.search(r"\d\.\d\d a day", words.evidence(sign, "CNY"))


@pytest.mark.parametrize(
    ("name", "days", "is_found"),
    [
        ("PMax_EOFY Sale_0306", 2, True),
        ("PMax_EOFY Sale_0306", 6, False),
        ("年货节大促", 6, False),
        ("Sales | ASC", 6, True),
    ],
)
def test_a_promotion_that_has_been_silent_for_days_has_ended(account, name, days, is_found):
    load(account, (name, range(days), {"impressions": 0}), plans=(*PLANS, name))
    assert seen(account) == [(name, "stopped", "impressions")] * is_found


def test_a_campaign_that_buys_views_is_not_told_to_check_its_stock(account):
    load(account, ("Video_View", range(3), {"cvr": 0}), plans=(*PLANS, "Video_View"))
    (sign,) = look_at(account, account.today()).signs
    assert "meant to bring views" in words.action(sign)


def test_a_findings_question_is_wholly_in_the_readers_language(account):
    load(account, ("Chairs", range(3), {"cpc": 2}))
    (sign,) = look_at(account, account.today()).signs
    with translation.override("zh-hans"):
        assert words.question(sign).startswith("为什么计划「Chairs」")


def test_old_reports_are_stale_and_their_findings_dated_at_their_end(account):
    end = load(account, ("Lamps", range(3), {"cpc": 2}), ago=200)
    signs = look_at(account, account.today()).signs
    assert [(sign.kind, sign.until) for sign in signs] == [("stale", end), ("dear_clicks", end)]


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param([("Lamps", range(2, 6), {"cpc": 3})], id="a fault that is over"),
        pytest.param([("Lamps", [0], {"cvr": 0.75})], id="late orders"),
        pytest.param([("Lamps", [0, 1, 7, 8, 14, 15, 21, 22], {"impressions": 0})], id="a weekly rest"),
        pytest.param([("Lamps", range(3, 30), {"impressions": 0}), ("Lamps", range(3), {"cvr": 0})], id="a new plan"),
    ],
)
def test_this_is_no_fault(account, changes):
    load(account, *changes)
    assert seen(account) == []


def test_today_is_not_judged_before_it_is_over(account):
    load(account, ("Lamps", [0], {"impressions": 0.2}), ago=0)
    assert seen(account) == []


def test_a_sale_explains_a_rise_but_not_a_fall(account, advertiser):
    end = load(account, ("Lamps", range(3), {"impressions": 3, "cpc": 2}), ("Rugs", range(3), {"ctr": 0.4}))
    add_sale(advertiser, account, "Anniversary", end - timedelta(2), end)
    assert (seen(account), lacks(account)["sale"]) == ([("Rugs", "fading_ctr", "ctr")], ["Anniversary"])


def test_each_missing_input_is_named(account):
    assert lacks(account) == {"reports": []}
    load(account, days=4, columns=("Clicks", "Spend"))
    assert seen(account) == []
    assert (lacks(account)["column"], lacks(account)["history"]) == (["impressions", "orders", "revenue"], [])


def test_a_report_without_daily_dates_is_only_checked_for_its_age(account):
    load_report(account, "Reporting starts,Reporting ends,Campaign name,Spend\n2020-05-01,2020-05-31,A,10\n")
    assert (seen(account), lacks(account)) == ([("", "stale", "spend")], {"days": []})


def test_few_healthy_days_raise_an_alarm_and_most_faults_are_caught():
    assert false_alarms("medium", range(5000, 5100)) <= 0.05
    shares = caught("medium", 3, range(5000, 5050))
    assert sum(shares.values()) / len(shares) >= 0.9
