from datetime import date, timedelta

import pytest

from apps.ads import demo, simulation
from apps.ads.calendar.reading import sales_in
from apps.ads.goals.reading import goals_of
from apps.ads.vocabulary import SUMS
from apps.phrases.period import Period


def sums(today, first, last, cut=0):
    """By name, over the days from `first` to `last` days ago."""
    found = {}
    for row in simulation.reports(today - timedelta(first), today - timedelta(last), today)[cut].rows:
        for name in (row.entities[-1].name, "all"):
            totals = found.setdefault(name, dict.fromkeys(SUMS, 0.0))
            for metric, value in zip(SUMS, row.values, strict=True):
                totals[metric] += float(value)
    return found


@pytest.mark.parametrize("today", [date(2026, 1, 1) + timedelta(31 * step) for step in range(12)], ids=str)
def test_the_last_week_has_its_faults_whatever_the_day(today):
    before, week, yesterday = sums(today, 14, 8), sums(today, 7, 1), sums(today, 1, 1)

    def moved(name, top, bottom, recent=week):
        return recent[name][top] / recent[name][bottom] / (before[name][top] / before[name][bottom])

    assert moved("all", "revenue", "spend") < 0.85
    assert moved("衬衫主推", "spend", "clicks") > 1.7
    assert moved("白领拉新", "clicks", "impressions", yesterday) < 0.5
    assert week["外套全站放量"]["revenue"] < 2 * week["外套全站放量"]["spend"]
    assert week["上新试投"]["orders"] == 0 < before["上新试投"]["orders"]
    assert yesterday["会员召回"]["impressions"] == 0
    assert yesterday["基础款清仓"]["spend"] > 2 * before["基础款清仓"]["spend"] / 7
    assert 0.9 * 340 < yesterday["品牌词守护"]["spend"] <= 340
    terms = sums(today, 30, 1, cut=3)
    assert terms["男士长袖衬衫"]["orders"] == 0 < terms["男士长袖衬衫"]["spend"]
    assert terms["桑蚕丝衬衫女高级感"]["revenue"] > 6 * terms["桑蚕丝衬衫女高级感"]["spend"]


def test_the_demo_has_goals_and_no_sale_to_explain_its_faults(scoped, now_is, monkeypatch):
    monkeypatch.setattr(demo, "DAYS", 2)
    now_is(2026, 11, 8, 4)
    account = demo.create_demo_account(scoped, [])
    goals = goals_of(account)
    assert (goals.target_roi, len(goals.budgets), len(goals.bids)) == (3, 8, 8)
    assert not sales_in(account, Period.around(date(2026, 11, 8), "month"))
