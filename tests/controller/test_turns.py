from threading import Barrier

import pytest
from django_scopes import scope

from apps.agents import controller
from apps.agents.envelope import TEXT_SCHEMA, success
from apps.agents.turns import run_turn
from apps.agents.workflow import open_turn
from apps.cards.blocks import Text
from apps.configuration.settings import Models, Settings
from apps.traces.models import Step, Trace
from apps.traces.recorder import Said, StepStarted
from apps.traces.waterfall import waterfall
from tests.knowledge.core.conftest import Base
from tests.loopback import Reply

ARTICLES = {
    "score": "# 质量分是什么\n\n质量分衡量关键词与宝贝的相关性。",
    "wxt": "# 万相台怎么收费\n\n万相台按展现收费。",
    "ztc": "# 直通车怎么收费\n\n直通车按点击收费。",
}


@pytest.fixture
def base(api, operator):
    base = Base(api(operator))
    base.add(base.source(), **ARTICLES)


@pytest.fixture
def shop(make, serve):
    server = serve()
    server.otherwise = lambda asked: Reply({"path": asked.path, "parcel_id": "P9"})

    def add(name, argument, sample, method="GET"):
        schema = {"properties": {argument: {"type": "string"}}, "required": [argument]}
        http = {"method": method, "url": f"{server.url}/{name}/{{{argument}}}"}
        make(name, http=http, parameters=schema, positive=[sample])

    add("orders", "order_id", "where is order A1")
    add("parcels", "parcel_id", "track that parcel")
    add("cancel", "order_id", "cancel purchase B5", "POST")
    return server


def parts(answer):
    return [(each["rawInput"], each["status"]) for each in answer["additionalOutput"]["parts"]]


def test_figures_and_a_passage_come_in_one_answer_with_no_model_call(base, ask):
    answer = ask("昨天花了多少，另外质量分是什么？")
    assert parts(answer) == [("昨天花了多少", "success"), ("质量分是什么", "success")]
    assert answer.rows == [{"spend": 40}]
    assert "相关性" in answer.text
    assert ask("那前天呢")["output"]["period"] == ["2026-03-14", "2026-03-14"]


def test_what_the_data_agent_understands_whole_is_not_split(ask):
    answer = ask("昨天花了多少？上周哪个计划点击最多？")
    assert (parts(answer), len(answer["output"]["parts"])) == ([], 2)


def test_a_question_that_the_grammar_would_drop_as_talk_is_answered_too(make, ask):
    make("invoice", positive=["我的发票开好了吗"])
    assert [status for _text, status in parts(ask("我的发票开好了吗？昨天花了多少？"))] == ["success", "success"]


def test_talk_that_nobody_answers_stays_talk_and_costs_no_model_call(llm, ask):
    answer = ask("我的发票开好了吗？昨天花了多少？")
    assert (answer.rows, parts(answer), llm.requests) == ([{"spend": 40}], [], [])


def test_an_aside_does_not_part_a_condition_from_its_question(ask):
    assert ask("Bar Lamps, which is a bit of a cheat frankly, what was our spend yesterday?").rows == [{"spend": 35}]


def test_a_definition_is_not_taken_for_a_figure(ask):
    assert ask("ROI是什么？另外昨天花了多少").rows == [{"spend": 40}]


def test_the_part_that_went_unanswered_is_named(ask):
    answer = ask("What did I spend yesterday? Also, how do I cook rice?")
    assert answer.rows == [{"spend": 40}]
    assert "Not answered: “how do I cook rice”" in answer.text


def test_words_that_may_narrow_a_question_are_not_left_aside(ask):
    assert ask("昨天花了多少，女性用户占多少")["status"] == "unsupported"


def test_the_policy_takes_the_rest_knowing_the_other_parts_and_streams_after_them(llm, advertiser, account, scoped):
    llm.play(("reply", {"text": "Boil it."}))
    question = "What did I spend on 2026-03-15? Also, how do I cook rice? Also, who are you?"
    *events, end = run_turn(open_turn(advertiser, question))
    said = end.envelope.additionalOutput
    assert (said.route, len(llm.requests), end.envelope.output["rows"]) == ("policy", 1, [{"spend": 40}])
    assert "how do I cook rice; who are you" in llm.prompts[0]
    assert "answered_part" in llm.prompts[0]
    assert "".join(each.text for each in events if isinstance(each, Said)) == said.text


