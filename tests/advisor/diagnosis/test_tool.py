from datetime import date, timedelta

import pytest
from django.utils import translation
from django_scopes import scope

from apps.ads.actions import create_account
from apps.ads.calendar.actions import add_sale
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Unanswerable
from apps.ads.query.spec import Filter
from apps.ads.tools import context_for
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor.diagnosis import comparison
from apps.advisor.diagnosis.card import blocks_for
from apps.advisor.diagnosis.tools import diagnose
from apps.advisor.history import history_of
from apps.advisor.remedies import action_for
from apps.cards.blocks import Card
from apps.cards.charts import figure
from apps.cards.drawing import draw_card
from apps.phrases.period import Period
from apps.phrases.spelling import squeeze
from tests.ads.helpers import load_report

DAYS = [date(2026, 3, 2) + timedelta(number) for number in range(28)]
TODAY = date(2026, 3, 30)
FIGURES = "展现量,点击量,花费,总成交笔数,总成交金额"


def march(first, last):
    return Period(start=date(2026, 3, first), end=date(2026, 3, last))


def line(day, names, clicks, orders):
    return f"{day},{names},{clicks * 20},{clicks},{clicks},{orders},{orders * 100}"


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        yield create_account(advertiser, "Shop")


@pytest.fixture
def shop(account):
    """In the last week, the keyword "dome" of the plan "<b>Tents" all but stops converting."""
    plans, keywords = [f"日期,计划名字,{FIGURES}"], [f"日期,计划名字,词名字/词包名字,{FIGURES}"]
    for day in DAYS:
        dome = 2 if day >= DAYS[21] else 30
        plans += [line(day, "<b>Tents", 1000, dome + 20), line(day, "Chairs", 500, 20), line(day, "Lamps", 100, 2)]
        keywords += [line(day, "<b>Tents,dome", 500, dome), line(day, "<b>Tents,tarp", 500, 20)]
    load_report(account, "\n".join(plans))
    load_report(account, "\n".join(keywords))
    return account


@pytest.fixture
def run(advertiser, account):
    def diagnosed(metric, today=TODAY, **arguments):
        diagnosis = diagnose(context_for(advertiser, account, today), Metric(metric), **arguments)
        return diagnosis, Card(blocks=blocks_for(diagnosis, advertiser, account))

    return diagnosed


def only(account, name):
    (entity,) = catalog_of(account).names.whole[name]
    return (Filter(dimensions=(entity.dimension,), keys=({entity.dimension: entity.id},)),)


def test_a_finding_has_its_keyword_day_action_effect_and_link(shop, run):
    diagnosis, card = run("roi", direction="up")
    (cause,) = diagnosis.causes
    assert (cause.campaign, cause.factor, cause.began) == ("<b>Tents", "cvr", DAYS[21])
    assert [detail.name for detail in cause.details] == ["dome"]
    assert (cause.restored, cause.revenue_at_stake) == pytest.approx((4.5, 2800))
    for phrase in ("In fact it did not rise", "What to do", "¥2,800.00 more revenue", "do not show stock"):
        assert phrase in card.text
    assert [block.items[0].url for block in card.blocks if block.type == "links"] == ["/help/en/cvr/"]
    (trace,) = figure(next(block for block in card.blocks if block.type == "chart"))["data"]
    assert (trace["measure"], trace["x"]) == (["absolute", "relative", "absolute"], pytest.approx([4.5, -1.75, 2.75]))
    assert "<b>Tents" not in draw_card(card)


def test_every_metric_adds_up_in_chinese_too(shop, run):
    for metric in set(Metric) - {Metric.CARTS, Metric.FAVORITES}:
        with translation.override("zh-hans"):
            diagnosis, card = run(metric)
        assert sum(row.contribution for row in diagnosis.rows) == pytest.approx(diagnosis.change)
        assert "the " not in card.text


