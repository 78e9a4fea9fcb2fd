from datetime import date

import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from apps.ads.query import sql
from apps.ads.query.catalog import catalog_of
from apps.advisor.keywords import history
from apps.advisor.keywords.best import best_keywords
from apps.advisor.keywords.matching import Texts
from tests.ads.helpers import load_report
from tests.agents.conftest import Answer

COLUMNS = ["Impr.", "Clicks", "Cost", "Conversions", "Conv. value"]
KEYWORDS = [
    ("Tents", "[dome tent]", 9000, 900, 900, 60, 6000),
    ("Tents", "cheap tent", 40000, 900, 900, 5, 500),
    ("Tents", "lucky tent", 30, 2, 2, 1, 100),
    ("Tents", "tent", 9000, 300, 300, 0, 0),
    ("Chairs", "camp chair", 9000, 600, 600, 18, 1800),
    ("Chairs", "throne", 9000, 400, 400, 0, 0),
]
TERMS = [
    ("Tents", "Dome Tent", 5000, 500, 500, 30, 3000),
    ("Tents", "family dome tent", 900, 200, 200, 15, 1500),
    ("Tents", "used tents", 900, 10, 10, 1, 100),
    ("Tents", "used tent", 9000, 300, 300, 0, 0),
    ("Tents", "tent repair", 900, 70, 70, 0, 0),
    ("Chairs", "chair repair", 900, 70, 70, 0, 0),
    ("Chairs", "wedding throne", 9000, 300, 300, 0, 0),
    ("Chairs", "blue stool", 90, 12, 12, 0, 0),
]


def report(dimension, rows, without=(), day="2026-03-10"):
    header = ["Day", "Campaign", dimension, *COLUMNS]
    kept = [place for place, name in enumerate(header) if name not in without]
    return "\n".join(",".join(str(row[place]) for place in kept) for row in [header, *((day, *row) for row in rows)])


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        return create_account(advertiser, "Shop")


@pytest.fixture
def stocked(account):
    load_report(account, report("Keyword", KEYWORDS))
    load_report(account, report("Search term", TERMS))
    return account


def words(answer, kind):
    return {row["word"]: row for row in answer.rows if row["kind"] == kind}


def test_history_gives_all_four_lists(ask, stocked):
    answer = ask("suggest keywords")
    assert set(words(answer, "add")) == {"family dome tent", "used tents"}
    assert {word: row["bid"] for word, row in words(answer, "raise").items()} == {"[dome tent]": 1.3}
    # "tent" and "used tent" sold nothing either, but would block words that did.
    assert set(words(answer, "exclude")) == {"throne", "wedding throne", "repair"}
    assert {word: row["bid"] for word, row in words(answer, "lower").items()} == {"cheap tent": 0.7, "tent": 0.7}
    assert words(answer, "exclude")["repair"]["spend"] == 140
    assert "the account's own ROI of 2.71" in answer.text
    assert "[dome tent] (1.00 → 1.30)" in answer.text.replace("$", "")
    assert [table["tickable"] for table in answer.blocks("table")] == [True] * 4


def test_the_bid_is_the_value_of_a_click_over_the_target(ask, stocked):
    answer = ask("remember that my target ROI is 5.5", "which keywords should I bid up")
    row = words(answer, "raise")["[dome tent]"]
    assert 8400 / 3102 < row["click_value"] < 6000 / 900
    assert row["bid"] == pytest.approx(row["click_value"] / 5.5, abs=0.01)
    assert "your target ROI of 5.50" in answer.text


def test_a_sale_before_the_period_protects_a_word_however_many_have_sold(ask, stocked, monkeypatch):
    load_report(stocked, report("Search term", [("Tents", "pole repair", 9, 1, 1, 0.1, 9)], day="2025-11-01"))
    assert "repair" not in words(ask("what negative keywords should I add"), "exclude")
    for module in (sql, history):
        monkeypatch.setattr(module, "MAX_ROWS", 2)
    with scope(organisation=stocked.organisation):
        sold = history.ever_sold(catalog_of(stocked))
    assert len(sold) == len(set(sold)) == 8


