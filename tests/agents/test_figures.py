"""Questions through /ask, against figures small enough to check by eye."""

import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from tests.ads.helpers import load_report


def test_those_are_exactly_the_rows_of_the_last_result(ask):
    assert ask("查询过去7天花费最多的两个计划").rows == [
        {"campaign": "Tents", "spend": 140},
        {"campaign": "Chairs", "spend": 105},
    ]
    answer = ask("它们的ROI是多少")
    assert answer.rows == [{"campaign": "Tents", "roi": 5}, {"campaign": "Chairs", "roi": 3}]
    (call,) = answer["tasks"][1]["output"]["steps"]
    assert call["arguments"]["query"]["filters"][0]["keys"] == {"$from": "result_1.keys"}
    assert ask("第二个上上周花了多少").rows == [{"campaign": "Chairs", "spend": 210}]


def test_a_new_period_ranks_again(ask):
    assert ask("which campaign spent most", "and the week before?").rows == [{"campaign": "Chairs", "spend": 210}]


def test_cuts_are_never_added_together(ask):
    assert ask("spend").rows == [{"spend": 280}]
    assert ask("total spend of all keywords").rows == [{"spend": 189}]


def test_a_ratio_is_one_of_sums(ask):
    assert ask("roi").rows == [{"roi": 3.625}]


def test_a_ratio_with_nothing_to_divide_by_is_null_and_unranked(ask):
    assert {"campaign": "Lamps", "cpa": None} in ask("cpa by campaign").rows
    assert [row["campaign"] for row in ask("3 campaigns with the highest cpa").rows] == ["Chairs", "Tents"]
    assert [row["campaign"] for row in ask("campaigns with cpa below 100").rows] == ["Chairs", "Tents"]


def test_a_comparison_adds_three_columns(ask):
    assert ask("which campaign's spend fell most").rows == [
        {"campaign": "Chairs", "spend": 105, "spend_previous": 210, "spend_change": -105, "spend_change_rate": -0.5}
    ]


def test_bounds(ask):
    assert len(ask("花费105以上的计划").rows) == 2
    assert len(ask("花费超过105的计划").rows) == 1


def test_a_share_is_of_what_holds_it(ask):
    assert ask("Tents的花费占比").rows == [{"campaign": "Tents", "spend": 140, "spend_share": 0.5}]
    assert [row["spend_share"] for row in ask("Search里各计划的花费占比").rows] == pytest.approx([4 / 7, 3 / 7])


def test_a_daily_average_divides_by_the_days_behind_its_row(ask):
    assert ask("近30天日均花费").rows == [{"spend": 595, "spend_per_day": 42.5}]
    assert [row["spend_per_day"] for row in ask("3月5日到3月10日每周的日均花费").rows] == [45, 40]
    assert ask("上周日均花费，不算3月11日").rows == [{"spend": 240, "spend_per_day": 40}]


def test_a_later_step_refers_to_an_earlier_output(ask):
    answer = ask("the best keywords of my most expensive plan")
    assert [row["keyword"] for row in answer.rows] == ["dome", "tarp"]
    _first, second = answer["tasks"][1]["output"]["steps"]
    assert second["arguments"]["query"]["filters"][0]["keys"] == {"$from": "result_1.keys"}
    assert "parts" not in answer["output"]


def test_each_part_of_a_request_is_answered(ask):
    output = ask("yesterday's spend, and last week's top keyword")["output"]
    assert output["parts"] == [
        {"period": ["2026-03-15", "2026-03-15"], "rows": [{"spend": 40}]},
        {"period": ["2026-03-09", "2026-03-15"], "rows": [{"keyword": "dome", "spend": 84}]},
    ]


def test_a_ranking_within_each_campaign(ask):
    assert {row["campaign"]: row["keyword"] for row in ask("每个计划花费最高的词").rows} == {
        "Tents": "dome",
        "Chairs": "stool",
    }


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("add to carts", "no Add-to-carts column"),
        ("spend by region", "split by Region"),
        ("spend year over year", "nothing to compare with"),
        ("spend of winter coats", "winter coats"),
        ("what is their ROI", "no earlier result"),
    ],
)
def test_what_the_reports_cannot_answer_is_declined_with_its_cause(ask, question, cause):
    answer = ask(question)
    assert (answer["status"], answer["outputType"]) == ("unsupported", "clarification")
    assert cause in answer.text


def test_a_report_without_days_answers_only_its_whole_span(ask, advertiser):
    with scope(organisation=advertiser.organisation):
        other = create_account(advertiser, "Other")
    load_report(
        other, 'Campaign report\n"March 1, 2026 - March 10, 2026"\nCampaign,Currency code,Cost,Clicks\nA,USD,9,3'
    )
    assert ask("spend this month", account_id=str(other.id)).rows == [{"spend": 9}]
    declined = ask("spend on March 5", account_id=str(other.id))
    assert "no daily dates" in declined.text
    assert ask(*declined["output"]["options"], account_id=str(other.id)).rows == [{"spend": 9}]


def test_another_accounts_rows_are_not_those(ask, advertiser):
    with scope(organisation=advertiser.organisation):
        other = create_account(advertiser, "Other")
    load_report(other, "日期,计划名字,花费,点击量\n2026-03-15,Tents,1,1")
    ask("top 2 campaigns")
    assert ask("their clicks", account_id=str(other.id))["status"] == "unsupported"


def test_a_new_upload_is_seen_at_once(ask, account):
    assert ask("Stoves的花费")["status"] == "unsupported"
    load_report(
        account, "日期,场景名字,计划名字,展现量,点击量,花费,总成交金额,总成交笔数\n2026-03-15,Search,Stoves,9,1,7,0,0"
    )
    assert ask("Stoves昨天的花费").rows == [{"campaign": "Stoves", "spend": 7}]


def test_a_reply_to_a_question_back_mends_the_question(ask):
    assert ask("top 2 campaigns", "clicks of tentz last week")["status"] == "unsupported"
    assert ask("and the week before?")["status"] == "unsupported"
    assert ask("clicks of tentz last week", "Tents").rows == [{"campaign": "Tents", "clicks": 280}]
