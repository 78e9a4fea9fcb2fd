from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.stories import actions
from apps.stories.models import StoryRun
from apps.tools.actions import grant
from apps.tools.models import Confirmation, Registration
from apps.traces.models import Trace
from tests.loopback import Reply
from tests.policy.conftest import STUCK, reply
from tests.stories.conftest import FIND, TRACK, call, ref, say, story

HELD = "已在郑州滞留13天"


def route(answer):
    return answer["additionalOutput"]["route"]


def offers(answer):
    return [each for each in answer.clickable if each["about"].startswith("story_")]


def test_a_confident_match_runs_with_no_model_call(publish, llm, ask):
    publish()
    for question, text in [
        (STUCK, HELD),
        ("请问订单A1001物流为什么没有更新？", HELD),
        ("why's my order A1001 stuck", "13"),
    ]:
        found = ask(question)
        assert (route(found), text in found.text, llm.requests) == ("story", True, [])
    assert {(run.outcome, run.trace.versions["story:stuck"]) for run in StoryRun.objects.all()} == {("answered", 1)}


def test_a_missing_slot_is_asked_for_and_a_value_alone_follows_up(publish, ask, shop):
    publish()
    found = ask("订单的物流一直没更新是怎么回事")
    assert (found["outputType"], "订单号" in found.text, shop.asked) == ("clarification", True, [])
    assert HELD in ask("A1001").text
    assert (route(ask("那A1002呢")), shop.asked[-1].path) == ("story", "/orders/A1002")


def test_a_further_condition_is_offered_and_one_click_runs_it(publish, ask):
    publish()
    for question in ["订单A1001和A1002的物流没更新是怎么回事", "订单A1001的物流更新是怎么回事", f"上周{STUCK}"]:
        assert route(ask(question)) != "story", question
    (offer,) = offers(ask("订单A1001的海外物流一直没更新是怎么回事"))
    assert HELD in ask(offer["ask"], about=offer["about"]).text


def test_a_counter_sample_keeps_its_paraphrases_away(publish, ask):
    publish()
    found = ask("订单A77退款为什么没更新")
    assert (route(found), offers(found)) == ("workflow", [])


def test_meaning_offers_what_the_words_do_not(real_model, publish, ask):
    publish()
    assert offers(ask("why is my order A7 held up"))
    assert route(ask("订单A1001的发票一直没更新是怎么回事")) != "story"


def test_a_period_has_a_default_and_a_name_is_resolved(publish, ask):
    query = {"period": ref("period"), "metrics": ["spend"], "by": ["campaign"], "filters": ref("plan.filters")}
    publish(
        triggers=["复盘{plan}{period}的投放"],
        slots=[
            {"name": "period", "type": "period", "default": "last week"},
            {"name": "plan", "type": "entity", "required": False},
        ],
        steps=[
            call("report", "query_reports", query=query),
            {
                "type": "read",
                "id": "sum",
                "source": "report.rows",
                "query": {"aggregate": [{"fn": "sum", "column": "spend"}]},
            },
        ],
        reply=[say("{plan} {period_days} {sum.rows.0.sum(spend)|money}"), {"type": "card", "step": "report"}],
    )
    assert " 7 ¥280.00" in ask("复盘投放").text
    assert "Tents 1 ¥20.00" in ask("复盘一下Tents计划昨天的投放").text
    assert ask("上周的花费")["outputType"] == "table"


def test_a_word_fills_the_slot_where_a_trigger_has_it(publish, ask):
    publish(
        triggers=["{city}的仓库几点关门"], slots=[{"name": "city", "type": "text"}], steps=[], reply=[say("[{city}]")]
    )
    assert "[杭州]" in ask("请问杭州的仓库几点关门？").text
    assert "[宁波]" in ask("仓库几点关门", "宁波").text


def test_a_failed_step_hands_over_with_what_was_learnt(publish, shop, llm, ask):
    publish()
    shop.routes["/parcels/P7020"] = Reply({}, 500)
    llm.play(reply("物流接口暂时不可用。"))
    found = ask(STUCK)
    assert (route(found), "P7020" in llm.prompts[0], "500" in llm.prompts[0]) == ("policy", True, True)
    assert StoryRun.objects.values_list("outcome", "place").get() == ("handed_over", "steps.2")


def test_with_no_model_a_broken_assertion_shows_the_findings(publish, ask):
    test = {"left": ref("parcel.days"), "operator": "<", "right": 10}
    publish(steps=[FIND, TRACK, {"type": "assert", "test": test, "message": "{parcel.days}天太久了"}])
    found = ask(STUCK)
    assert (found["status"], route(found)) == ("unsupported", "story")
    assert ("13天太久了" in found.text, "郑州" in found.text) == (True, True)


def test_it_has_the_callers_grants(publish, ask, operator, shop):
    publish()
    grant(operator, Registration.objects.get(name="track_parcel"), roles=["operator"])
    assert (ask(STUCK)["status"], shop.downloads()) == ("unsupported", ["/orders/A1001"])
    assert StoryRun.objects.get().is_excused


def test_each_write_waits_and_none_is_repeated(publish, shop, ask, api, advertiser):
    shop.add("urge", "催促", "/urge", method="POST")
    publish(steps=[FIND, call("first", "urge"), call("second", "urge"), TRACK])
    first = ask(STUCK)["output"]["id"]
    assert [each.path for each in shop.asked] == ["/orders/A1001"]
    second = ask("确认", action={"confirm": first})["output"]["id"]
    assert HELD in api(advertiser).post(f"/confirmations/{second}").json()["text"]
    assert api(advertiser).post(f"/confirmations/{second}").status_code == 409
    assert ask("确认", action={"confirm": first})["status"] == "unsupported"
    assert [each.path for each in shop.asked] == ["/orders/A1001", "/urge", "/urge", "/parcels/P7020"]


def test_a_read_only_turn_never_writes(publish, shop, advertiser):
    shop.add("urge", "催促", "/urge", method="POST")
    publish(steps=[call("first", "urge"), FIND, TRACK])
    turn = open_turn(advertiser, STUCK)
    turn.is_read_only = True
    assert (answer(turn).status, shop.asked, Confirmation.objects.count()) == ("unsupported", [], 0)


def test_a_change_is_in_force_at_once_unless_pinned(publish, operator, ask, configure):
    stored = publish()
    ask(STUCK)
    actions.save_version(operator, stored, story(reply=[say("第二版")]))
    actions.publish_story(operator, stored)
    assert "第二版" in ask(STUCK).text
    configure(stories={"pinned": {"stuck": 1}})
    assert HELD in ask(STUCK).text
    assert Trace.objects.latest("created_at").versions["story:stuck"] == 1
    configure(stories={"excluded": ["stuck"]})
    assert route(ask(STUCK)) == "workflow"
    configure(tools={"excluded": ["track_parcel"]})
    assert ask(STUCK)["status"] == "unsupported"


def test_the_configurations_form_lists_the_stories(publish, browser, operator):
    publish()
    assert b'value="stuck@1"' in browser(operator).get("/assistant/?part=stories", follow=True).content