def test_one_plan_or_keyword_is_diagnosed_alone(shop, run):
    diagnosis, card = run("roi", filters=only(shop, "chairs"))
    assert not diagnosis.significant
    assert "Change nothing" in card.text
    diagnosis, _card = run("orders", filters=only(shop, "dome"))
    assert (diagnosis.before, diagnosis.after, diagnosis.rows[0].factor) == (210, 14, "cvr")


def test_today_is_left_out_and_unequal_periods_are_compared_by_the_day(shop, run):
    diagnosis, card = run("clicks", today=DAYS[-1], period=march(26, 29), against=march(1, 14))
    assert (diagnosis.days, diagnosis.before, diagnosis.after, diagnosis.significant) == ((13, 3), 1600, 1600, False)
    for phrase in ("it is left out", "only 13 days", "daily averages"):
        assert phrase in card.text


def test_what_the_reports_lack_is_said(shop, run):
    with pytest.raises(Unanswerable, match="The data run from 2026-03-02"):
        run("roi", period=march(2, 8))
    with pytest.raises(Unanswerable, match="no Add-to-carts column"):
        run("carts")


def test_a_ratio_with_nothing_to_divide_by_is_not_compared(account, run):
    lines = [line(day, "Tents", 100, 0 if day >= DAYS[21] else 5) for day in DAYS]
    load_report(account, "\n".join([f"日期,计划名字,{FIGURES}", *lines]))
    diagnosis, card = run("cpa")
    assert (diagnosis.change, diagnosis.rows) == (None, [])
    assert "the reports show no orders" in card.text


def test_reports_without_days_are_compared_as_totals(account, run):
    for span, clicks in (("20260316至20260322", 9000), ("20260323至20260329", 2000)):
        load_report(account, f"日期,计划名字,点击量,花费\n{span},Tents,{clicks},900\n{span},Chairs,500,50")
    diagnosis, card = run("clicks")
    assert (diagnosis.change, diagnosis.significant, diagnosis.trend) == (pytest.approx(-7000), True, None)
    assert "Only totals" in card.text


def test_entities_past_the_limit_are_taken_together(shop, monkeypatch):
    history = history_of(catalog_of(shop), march(1, 3), most=1)
    assert history.names == ("<b>Tents", "All others")
    assert history.columns[Metric.CLICKS].tolist() == [[0, 1000, 1000], [0, 600, 600]]
    assert history.covered.tolist() == [False, True, True]
    monkeypatch.setattr(comparison, "MOST_PLANS", 1)
    totals = comparison.totals_of(catalog_of(shop), Metric.CLICKS, march(3, 3), march(2, 2), Dimension.CAMPAIGN, ())
    assert totals.columns[Metric.CLICKS].tolist() == [[1000, 1000], [600, 600]]


@pytest.mark.parametrize(("days", "is_named"), [((24, 25), True), ((17, 18), True), ((10, 11), False)])
def test_a_sale_in_either_period_is_a_warning(shop, run, advertiser, days, is_named):
    sale = march(*days)
    add_sale(advertiser, shop, "Birthday", sale.start, sale.end)
    warnings = [each.text for each in run("roi")[1].blocks if getattr(each, "tone", "") == "warning"]
    assert any("The sale Birthday" in text for text in warnings) == is_named


def test_a_campaigns_own_rate_is_not_said_to_explain_itself(shop, run):
    text = run("cvr", filters=only(shop, squeeze("<b>tents")))[1].text
    assert "Expected effect: conversion rate back at about 5.00%" in text
    assert "overall" not in text


def test_spend_that_sold_nothing_in_either_period_still_ends_in_an_action(account, run):
    lines = [line(day, "Tents", 100, 0 if day >= DAYS[7] else 5) for day in DAYS]
    load_report(account, "\n".join([f"日期,计划名字,{FIGURES}", *lines]))
    assert action_for("no_orders") in run("roi")[1].text
