"""Servers that are only nearly OpenAI-compatible."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.configuration.settings import Models
from apps.llm import client
from apps.llm.fragments import Calls, Fragment
from apps.llm.messages import Prompt
from apps.llm.thinking import Thinking
from apps.traces.recorder import Recorder
from tests.llm.samples import HEAD, HELLO, complete, delta, raw
from tests.loopback import Reply
from tests.scripted import events

pytestmark = pytest.mark.usefixtures("scoped")


def growing():
    return [each.text for each in client.stream(Models(), "policy", HELLO)]


@pytest.mark.parametrize(
    "deltas",
    [
        [{"reasoning_content": "Hm"}, {"reasoning_content": "m", "content": None}, {"content": "Yes"}],
        [{"reasoning": "Hmm"}, {"content": "Yes"}],
        [{"reasoning": "Hmm", "reasoning_content": "Hmm"}, {"content": "Yes"}],
        [{"content": piece} for piece in ("<th", "ink>Hm", "m</", "think>\n\nY", "es")],
        [{"content": [{"type": "thinking", "thinking": [{"text": "Hmm"}]}]}, {"content": [{"text": "Yes"}]}],
    ],
)
def test_reasoning_is_never_in_the_text(llm, deltas):
    llm.play(events(deltas))
    said = list(client.stream(Models(), "policy", HELLO))
    assert all("Yes".startswith(each.text) for each in said)
    assert (said[-1].text, said[-1].reasoning) == ("Yes", "Hmm")


def test_a_lone_closing_tag_ends_reasoning_and_is_expected_from_then_on(llm):
    llm.play(*["Let me see about that.</think>Yes"] * 2, "No tag this time.")
    said = complete()
    assert (said.text, said.reasoning) == ("Yes", "Let me see about that.")
    assert all("Yes".startswith(text) for text in growing())
    assert complete().text == "No tag this time."


@given(st.lists(st.integers(0, 40)))
def test_where_the_pieces_are_cut_does_not_matter(cuts):
    whole, words = "<think>a < b</think>so 1 <2 <thin", Thinking()
    edges = [0, *sorted(cuts), len(whole) + 40]
    for start, end in pairwise(edges):
        words.add(whole[start:end])
    words.end(cut_short=False)
    assert (words.reasoning, words.text) == ("a < b", "so 1 <2 <thin")


CALL = {"id": "c1", "type": "function", "function": {"name": "look", "arguments": '{ "b":1,"a":"夏" }'}}


def after_a_call(**more):
    called = {"role": "assistant", "content": "", "tool_calls": [CALL], **more}
    return Prompt([*HELLO.messages, called, {"role": "tool", "tool_call_id": "c1", "content": "{}"}])


def test_messages_are_sent_as_written_with_their_reasoning(llm):
    llm.play("Yes")
    complete(prompt := after_a_call(reasoning_content="Hmm"))
    assert llm.requests[0]["messages"] == prompt.messages


def test_a_turn_sends_reasoning_back_with_its_call_and_keeps_it_from_the_asker(llm, api, advertiser):
    call = {"index": 0, "id": "c1", "function": {"name": "load_tenant_config", "arguments": '{"section": "profile"}'}}
    llm.play(events([{"reasoning_content": "MUSING"}, {"tool_calls": [call]}]), "MUSING</think>写不了。")
    answer = api(advertiser).post("/ask", {"input": "写一首关于秋天的诗"})
    assert [each["reasoning_content"] for each in llm.requests[1]["messages"] if "tool_calls" in each] == ["MUSING"]
    assert (answer.json()["additionalOutput"]["text"], "MUSING" in answer.text) == ("写不了。", False)


def has_reasoning(request):
    return "reasoning_content" in request["messages"][1]


@pytest.mark.parametrize(
    ("prompt", "accepts", "complaint"),
    [
        (after_a_call(), has_reasoning, "The `reasoning_content` in the thinking mode must be passed back to the API."),
        (after_a_call(), has_reasoning, "Missing `reasoning_content` field in the assistant message at index 1."),
        (
            after_a_call(reasoning_content="Hmm"),
            lambda request: not has_reasoning(request),
            "property 'reasoning_content' is unsupported",
        ),
        (HELLO, lambda request: "stream_options" not in request, "Unknown field stream_options"),
        (HELLO, lambda request: "max_tokens" not in request, "Use 'max_completion_tokens' instead."),
    ],
)
def test_a_servers_demand_is_met_and_remembered(scripted, prompt, accepts, complaint):
    model = scripted(max_output=50)
    model.play(*[lambda request: "Yes" if accepts(request) else Reply({"error": {"message": complaint}}, 400)] * 3)
    assert (complete(prompt).text, complete(prompt).text, len(model.requests)) == ("Yes", "Yes", 3)


def test_empty_chunks_are_passed_over_and_the_last_usage_counts(llm):
    usage = {"prompt_tokens": 90, "completion_tokens": 7, "prompt_cache_hit_tokens": 64}
    chunks = [{}, {"choices": []}, {"choices": None}, {"choices": [{"delta": None}]}, delta(content=[])]
    running = delta(content="Yes\u2028\x00") | {"usage": {"prompt_tokens": 90, "completion_tokens": 1}}
    llm.play(raw(*chunks, running, delta("stop"), {"usage": usage}))
    assert complete(recorder=(recorder := Recorder())).text == "Yes\u2028"
    counts = {"prompt_tokens": 90, "cached_tokens": 64, "output_tokens": 7, "cost": 0, "estimated": False}
    assert recorder.steps[0].usage == counts


@pytest.mark.parametrize("usage", [None, "many", {"prompt_tokens": -1}, {"prompt_tokens": 10**30}])
def test_missing_or_senseless_usage_is_estimated(llm, usage):
    llm.play(raw(delta(content="Yes, it is."), {"usage": usage}))
    complete(recorder=(recorder := Recorder()))
    assert (recorder.steps[0].usage["estimated"], recorder.steps[0].usage["output_tokens"]) == (True, 4)


def test_an_answer_that_ignores_streaming_is_read(llm):
    call = {"function": {"name": "look", "arguments": {"a": 1}}}
    llm.play(Reply({"choices": [{"message": {"content": "Yes", "tool_calls": [call]}, "finish_reason": "length"}]}))
    said = complete()
    assert (said.text, said.calls[0].arguments, said.cut_short) == ("Yes", '{"a": 1}', True)


def test_a_character_may_be_split_between_packets(llm):
    data = b": alive\r\n\r\ndata:" + json.dumps(delta("stop", content="夏装"), ensure_ascii=False).encode()
    llm.play(iter([HEAD, *(data[at : at + 1] for at in range(len(data)))]))
    assert complete().text == "夏装"


FRAGMENTS = {
    "interleaved": [(0, "x", "a", '{"n"'), (1, "y", "b", '{"n"'), (0, "", "", ":1}"), (1, "", "", ":2}")],
    "ids repeated": [(0, "x", "a", '{"n"'), (0, "x", "a", ":1}"), (1, "y", "b", '{"n"'), (1, "y", "", ":2}")],
    "all at index 0": [(0, "x", "a", '{"n"'), (0, "", "", ":1}"), (0, "y", "b", '{"n"'), (0, "", "", ":2}")],
    "interleaved at 0": [(0, "x", "a", '{"n"'), (0, "y", "b", '{"n"'), (0, "x", "", ":1}"), (0, "y", "", ":2}")],
    "one id for all": [(0, "x", "a", '{"n"'), (1, "x", "b", '{"n"'), (0, "x", "", ":1}"), (1, "x", "", ":2}")],
    "one id and index": [(0, "x", "a", '{"n":1}'), (0, "x", "b", '{"n":2}')],
    "no id or index": [(None, "", "a", '{"n"'), (None, "", "", ":1}"), (None, "", "b", '{"n":2}')],
    "a new id each": [(0, "p", "a", '{"n"'), (0, "q", "a", ":1}"), (1, "r", "b", '{"n"'), (1, "s", "", ":2}")],
    "a placeholder": [(0, "x", "a", "{}"), (0, "", "", '{"n":1}'), (1, "y", "b", '{"n":2}'), (1, "", "", '{"n":2}')],
}


@pytest.mark.parametrize("name", FRAGMENTS)
def test_fragments_make_whole_calls_although_the_stream_says_stop(llm, name):
    llm.play(
        events(
            {"tool_calls": [{"index": index, "id": id, "function": {"name": tool, "arguments": arguments}}]}
            for index, id, tool, arguments in FRAGMENTS[name]
        )
    )
    calls = complete().calls
    assert [(each.name, each.arguments) for each in calls] == [("a", '{"n":1}'), ("b", '{"n":2}')]
    assert len({each.id for each in calls} - {""}) == 2


def test_one_tool_called_twice_at_one_index_is_two_calls():
    calls = Calls()
    for fragment in [("x", "a", '{"n":'), ("", "", '{"m":1}}'), ("y", "a", ""), ("", "", '{"n":2}'), ("z", "c", "")]:
        calls.add(Fragment(0, *fragment))
    assert [each.arguments for each in calls.so_far(ended=True)] == ['{"n":{"m":1}}', '{"n":2}', "{}"]
