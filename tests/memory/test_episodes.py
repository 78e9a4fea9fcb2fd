import re

import pytest

from apps.ads.actions import create_account
from apps.agents.memory.recollecting import earlier_variable, recollect
from apps.agents.workflow import open_turn, request_for
from apps.traces.recorder import Recorder
from tests.loopback import Reply
from tests.policy.conftest import STUCK, reply, told

pytestmark = pytest.mark.usefixtures("scoped")

SCANS = {"data": {"scans": [{"gate": f"G{n}", "minutes": 7321 if n == 400 else n % 60} for n in range(900)]}}


def variable(request):
    return re.findall(r"v\d+_\d+", str(request["messages"]))[-1]


def reading(**arguments):
    return lambda request: ("read_variable", {"name": variable(request), **arguments})


def next_request(member, answer, history=(), **more):
    turn = open_turn(member, "and then", answer and answer["additionalOutput"]["conversation_id"], **more)
    turn.history = history
    return request_for(turn, Recorder())


def test_rows_outside_the_preview_are_read_in_this_turn_and_the_next(shop, llm, ask):
    shop.routes["/notices"] = Reply(SCANS)
    llm.play(("shop_notices", {}), reading(sort="-minutes", limit=1), reply("G400停留7321分钟。"))
    assert ask(STUCK).text == "G400停留7321分钟。"
    assert ("read_variable" in llm.offered(0), "7321" in llm.prompts[1]) == (False, False)
    total = sum(row["minutes"] for row in SCANS["data"]["scans"])
    llm.play(reading(aggregate=[{"fn": "sum", "column": "minutes"}]), reply(f"共{total}分钟。"))
    assert (ask("给我讲讲全程耗时").text, len(shop.asked)) == (f"共{total}分钟。", 1)
    assert ("G400停留7321分钟" in llm.prompts[0], "minutes:number" in llm.prompts[0]) == (True, True)


def test_reading_repeats_no_number_that_the_model_gave(shop, llm, ask):
    shop.routes["/notices"] = Reply(SCANS)
    condition = {"column": "minutes", "op": "<", "value": 98765}
    llm.play(("shop_notices", {}), reading(filter=[condition], limit=47, page=5432), reply("好。"))
    ask(STUCK)
    assert told(llm).partition(">")[2] == '{"total_rows":900,"rows":[]}</data>'


def test_what_a_model_wrote_cannot_be_read_as_a_result(shop, llm, scripted, ask, configure, advertiser):
    slow = scripted("slow")
    configure(models={"reasoning": slow.endpoint.id})
    slow.play("456")
    shop.routes["/notices"] = Reply(SCANS)
    llm.play(("shop_notices", {}), ("deep_think", {"problem": "多久"}), reading(), reply("好。"))
    request = next_request(advertiser, ask(STUCK))
    assert "not a tool's result" in told(llm)
    assert earlier_variable(request, variable(llm.requests[2])) is None


def test_a_figure_that_a_tool_echoed_has_no_source_in_a_later_turn(shop, llm, ask):
    shop.otherwise = Reply({"order_id": "987"})
    llm.play(("find_order", {"order_id": "987"}), reply("好。"))
    ask(STUCK)
    llm.play(reading(), *[reply("已滞留987天。")] * 2)
    assert "987天" not in ask("给我讲讲全程耗时").text


def test_the_workflows_results_are_variables_of_that_account_only(ask, advertiser):
    answer = ask("spend by campaign last week")
    request = next_request(advertiser, answer)
    (step,) = recollect(request).steps
    assert earlier_variable(request, step.variable)[1]["rows"] == answer.rows
    elsewhere = next_request(advertiser, answer, account_id=create_account(advertiser, "Other").id)
    assert (earlier_variable(elsewhere, step.variable), recollect(elsewhere).exchanges) == (None, [])


def test_refused_questions_do_not_come_back(ask, advertiser, configure):
    configure(guards={"blocked_terms": ["casino"]})
    answer = ask("spend last week", "casino spend")
    recalled = recollect(next_request(advertiser, answer, [("a casino", "No."), ("Hello", "Hi.")]))
    assert ([each.question for each in recalled.exchanges], recalled.turn_number) == (["Hello", "spend last week"], 3)


HISTORY = [(f"Question {number}", f"It was {number}0. More words.") for number in range(9)]


def test_old_turns_are_summarised_in_code_with_one_model(llm, advertiser):
    recalled = recollect(next_request(advertiser, None, HISTORY))
    assert (len(recalled.exchanges), llm.requests) == (5, [])
    assert recalled.summary.splitlines()[-1] == "Question 3 → It was 30."


@pytest.mark.parametrize(("written", "kept"), [("It rose to 30.", True), ("It rose to 31.", False)])
def test_the_small_models_summary_may_add_no_figure(llm, advertiser, configure, written, kept):
    configure(models={"small": llm.endpoint.id})
    llm.play(written)
    assert (recollect(next_request(advertiser, None, HISTORY)).summary == written) == kept


def test_the_small_model_summarises_the_same_turns_once(llm, scripted, ask, configure, monkeypatch):
    monkeypatch.setattr("apps.agents.memory.recollecting.RECENT", 2)
    small = scripted("small")
    configure(models={"small": small.endpoint.id})
    small.play("They asked about spend.")
    llm.play(*[reply("Done.")] * 2)
    ask(*["spend last week"] * 4, "Write me a pep talk", "Write me a limerick")
    assert (len(small.requests), "They asked about spend." in llm.prompts[1]) == (1, True)