def test_a_follow_up_goes_to_the_last_answer_and_not_to_older_figures(base, ask):
    answer = ask("昨天的花费", "万相台怎么收费", "那直通车呢？")
    assert answer["output"]["citations"][0]["document_key"] == "ztc"
    assert answer["additionalOutput"]["rewriteInput"] == "直通车怎么收费"
    assert ask("那前天呢").rows == [{"spend": 40}]


def test_a_new_subject_is_not_answered_by_the_old_passage(base, ask):
    assert ask("直通车怎么收费", "那茶呢")["status"] == "unsupported"


def test_a_tool_is_run_again_with_the_new_value(shop, ask):
    answer = ask("where is order A7", "and for order A2?")
    assert (answer["output"]["path"], answer["additionalOutput"]["rewriteInput"]) == ("/orders/A2", "where is order A2")
    assert ask("A3呢")["output"]["path"] == "/orders/A3"


def test_a_dependent_part_takes_its_value_from_the_one_before(shop, ask):
    ask("where is order A7, and then track that parcel")
    assert [each.path for each in shop.asked] == ["/orders/A7", "/parcels/P9"]


def test_a_write_waits_in_a_part_and_in_a_follow_up_and_so_does_what_comes_after_it(shop, ask):
    answer = ask("cancel purchase B6, and then where is order A7")
    assert (answer["outputType"], parts(answer)[1][1]) == ("confirmation", "unsupported")
    assert ask("and B7?")["output"]["arguments"] == {"order_id": "B7"}
    assert shop.asked == []


@pytest.mark.parametrize(("rewrite", "is_used"), [("直通车怎么收费", True), ("直通车怎么收费 987", False)])
def test_a_chosen_small_model_rewrites_what_code_cannot(base, scripted, ask, advertiser, scoped, rewrite, is_used):
    conversation = ask("万相台怎么收费")["additionalOutput"]["conversation_id"]
    (small := scripted()).play(rewrite)
    settings = Settings(models=Models(small=small.endpoint.id))
    *_events, end = run_turn(open_turn(advertiser, "跟刚才对应的另一款呢", conversation), settings)
    assert ("按点击收费" in end.envelope.additionalOutput.text) == is_used


class Meeting:
    """An agent whose parts can finish only if they run at the same time."""

    def __init__(self):
        self.barrier, self.finished = Barrier(2, timeout=20), []

    def run(self, request):
        self.barrier.wait()
        with request.recorder.step(Step.Kind.TOOL, "meet", request.raw_input, {}) as step:
            self.barrier.wait()
            yield StepStarted.of(step)
            self.finished.append((Trace.objects.count(), controller._("Failed")))
            if "坏" in request.raw_input:
                raise RuntimeError
        return success("text", {}, TEXT_SCHEMA, [Text(text="好")])


def test_parts_run_side_by_side_in_the_turns_scope_and_language_and_can_be_stopped(
    transactional_db, advertiser, monkeypatch
):
    agent = Meeting()
    monkeypatch.setattr(controller, "AGENTS", [controller.Agent("meet", 0, "", agent.run, by_likeness=True)])
    with scope(organisation=advertiser.organisation):
        *_events, end = run_turn(turn := open_turn(advertiser, "坏的是什么？另外好的是什么？"))
        assert agent.finished == [(0, "失败")] * 2
        assert [each.status for each in end.envelope.additionalOutput.parts] == ["failed", "success"]
        bars = waterfall(turn.trace, turn.trace.steps.all())
        assert [bar.depth for bar in bars] == [0, 0, 1, 2, 0, 1, 2]
        assert sorted(bar.step.number for bar in bars) == list(range(1, 8))
        assert [bars[1].step.label, bars[4].step.label] == [bars[3].step.label, bars[6].step.label]

        events = run_turn(turn := open_turn(advertiser, "甲是什么？另外乙是什么？"))
        next(events)
        events.close()
        assert len(agent.finished) == 2
        assert {each.status for each in turn.trace.steps.exclude(name="split")} == {"stopped"}
