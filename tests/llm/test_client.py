import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from apps.configuration.settings import Models
from apps.core.secrets import seal
from apps.llm import client, usage
from apps.llm.calling import Call
from apps.llm.messages import ModelFailed, ModelUnavailable, Prompt
from apps.llm.models import Endpoint, Usage
from apps.traces.recorder import Recorder
from tests.llm.samples import HEAD, HELLO, KEY, complete, delta, raw
from tests.loopback import Reply
from tests.scripted import events

pytestmark = pytest.mark.usefixtures("scoped")

PICTURE = Prompt([{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:image/png;AAAA"}}]}])


@pytest.fixture
def over():
    """What a server that hangs waits for."""
    yield (event := threading.Event())
    event.set()


def failure():
    with pytest.raises(ModelFailed) as caught:
        complete()
    return caught.value


def test_text_is_given_before_the_answer_ends(llm, over):
    def deltas():
        yield {"content": "One."}
        yield {"content": " Two." if over.wait(5) else " Too late."}

    llm.play(events(deltas()))
    growing = client.stream(Models(), "policy", HELLO)
    assert next(growing).text == "One."
    over.set()
    assert list(growing)[-1].text == "One. Two."


def test_each_purpose_has_its_model_and_only_two_fall_to_the_default(llm, scripted):
    other = scripted("other").endpoint
    found = [client.endpoint_for(Models(small=other.id), each) for each in ("policy", "judge", "small", "reasoning")]
    assert found == [llm.endpoint, llm.endpoint, other, None]
    with pytest.raises(ModelUnavailable, match="No model"):
        client.complete(Models(), "small", HELLO)


def test_a_request_has_the_endpoints_key_and_options_and_nothing_from_the_environment(scripted, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the server's own")
    keyless = scripted()
    keyed = scripted("keyed", sealed_key=seal(KEY), temperature=0, max_output=9, extra_body={"top_k": 3})
    for model in (keyless, keyed):
        model.play("Yes")
        complete(policy=model.endpoint.id)
    assert [model.server.asked[0].headers["Authorization"] for model in (keyless, keyed)] == [None, f"Bearer {KEY}"]
    assert {"temperature": 0, "max_tokens": 9, "top_k": 3, "model": "keyed"}.items() <= keyed.requests[0].items()


@pytest.mark.parametrize(
    ("answer", "message", "cause"),
    [
        (Reply("slow down", 429), "busy", "HTTP 429: slow down"),
        (Reply("oops", 503), "did not answer", "HTTP 503"),
        (Reply(f"bad key {KEY} " + KEY.replace("/", "\\/"), 401), "refused", "HTTP 401: bad key *** ***"),
        (Reply("", 307, {"Location": "/elsewhere"}), "refused", "HTTP 307"),
        (Reply("<html>Welcome"), "could not be read", "<html>Welcome"),
        (Reply(b"\xff\x00\xfe"), "could not be read", "not a chat completion"),
        (Reply({"choices": "none"}), "could not be read", "not a chat completion"),
        (Reply("[" * 5000), "could not be read", "not a chat completion"),
        (Reply(""), "could not be read", "not a chat completion"),
        (raw({"hello": 1}), "could not be read", "held no answer"),
        (raw(delta(content="Ye"), done=False), "broke off", "ended before"),
        (raw(delta(content="Ye"), {"error": {"message": "overloaded"}}), "broke off", "overloaded"),
        (raw(delta(tool_calls=[{"index": n, "function": {"name": "a"}} for n in range(101)])), "be read", "100 tools"),
        (iter([b"no HTTP at all\r\n\r\n"]), "did not answer", "does not speak HTTP"),
    ],
)
def test_a_failure_has_a_plain_message_and_a_cause_for_operators(scripted, answer, message, cause):
    model = scripted(sealed_key=seal(KEY))
    model.play(answer, "Yes")
    failed = failure()
    assert (message in str(failed), cause in failed.cause, cause in str(failed)) == (True, True, False)
    assert (len(model.server.asked), Endpoint.objects.get().last_error) == (1, failed.cause)
    complete()
    assert (Endpoint.objects.get().last_error, Usage.objects.get().failures) == ("", 1)


@pytest.mark.parametrize("first", [b"", HEAD])
def test_a_silent_server_is_given_up(scripted, over, first):
    def hang():
        yield first
        while not over.wait(0.01):
            yield b": alive\n\n" if first else b""

    scripted(timeout=0.1).play(hang())
    assert "within 0.1 seconds" in failure().cause


def test_an_endless_answer_is_given_up(llm, over):
    llm.play(events(iter(lambda: over.wait(0.005) or {"content": "la"}, True)))
    with pytest.raises(ModelFailed) as caught:
        list(Call(llm.endpoint, HELLO, seconds=0.1).run())
    assert "within 0.1 seconds" in caught.value.cause


def test_an_address_that_is_not_allowed_is_not_called(llm, settings):
    settings.ALLOW_HOSTS = ""
    assert ("ADSTEWARD_ALLOW_HOSTS" in failure().cause, llm.server.asked) == (True, [])


def test_the_fallback_answers_when_the_first_has_said_nothing(llm, scripted):
    spare = scripted("spare")
    spare.play("Yes")
    assert complete(recorder=(recorder := Recorder()), fallback=spare.endpoint.id).text == "Yes"
    assert [(step.input["endpoint"]["name"], step.status) for step in recorder.steps] == [
        ("scripted", "failed"),
        ("spare", "success"),
    ]


@pytest.mark.parametrize(("prompt", "script"), [(HELLO, [raw(delta(content="Ye"), done=False)]), (PICTURE, [])])
def test_but_not_after_words_nor_for_an_image_that_it_cannot_see(llm, scripted, prompt, script):
    spare = scripted("spare")
    llm.play(*script)
    with pytest.raises(ModelFailed):
        complete(prompt, fallback=spare.endpoint.id)
    assert spare.requests == []


def test_an_images_bytes_go_to_the_model_and_not_to_the_trace(llm):
    llm.play("A square.")
    complete(PICTURE, recorder := Recorder())
    assert ("AAAA" in llm.prompts[0], "AAAA" in str(recorder.steps[0].input)) == (True, False)


@pytest.mark.parametrize("budget", [{"daily_tokens": 1100}, {"daily_cost": 0.002}])
def test_a_spent_budget_stops_calls_until_the_next_day(scripted, budget):
    model = scripted(input_price=2, cached_price=0.5, output_price=8)
    counts = {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 400}}
    model.play(events([{"content": "Yes"}], counts), "Again")
    complete(**budget)
    assert usage.used_today() == (1100, pytest.approx(0.0022))
    with pytest.raises(ModelUnavailable, match="budget"):
        complete(**budget)
    Usage.objects.update(day=timezone.now().date() - timedelta(days=1))
    assert complete(**budget).text == "Again"


def test_a_stopped_call_is_counted(llm):
    llm.play("A rather long answer.")
    growing = client.stream(Models(), "policy", HELLO, recorder := Recorder())
    next(growing)
    growing.close()
    assert (recorder.steps[0].status, usage.used_today()[0] > 0) == ("stopped", True)


@pytest.mark.django_db(transaction=True)
def test_calls_run_side_by_side_and_all_are_counted(llm, organisation):
    together = threading.Barrier(6, timeout=20)

    def echo(request):
        together.wait()
        return request["messages"][0]["content"]

    def ask(text):
        try:
            with scope(organisation=organisation):
                return complete(Prompt([{"role": "user", "content": text}])).text
        finally:
            connection.close()

    llm.play(*[echo] * 6)
    texts = [f"Question {number} of several" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, texts)) == texts
    assert Usage.objects.get().calls == 6
