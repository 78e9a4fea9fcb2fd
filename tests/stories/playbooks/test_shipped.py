"""The questions are model-written."""

import pytest

from apps.ads.actions import create_account
from apps.ads.demo import create_demo_account
from apps.stories.shipped.demo import install_case
from apps.stories.shipped.installing import install_playbooks
from apps.tools.demo.examples import install_examples
from tests.ads.helpers import load_report
from tests.advisor.advice.conftest import report

ON_THE_DEMO = {
    "没有展现怎么排查": "查「会员召回」本身",
    "No impressions checklist for 衬衫主推": "Delivery has not stopped",
    "点击变贵了怎么排查": "先降这些词",
    "外套全站放量最近7天ROI下降怎么排查": "先查商品，再查流量",
    "Find my wasted spend": "上新试投: Spend without orders",
    "帮我复盘一下上新试投的第一周": "先别加钱",
    "Review the first week of 会员召回": "nothing to judge yet",
}
NOT_THEIRS = {
    "为什么最近7天ROI下降了": "diagnosis",
    "ROI怎么下降了": "diagnosis",
    "why did CPC rise for 衬衫主推": "diagnosis",
    "诊断一下ROI": "diagnosis",
    "会员召回为什么没有展现": "result",
    "where am I wasting money": "result",
    "上新试投上周的花费": "table",
}
CAUSES = {
    600100: "was in fact shown",
    600101: "too low a bid",
    600102: "spent the day's budget",
    600103: "already seen it",
    600104: "sold out",
    600105: "expects few to click",
    600106: "never became a candidate",
    600107: "not in the index",
    600108: "no approved creative",
    600109: "regions or hours",
}


@pytest.fixture
def asker(api, scoped, advertiser):
    install_playbooks(scoped)
    client = api(advertiser)

    def ask(question, **given):
        answer = client.post("/ask", {"input": question, "additionalInput": given}).json()
        return answer | answer["additionalOutput"]

    return ask


def test_on_the_demo_each_playbook_goes_further_and_leaves_the_agents_their_questions(asker, scoped, advertiser):
    create_demo_account(scoped, [advertiser])
    for question, words in ON_THE_DEMO.items():
        answer = asker(question)
        assert (answer["route"], answer["status"]) == ("story", "success"), (question, answer["text"])
        assert words in answer["text"], question
    for question, kind in NOT_THEIRS.items():
        answer = asker(question)
        assert (answer["route"], answer["outputType"]) == ("workflow", kind), question


def test_they_need_no_keyword_report_and_no_goals(asker, advertiser):
    load_report(create_account(advertiser, "Shop"), report())
    expected = {
        "Run the no impressions playbook for Stoves": "no hurry to restart",
        "Run the dearer clicks playbook": "No certain rise",
        "Run the lower ROI playbook for Tents": "check the product before the traffic",
        "Run the wasted spend playbook": "found no campaign whose orders are overdue",
        "Review the first week of Mats": "Give it another week",
        "Review the first week of Chairs": "Keep it.",
    }
    for question, words in expected.items():
        assert words in asker(question, today="2026-03-16")["text"], question
    assert "still learning" in asker("Review the first week of Mats", today="2026-03-14")["text"]


def test_the_demos_story_names_each_cause(asker, operator):
    install_examples(operator)
    install_case(operator)
    for item, words in CAUSES.items():
        text = asker(f"Why was item {item} not shown?")["text"]
        assert all(each in text for each in (words, "What to do", "simulated")), text
    assert "FLT_STOCK：模拟平台的过滤码" in asker("商品600104为什么没有展示")["text"]
    asked = asker("Why was this item not shown?")
    assert "sold out" in asker("600104", conversation_id=asked["conversation_id"])["text"]
