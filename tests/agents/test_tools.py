import pytest

from apps.cards.blocks import Card
from apps.cards.default import default_blocks
from apps.cards.drawing import draw_card
from apps.tools import actions
from apps.tools.registry import registrations
from tests.loopback import Reply

ORDER = {"type": "object", "properties": {"order_id": {"type": "string", "title": "订单号"}}, "required": ["order_id"]}
SAMPLES = ["订单A1001的快递到哪了", "查一下包裹的物流", "where is my parcel for order B22"]


@pytest.fixture
def server(serve):
    server = serve()
    server.otherwise = lambda asked: Reply({"city": "<b>杭州</b>", "path": asked.path})
    return server


@pytest.fixture
def parcels(make, server):
    http = {"url": server.url + "/orders/{order_id}"}
    output = {"properties": {"city": {"title": "所在城市 / City"}}}
    return make("parcels", label="查物流", http=http, parameters=ORDER, output=output, positive=SAMPLES)


def test_a_clear_question_runs_the_tool(parcels, ask):
    answer = ask("订单C77的快递到哪了")
    assert (answer["status"], answer["output"]["path"]) == ("success", "/orders/C77")
    assert "所在城市：<b>杭州</b>" in answer.text
    assert "<b>" not in draw_card(Card.model_validate(answer["additionalOutput"]["card"]))


def test_what_it_lacks_is_asked_for_in_a_form(parcels, server, ask):
    answer = ask("查一下包裹的物流")
    assert (answer["outputType"], answer["output"]["options"], server.asked) == ("clarification", ["查物流"], [])
    assert [each["name"] for each in answer.blocks("form")[0]["inputs"]] == ["order_id"]
    assert ask("查物流", action={"tool": "parcels", "typed": {"order_id": " 007 "}})["output"]["path"] == "/orders/007"


def test_what_it_lacks_can_be_typed_next_but_a_new_question_is_not_taken_for_it(parcels, ask):
    assert ask("查一下包裹的物流", "C77")["output"]["path"] == "/orders/C77"
    assert ask("查一下包裹的物流", "iPhone15的广告文案怎么写")["status"] == "unsupported"


def test_a_likely_tool_is_offered_filled_in_and_not_run(parcels, server, ask):
    answer = ask("帮忙瞧瞧订单C77现在走到哪了呀")
    assert (answer["status"], server.asked) == ("unsupported", [])
    assert answer.blocks("form")[0]["inputs"][0]["value"] == "C77"


def test_a_refused_form_keeps_what_was_typed(make, ask):
    make("bid", parameters={"properties": {"bid": {"type": "number", "maximum": 5}}})
    for typed in ("cheap", "9"):
        answer = ask("Bid", action={"tool": "bid", "typed": {"bid": typed}})
        assert (answer["status"], answer.blocks("form")[0]["inputs"][0]["value"]) == ("unsupported", typed)


def test_data_questions_and_strange_ones_leave_tools_alone(parcels, server, ask):
    assert ask("昨天的花费").rows == [{"spend": 40}]
    assert ask("红烧肉怎么做").blocks("form") == []
    assert server.asked == []


def test_a_failing_tool_is_a_plain_failure(parcels, server, ask):
    server.otherwise = Reply("no such order", 404)
    answer = ask("订单C77的快递到哪了")
    assert (answer["status"], "no such order" in answer.text) == ("failed", True)


@pytest.mark.parametrize("change", [{"tags": ["internal"]}, {"roles": ["operator"]}])
def test_a_tool_that_is_not_granted_is_neither_offered_nor_run(parcels, server, ask, operator, change):
    actions.grant(operator, parcels, **change)
    for answer in (ask("订单C77的快递到哪了"), ask("Run", action={"tool": "parcels", "typed": {"order_id": "C77"}})):
        assert (answer["status"], answer.blocks("form"), server.asked) == ("unsupported", [], [])


def test_a_named_member_needs_no_role(parcels, ask, operator, advertiser):
    actions.grant(operator, parcels, roles=[], member_ids=[advertiser.id])
    assert ask("订单C77的快递到哪了")["status"] == "success"


def test_code_runs_with_its_askers_grants(parcels, make, server, ask, operator):
    make("wrapper", calls=["parcels"], code="def run(a, context):\n    return call('parcels', order_id='X1')")
    actions.grant(operator, parcels, tags=[])
    assert ask("Run", action={"tool": "wrapper"})["status"] == "success"
    actions.grant(operator, parcels, roles=["operator"])
    assert "not been granted parcels" in ask("Run", action={"tool": "wrapper"}).text
    assert len(server.asked) == 1


def test_a_built_in_tools_grants_hold_too(ask, operator, scoped):
    actions.grant(operator, registrations(scoped.id).get(name="query_reports"), roles=["operator"])
    answer = ask("spend yesterday")
    assert (answer["status"], "not been granted" in answer.text) == ("unsupported", True)


def test_a_clear_write_waits_and_its_card_follows_its_state(make, server, ask):
    make("recall_parcel", http={"url": server.url, "method": "POST"}, parameters=ORDER, positive=["撤回订单A1的包裹"])
    answer = ask("撤回订单B52的包裹")
    card = Card.model_validate(answer["additionalOutput"]["card"])
    assert (answer["output"]["arguments"], server.asked) == ({"order_id": "B52"}, [])
    assert 'data-card-decide="confirm"' in draw_card(card)
    assert ask("Confirm", action={"confirm": answer["output"]["id"]})["outputType"] == "result"
    assert (len(server.asked), "data-card-decide" in draw_card(card)) == (1, False)


def test_the_default_card_keeps_every_digit():
    rows = [{"plan_id": 1209934, "clicks": 1200, "spend": 10.5, "rate": 0.00125}]
    page = draw_card(Card(blocks=default_blocks({"id": 123456789012345678, "rows": rows, "none": None}, {})))
    assert all(f">{text}<" in page for text in ("123456789012345678", "1209934", "1,200", "10.50", "0.00125"))


def test_the_default_card_says_when_it_is_cut():
    table, note = default_blocks([{"n": number} for number in range(600)], {})
    assert (len(table.rows), "only a part" in note.text) == (500, True)
