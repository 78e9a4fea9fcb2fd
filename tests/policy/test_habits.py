"""What models do that a script seldom would."""

import json

import pytest

from apps.agents.figures.sources import Sources
from apps.agents.policy.speech import Speech
from tests.policy.conftest import STUCK, reply, told
from tests.policy.test_agents import ODD, WEEK
from tests.policy.test_loop import TRACK
from tests.scripted import events

QUERY = {"period": WEEK, "by": ["campaign"], "metrics": ["spend", "roi"]}


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": json.dumps(QUERY)},
        {"query": {"period": WEEK, "group_by": "campaign", "metrics": ["Cost", "ROAS"], "filters": None}},
        {"query": QUERY, "question": "who is to blame", "plan": []},
        {"plan": json.dumps([QUERY]), "question": "", "query": {}},
    ],
)
def test_a_slip_of_form_in_a_query_is_mended(llm, ask, arguments):
    llm.play(("data_agent", arguments), reply("Done."))
    ask(ODD)
    assert all(each in told(llm) for each in ("Lamps", '"spend"', '"roi"'))


def test_the_days_and_the_totals_of_a_result_can_be_stated(llm, ask):
    llm.play(("data_agent", {"query": QUERY}), ("data_agent", {"query": QUERY | {"limit": 1}}), reply("近7天如下。"))
    answer = ask(ODD)
    assert (answer.text.splitlines()[0], '"total":{' in told(llm), "total_of_rows" in told(llm)) == (
        "近7天如下。",
        True,
        True,
    )


def test_a_note_that_each_result_has_is_shown_once(llm, ask, account):
    early = {"period": {"start": "2020-01-01", "end": WEEK["end"]}}
    llm.play([("data_agent", {"query": early | {"metrics": [each]}}) for each in ("spend", "clicks")], reply("Done."))
    _said, *notes = ask(ODD).text.splitlines()
    assert len(notes) == len(set(notes)) > 0


@pytest.mark.parametrize("calls", [[TRACK, reply("没有查到")], [reply("我查一下"), TRACK]])
def test_a_reply_beside_a_look_up_does_not_end_the_turn(shop, llm, ask, calls):
    llm.play(calls, reply("已滞留13天。"))
    assert ask(STUCK).text == "已滞留13天。"


@pytest.mark.parametrize(("confidence", "calls"), [(90, 1), ("high", 1), ("85%", 1), ("low", 2), (20, 2)])
def test_confidence_on_another_scale_is_understood(shop, llm, ask, confidence, calls):
    llm.play(reply("也许。也许吧。", confidence=confidence), reply("好。"))
    assert (ask(STUCK).text, len(llm.requests)) == ("好。" if calls == 2 else "也许。也许吧。", calls)


def test_a_line_break_that_was_not_escaped_is_read(shop, llm, ask):
    llm.play(("reply", '{"text": "甲。\n乙。"}'))
    assert ask(STUCK).text == "甲。\n乙。"


def test_long_plain_words_are_shown_before_they_end_and_a_preamble_is_not(shop, llm, ask):
    preamble = {"content": "我查一下。请稍等。"}
    call = {"tool_calls": [{"index": 0, "id": "a", "function": {"name": "shop_notices", "arguments": "{}"}}]}
    *broken_off, _stop, _done = events([{"content": "包裹还在郑州的转运中心。" * 20}])
    llm.play(TRACK, events([preamble, call]), iter(broken_off))
    answer = ask(STUCK)
    assert (answer["status"], "郑州的转运中心" in answer.text, "稍等" in answer.text) == ("failed", True, False)


@pytest.mark.parametrize(
    ("again", "whole"),
    [("## Next\nWait.", "Shirts lead. \n\n## Next\nWait."), ("Shirts lead. Wait.", "Shirts lead. Wait.")],
)
def test_a_second_attempt_joins_the_first_as_markdown(again, whole):
    speech = Speech(Sources())
    speech.hear("Shirts lead. They got 523 clicks.", is_whole=True)
    speech.hear(again, is_whole=True)
    assert speech.text == whole
