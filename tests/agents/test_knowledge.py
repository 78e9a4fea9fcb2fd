from datetime import date

import pytest
from django_scopes import scope

from apps.core.errors import Problem
from apps.knowledge.tools import read_document
from apps.tools.tool import Context
from tests.knowledge.core.conftest import Base

ARTICLES = {
    "refunds": "Refunds go to the card that paid. Unused balance is returned within seven working days.",
    "roi": "# ROI是什么\n\nROI是成交金额除以花费。\n\n## 保本ROI\n\n保本ROI是毛利率的倒数。",
    "fees": "| Tier | Service fee |\n|---|---|\n| Silver | 3% |\n| Platinum | 1% |",
    "订单": "订单在付款后计入报表，退款不会扣减。",
}


@pytest.fixture
def base(api, operator):
    base = Base(api(operator))
    base.path = base.source()
    base.add(base.path, **ARTICLES)
    return base


def tools(answer):
    return [task["name"] for task in answer["tasks"] if task["type"] == "tool"]


def test_an_answer_quotes_its_passage_with_the_answering_sentence_marked(base, ask):
    answer = ask("When is unused balance returned?")
    assert (answer["status"], answer["outputType"]) == ("success", "answer")
    assert answer["output"]["citations"][0]["document_key"] == "refunds"
    assert "seven working days" in answer.text
    assert "by keyword only" in answer.text
    marked = [span["text"].strip() for span in answer.blocks("quote")[0]["spans"] if span["marked"]]
    assert marked == ["Unused balance is returned within seven working days."]


def test_a_table_is_quoted_as_one(base, ask):
    rows = ask("Platinum service fee").blocks("quote")[0]["spans"]
    assert [(row["cells"][0], row["marked"]) for row in rows] == [
        ("Tier", False),
        ("Silver", False),
        ("Platinum", True),
    ]


def test_a_citation_opens_its_source_until_that_is_for_staff(base, ask, browser, advertiser):
    url = ask("When is unused balance returned?")["output"]["citations"][0]["url"]
    assert "seven working days" in browser(advertiser).get(url).text
    base.client.patch(base.path, {"staff_only": True})
    assert browser(advertiser).get(url).status_code == 404
    assert "seven" not in str(ask("When is unused balance returned?"))


def test_below_the_threshold_it_says_so_and_offers_the_nearest(base, ask):
    answer = ask("Does a lost loyalty card of a deceased relative expire?")
    assert answer["status"] == "unsupported"
    assert answer.text.startswith("I do not know")
    assert answer.blocks("links")[0]["items"][0]["label"] == "Refunds"


@pytest.mark.parametrize(
    "question", ["你好", "thanks!", "昨天的订单", "羊毛大衣上周的订单", "同行上周的ROI", "昨天的加购"]
)
def test_small_talk_and_data_questions_trigger_no_retrieval(base, ask, question):
    assert "search_knowledge" not in tools(ask(question))


@pytest.mark.parametrize("question", ["ROI是什么", "什么是ROI", "保本ROI怎么算", "订单什么时候计入报表"])
def test_one_familiar_word_does_not_make_a_data_question(base, ask, question):
    assert ask(question)["outputType"] == "answer"


def test_a_knowledge_answer_does_not_lose_the_last_result(base, ask):
    assert len(ask("top 2 campaigns", "计划的保本ROI怎么算", "它们的点击").rows) == 2


def test_a_code_name_is_explained_and_understood_in_data_questions(base, ask):
    term = {"name": "蓝鲸", "aliases": ["Tents"], "definition": "帐篷类目的主推计划"}
    assert base.client.post("/knowledge/terms", term).status_code == 200
    assert "帐篷类目的主推计划" in ask("蓝鲸是什么").text
    assert ask("蓝鲸昨天的花费").rows == [{"campaign": "Tents", "spend": 20}]


def test_a_document_is_loaded_only_as_deep_as_asked(base, advertiser):
    document = base.documents(base.path)["roi"]["id"]
    context = Context(advertiser, date(2026, 1, 1))
    base.client.patch(f"/knowledge/passages/{base.hits('毛利率')[0]['passage_id']}", {"text": "改过了。"})
    with scope(organisation=advertiser.organisation):
        abstract, outline, text = (read_document(context, document, tier) for tier in ("abstract", "outline", "text"))
        assert (abstract.outline, outline.text) == (None, None)
        assert outline.outline == [(1, "ROI是什么"), (2, "保本ROI")]
        assert text.text.endswith("改过了。")
    base.client.patch(base.path, {"staff_only": True})
    with scope(organisation=advertiser.organisation), pytest.raises(Problem):
        read_document(context, document)


def test_sharing_only_the_words_of_asking_is_no_answer(base, ask):
    base.add(base.path, 排查="# 图片被驳回怎么办\n\n怎么办？先看落地页怎么样，再看价格怎么办。")
    assert ask("图片被驳回怎么办")["outputType"] == "answer"
    assert ask("猫丢了怎么办")["status"] == "unsupported"


def test_an_added_answer_comes_before_the_advisor(base, ask):
    assert ask("怎么提高ROI")["outputType"] == "result"
    base.client.post("/knowledge/answers", {"question": "怎么提高ROI", "answer": "先找你的客户经理。"})
    assert ask("怎么提高ROI").text.startswith("先找你的客户经理。")


def test_an_added_answer_is_given_even_to_small_talk(base, ask):
    base.client.post("/knowledge/answers", {"question": "你好", "answer": "你好，我是推广管家。"})
    assert ask("你好！").text.startswith("你好，我是推广管家。")
