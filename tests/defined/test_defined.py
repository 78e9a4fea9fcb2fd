import pytest
from django.urls import reverse

from apps.tools.models import Confirmation
from tests.knowledge.core.conftest import Base
from tests.loopback import Reply

QUESTION = "帮我处理“破损”的售后"
SPEC = {"kind": "defined", "label": "售后专员", "description": "处理售后", "instructions": "先查订单，语气要温和。"}


@pytest.fixture
def define(api, operator):
    def post(name="after_sales", samples=(QUESTION,), publish=True, **spec):
        body = {"name": name, "definition": SPEC | spec, "samples": samples, "publish": publish}
        return api(operator).post("/agents", body)

    return post


@pytest.fixture
def shop(make, serve):
    server = serve()
    server.otherwise = Reply({"days": 3})
    make("lookup", http={"url": server.url + "/lookup"})
    make("refund", http={"method": "POST", "url": server.url + "/refund"})
    return server


def test_it_runs_on_its_instructions_with_its_own_tools_only(define, shop, llm, ask):
    define(tools=["lookup"])
    llm.play(("refund", {}), ("lookup", {}), ("reply", {"text": "需要3天。"}))
    answer = ask(QUESTION)
    assert (answer.text, answer["additionalOutput"]["route"], len(llm.requests)) == ("需要3天。", "policy", 3)
    assert {"lookup", "refund", "data_agent", "find_tools"} & set(llm.offered(0)) == {"lookup"}
    assert SPEC["instructions"] in llm.prompts[0]
    assert QUESTION in llm.prompts[0]
    assert [each.path for each in shop.asked] == ["/lookup"]


def test_it_searches_its_scenario(define, llm, ask, api, operator):
    base = Base(api(operator))
    base.add(base.source(), damage="破损商品可以退货。")
    define(scenario_id=api(operator).get("/knowledge/scenarios").json()["items"][0]["id"])
    llm.play(("knowledge_agent", {"question": "破损商品退货"}), ("reply", {"text": "可以退货。"}))
    assert ask(QUESTION)["output"]["citations"][0]["document_key"] == "damage"


def test_its_figures_are_checked(define, llm, ask):
    define()
    llm.play(*[("reply", {"text": "需要987天。"})] * 2)
    assert "987" not in ask(QUESTION).text
    assert len(llm.requests) == 2


def test_it_may_quote_a_figure_of_its_instructions(define, llm, ask):
    define(instructions="退款需要15天。")
    llm.play("需要15天。")
    assert ask(QUESTION).text == "需要15天。"


def test_a_question_back_ends_the_turn(define, llm, ask):
    define()
    llm.play(("ask_user", {"question": "哪个订单？"}))
    assert (ask(QUESTION).text, len(llm.requests)) == ("哪个订单？", 1)


def test_with_no_model_it_says_so_and_links_to_the_settings(define, ask):
    define()
    answer = ask(QUESTION)
    assert (answer["status"], answer.blocks("links")[0]["items"][0]["url"]) == ("unsupported", reverse("llm:list"))


def test_a_write_deep_inside_waits_for_the_asker_once(define, shop, llm, ask, api, advertiser):
    define("clerk", samples=[], description="clerk", tools=["refund"])
    define(tools=["clerk"])
    llm.play(("clerk", {"question": "退款"}), ("refund", {}))
    answer = ask(QUESTION)
    assert (answer["output"]["tool"], shop.asked, Confirmation.objects.count()) == ("refund", [], 1)
    assert api(advertiser).post(f"/confirmations/{answer['output']['id']}").json()["status"] == "success"
    assert len(shop.asked) == 1


def test_nesting_is_bounded_and_a_circle_is_not_published(define, llm, ask, api, operator):
    define("third", samples=[], description="third")
    define("second", samples=[], description="second", tools=["third"])
    define(tools=["second"])
    llm.play(("second", {"question": "甲"}), ("third", {"question": "乙"}), "没有。", "查不到。")
    assert (ask(QUESTION).text, len(llm.requests)) == ("查不到。", 4)
    circle = {"definition": SPEC | {"tools": ["after_sales"]}, "publish": True}
    assert api(operator).put("/agents/third", circle).status_code == 409
    assert api(operator).delete("/agents/third").status_code == 409


def test_a_tool_without_the_chats_tag_cannot_be_given_to_it(define, make):
    make("internal", tags=[])
    assert "not offered to chat" in define(tools=["internal"]).json()["detail"]


def test_a_member_without_the_grant_does_not_reach_it(define, llm, ask, api, operator):
    define()
    api(operator).patch("/tools/after_sales", {"roles": ["operator"]})
    answer = ask("售后", action={"tool": "after_sales", "arguments": {"question": QUESTION}})
    assert (answer["status"], llm.requests) == ("unsupported", [])


@pytest.mark.parametrize(
    "wrong", [{"instructions": " "}, {"scenario_id": "00000000-0000-0000-0000-000000000000"}, {"name": "tools_agent"}]
)
def test_bad_definitions_are_refused(define, wrong):
    assert 400 <= define(**wrong).status_code < 500


def test_a_draft_and_a_built_in_agent_can_be_tried(define, llm, account, api, operator):
    define(publish=False)
    client = api(operator)
    llm.play("好的。")
    assert client.post("/agents/after_sales/try", {"input": "你好"}).json()["output"]["text"] == "好的。"
    tried = client.post("/agents/data_agent/try", {"input": "2026-03-15的花费"}).json()
    assert tried["output"]["rows"] == [{"spend": 40}]
    kinds = {each["name"]: each["kind"] for each in client.get("/agents").json()["items"]}
    assert (kinds["data_agent"], kinds["after_sales"]) == ("built_in", "defined")


def test_the_pages_define_edit_and_try_one(shop, llm, browser, operator, api):
    page = browser(operator)
    typed = {
        "name": "1 bad",
        "description": "<b>售后</b>",
        "instructions": "Be kind.",
        "tools": ["refund"],
        "do": "publish",
    }
    assert "Be kind." in page.post(reverse("agents:new"), typed).text
    assert "&lt;b&gt;售后" in page.post(reverse("agents:new"), typed | {"name": "kind"}, follow=True).text
    agent_id = api(operator).get("/agents/kind").json()["id"]
    assert "Be kind." in page.get(reverse("tools:tool", args=[agent_id])).text
    assert "Be kind." in page.get(reverse("tools:edit", args=[agent_id]), follow=True).text
    for words in ("Be brief.", "Be late."):
        page.post(reverse("agents:edit", args=[agent_id]), typed | {"instructions": words, "based_on": 1})
    assert api(operator).get("/agents/kind").json()["definition"]["instructions"] == "Be brief."
    llm.play(("refund", {}))
    assert "Confirm and run" in page.post(reverse("agents:try"), {"agent": "kind", "question": "refund me"}).text
