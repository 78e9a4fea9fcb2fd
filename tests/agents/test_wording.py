"""What an answer says and shows."""

import pytest
from django.utils import translation
from django_scopes import scope

from apps.agents.suggestions import suggested_questions


@pytest.mark.parametrize(
    ("question", "sentences"),
    [
        ("spend yesterday", "2026-03-15: spend ¥40.00."),
        ("昨天花费", "2026-03-15：花费 ¥40.00。"),
        ("top 2 campaigns by spend", "Tents has the highest spend: ¥140.00. Together these 2 have ¥245.00, or 87.50%"),
        ("top keyword by spend", "That is 44.44% of the ¥189.00 of all 3."),
        ("did spend rise last week", "No. 2026-03-09 ~ 2026-03-15, against 2026-03-02 ~ 2026-03-08: Spend fell"),
        ("上周点击涨了吗", "是的。"),
        ("did spend fall", "Spend fell from ¥315.00 to ¥280.00 (-¥35.00, -11.11%)."),
        ("is cpc better than the week before", "Yes."),
        ("did spend and clicks rise", "Partly."),
        ("ctr week over week", "(+0.57 points, +36.36%)"),
        ("did we spend more than 300 last week", "No."),
        ("how many campaigns had no orders", "Matching Orders = 0: 1 of 3."),
        ("campaigns with roi above 9", "None of the 3 meets ROI > 9."),
        ("which campaign's orders rose most", "None rose"),
        ("spend this month", "The data cover only 14 days"),
        ("spend since March 9", "The data end on 2026-03-15, before the end of 2026-03-09 ~ 2026-03-16."),
        ("spend last week vs March 3", "The periods differ in length: 7 days of data against 1."),
    ],
)
def test_the_summary_is_computed_from_the_rows(ask, question, sentences):
    assert sentences in ask(question).text


def test_a_period_without_data_offers_the_last_week_that_has_some(ask):
    answer = ask("top 2 campaigns by spend", today="2026-09-01")
    assert answer.rows == []
    assert "end on 2026-03-15" in answer.text
    (button,) = answer.blocks("buttons")[0]["items"]
    assert ask(button["ask"], about=button["about"], today="2026-09-01").rows[0] == {"campaign": "Tents", "spend": 140}


@pytest.mark.parametrize(
    ("questions", "kind", "axes"),
    [
        (["daily spend"], "line", ["left"]),
        (["daily spend and roi"], "line", ["left", "right"]),
        (["daily spend by campaign"], "line", ["left"] * 3),
        (["各计划花费", "画个图"], "bar", ["left"]),
        (["spend by scene as a pie"], "pie", ["left"]),
        (["roi by scene as a pie"], "bar", ["left"]),
        (["每天的花费和成交金额，双轴"], "line", ["left", "right"]),
    ],
)
def test_charts(ask, questions, kind, axes):
    (chart,) = ask(*questions).blocks("chart")
    assert (chart["kind"], [series["axis"] for series in chart["series"]]) == (kind, axes)


def test_a_ranking_has_no_chart_unless_asked(ask):
    assert ask("top 2 campaigns").blocks("chart") == []


@pytest.mark.parametrize(
    "question",
    [
        "spend in the last 3 days",
        "top 2 keywords of Tents by roi in the last 3 days",
        "近3天花费涨得最多的计划",
        "近3天ROI高于1的计划，不算Chairs",
        "近3天每天的点击",
    ],
)
def test_whatever_can_be_clicked_is_understood(ask, question):
    offers = ask(question).clickable
    assert len(offers) > 10
    for offer in offers:
        answer = ask(offer["ask"], about=offer["about"])
        assert answer["tasks"][1]["additionalOutput"]["status"] == "success", (offer, answer.text)


def test_a_chip_changes_its_own_answer_and_not_the_latest(ask):
    chips = ask("top 2 campaigns by spend").blocks("chips")[0]["items"]
    assert [chip["label"] for chip in chips] == ["Period", "Metrics", "Rows", "Ranking"]
    ask("orders yesterday")
    clicks = next(option for option in chips[1]["options"] if option["label"] == "Clicks")
    assert ask(clicks["ask"], about=clicks["about"]).rows[0] == {"campaign": "Tents", "clicks": 280}


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_suggested_questions_have_answers_even_from_an_old_report(ask, account, language):
    with scope(organisation=account.organisation), translation.override(language):
        questions = suggested_questions(account)
    assert len(questions) == 6
    answers = [ask(question.ask, today=None) for question in questions]
    assert all(answer.rows for answer in answers[:-1])
    assert answers[-1]["output"]["daily_spend"] > 0


def test_a_bare_name_keeps_the_language(ask):
    assert "花费" in ask("Tents的花费", "Chairs").text
    assert "spend" in ask("spend of Tents", "Chairs").text
