from dataclasses import replace
from pathlib import Path

import pytest

from apps.ads.language.dialogue import options_for, read_after
from apps.ads.language.reading import read
from apps.ads.language.unclear import NotAboutData, Unclear
from apps.ads.query.names import Named, Names
from apps.ads.vocabulary import Dimension
from tests.ads.language.shop import CATALOG, SETTING, after, asked, reading

LINES = Path(__file__).with_name("readings.txt").read_text("utf-8").splitlines()
CASES = [line.split(" => ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("conversation", "expected"), [case for case in CASES if case[1] != "??"])
def test_a_question_is_read_as_meant(conversation, expected):
    last = asked(conversation)[-1]
    wishes = "".join(f" [{wish}]" for wish in (last.chart, last.expects, last.counting and "count") if wish)
    assert reading(conversation) + wishes == expected


@pytest.mark.parametrize("conversation", [case[0] for case in CASES if case[1] == "??"])
def test_what_is_not_understood_is_declined(conversation):
    *earlier, question = conversation.split(">>")
    setting = after(asked(">>".join(earlier))[-1]) if earlier else SETTING
    with pytest.raises(Unclear):
        read(question, setting)


def options(question, setting=SETTING):
    with pytest.raises(Unclear) as caught:
        read(question, setting)
    return [text for _label, text in options_for(caught.value, question, setting)]


def test_a_name_that_fits_several_offers_each():
    assert [reading(text) for text in options("拉新上周花了多少")] == [
        "09-07 ~ 09-13, Campaign「拉新-华东」, Spend",
        "09-07 ~ 09-13, Campaign「拉新-华南」, Spend",
    ]


def test_a_misspelt_name_offers_the_likeliest_and_going_without():
    assert [reading(text) for text in options("spend of brnd serch")] == ["Campaign「Brand Search」, Spend", "Spend"]


def test_namesakes_are_told_apart_by_id():
    twins = Names(Named(id, Dimension.CAMPAIGN, "日销", f"8800{id}") for id in (1, 2))
    setting = replace(SETTING, catalog=replace(CATALOG, names=twins))
    chosen = [read(text, setting)[0].query.filters[0].keys for text in options("日销的花费", setting)]
    assert chosen == [({"campaign": 1},), ({"campaign": 2},)]


@pytest.mark.parametrize("question", ["hello", "怎么设置出价", "why is the sky blue", "写一首诗"])
def test_other_questions_are_left_to_other_agents(question):
    with pytest.raises(NotAboutData):
        read(question, SETTING)


def test_words_that_were_passed_over_are_reported():
    assert read("上周花费 我失忆了", SETTING)[-1].ignored == ("我失忆了",)


def test_a_typed_name_mends_the_question_that_asked_for_it():
    assert read_after(["拉新上周的点击"], "华南", SETTING) == read("拉新-华南上周的点击", SETTING)


@pytest.mark.parametrize("follow_up", ["那上个月呢", "按天看", "and their ROI?", "点击呢"])
def test_nothing_is_built_on_a_question_that_got_no_answer(follow_up):
    with pytest.raises(Unclear, match="cannot build on it"):
        read_after(["换成点击嘛嘎", "羊毛大衣上周的花费"], follow_up, after(asked("花费前三的计划")[-1]))


def test_a_question_on_another_subject_mends_nothing():
    with pytest.raises(Unclear):
        read_after(["哪些计划在亏钱"], "仓库积压了多少包裹", SETTING)


def test_a_follow_up_that_got_no_answer_can_be_typed_again():
    setting = after(asked("花费前三的计划")[-1])
    assert read_after(["改成钱五"], "改成前五", setting)[0].query.limit == 5


def test_a_new_question_keeps_the_period_of_one_that_got_no_answer():
    assert read_after(["羊毛大衣8月的花费"], "哪个计划点击最多", SETTING)[0].query.period.start.month == 8


def test_a_synonym_stands_for_its_meaning():
    setting = replace(SETTING, catalog=replace(CATALOG, synonyms={"油钱": "花费", "小王牌": "帐篷主推"}))
    assert read("小王牌的油钱", setting) == read("帐篷主推的花费", SETTING)