def test_follow_ups_change_one_part_each(ask, stocked):
    assert ask("推荐关键词", "只看要否定的")["output"]["kinds"] == ["exclude"]
    assert set(words(ask("what about Chairs"), "exclude")) == {"throne", "wedding throne"}
    output = ask("那上周呢")["output"]
    assert (output["kinds"], output["names"], output["period"]["start"]) == (["exclude"], ["Chairs"], "2026-03-09")
    assert ask("花费最高的关键词")["outputType"] == "table"
    assert ask("那近7天呢")["outputType"] == "table"


def test_a_plan_that_the_account_lacks_is_asked_about(ask, stocked):
    assert ask("suggest keywords for the Zebra campaign")["outputType"] == "clarification"


def test_a_new_phrase_takes_its_bid_from_related_words_or_has_none(ask, stocked):
    row = words(ask("keyword ideas for waterproof dome tent"), "add")["waterproof dome tent"]
    assert (row["bid"], row["clicks"]) == (1, None)
    assert "No history" in row["reason"]
    assert "family dome tent" in row["reason"]
    assert {row["bid"] for row in ask("keyword ideas for ceramic coffee mug").rows} == {None}


def test_a_title_needs_no_account(api, advertiser):
    client = api(advertiser)
    answer = Answer(client.post("/ask", {"input": "给这个标题选词：法式碎花连衣裙"}).json())
    assert "法式连衣裙" in answer.text
    assert {(row["bid"], row["clicks"], row["impressions"]) for row in answer.rows} == {(None, None, None)}
    assert client.post("/ask", {"input": "推荐关键词"}).json()["outputType"] == "clarification"


@pytest.mark.parametrize(
    ("without", "said", "excluded"),
    [
        (["Conv. value"], "cost per order of", {"throne"}),
        (["Conversions"], "own ROI of 2.71", set()),
        (["Conversions", "Conv. value"], "click rate alone", set()),
        (["Conversions", "Conv. value", "Clicks"], "too little of clicks", set()),
    ],
)
def test_a_report_that_lacks_columns_is_used_as_far_as_it_goes(ask, account, without, said, excluded):
    load_report(account, report("Keyword", KEYWORDS, without))
    answer = ask("suggest keywords")
    assert said in answer.text
    assert set(words(answer, "exclude")) == excluded
    assert ("[dome tent]" in words(answer, "raise")) == ("Clicks" not in without)


def test_old_reports_are_read_where_they_end(ask, stocked):
    assert ask("suggest keywords", today="2027-01-01")["output"]["period"]["end"] == "2026-03-10"


def test_a_model_adds_words_without_figures(ask, stocked, llm):
    llm.play("1. camping shelter\npop up tent: 12,000 searches\nDome Tent\ncamping shelter")
    answer = ask("keyword ideas for waterproof tent")
    assert "camping shelter" in answer["output"]["model_words"]
    assert {"Dome Tent", "pop up tent"}.isdisjoint(answer["output"]["model_words"])
    assert "12,000" not in answer.text
    assert "The model also proposes" in answer.text


def test_the_card_stands_when_the_model_is_down(ask, stocked, llm):
    assert "waterproof tent" in words(ask("keyword ideas for waterproof tent"), "add")


def test_the_best_keywords_are_those_that_sold_most(stocked):
    with scope(organisation=stocked.organisation):
        assert best_keywords(stocked, date(2026, 3, 16), limit=2) == ["dome tent", "camp chair"]
        assert best_keywords(stocked, date(2026, 3, 16), "folding camp chair") == ["camp chair"]


@pytest.mark.parametrize(
    ("phrase", "holds"), [("free", False), ("bag freezer", True), ("男士", True), ("衬衫 男士", True), ("女士", False)]
)
def test_a_negative_matches_whole_words_in_any_order(phrase, holds):
    assert bool(Texts(["+Freezer +Bags", "男士长袖衬衫", "女装卫士"]).holding(phrase)) == holds
