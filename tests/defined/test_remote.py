import json

import pytest
from django.urls import reverse

from tests.knowledge.core.conftest import Base
from tests.loopback import Reply

QUESTION, KEY, TASKS = "When is unused balance returned?", "sk-remote-secret", "/ap/v1/agent/tasks"
STEPS = f"{TASKS}/t1/steps"


def step(output="", **more):
    return Reply({"task_id": "t1", "step_id": "s1", "status": "completed", "is_last": True, "output": output} | more)


@pytest.fixture
def register(serve, api, operator):
    def add(allowed=True, path="", **spec):
        server = serve(allowed)
        server.routes |= {TASKS: Reply({"task_id": "t1"}), STEPS: step("Soon.")}
        definition = {"kind": "remote", "label": "Bank", "description": "Balances", "url": server.url + path, **spec}
        body = {"name": "bank", "definition": definition, "key": KEY, "samples": [QUESTION], "publish": True}
        assert api(operator).post("/agents", body).status_code == 200
        return server

    return add


@pytest.mark.parametrize("path", ["", "/ap/v1/", TASKS])
def test_it_is_sent_the_question_with_its_key_and_its_words_stay_text(register, ask, path):
    server = register(path=path)
    server.routes[STEPS] = step(f"![x](https://a.example/x) {KEY}")
    answer = ask(QUESTION)
    assert (answer.text, answer.blocks("markdown")) == ("Bank\n![x](https://a.example/x) ***", [])
    assert json.loads(server.asked[0].body)["input"] == QUESTION
    assert {each.headers["Authorization"] for each in server.asked} == {f"Bearer {KEY}"}


def test_steps_are_taken_until_the_last_and_a_running_one_is_awaited(register, ask):
    server, steps = register(), iter([step("Looking.", is_last=False), step(status="running", is_last=False)])
    server.routes |= {STEPS: lambda _asked: next(steps), f"{STEPS}/s1": step("Done.")}
    assert ask(QUESTION)["output"] == {"text": "Done."}


def test_unsupported_passes_the_question_on(register, ask, api, operator):
    base = Base(api(operator))
    base.add(base.source(), refunds="Unused balance is returned within seven working days.")
    server = register()
    server.routes[STEPS] = step("No idea.", additional_output={"status": "unsupported"})
    assert (ask(QUESTION)["outputType"], len(server.asked)) == ("answer", 2)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("<html>"), "not Agent Protocol"),
        (Reply("no", 401), "401"),
        (step(is_last=False), "20 steps"),
        (step("x" * 300_000), "KB"),
        (step("Broken", additional_output={"status": "failed"}), "Broken"),
    ],
)
def test_a_bad_server_is_a_plain_failure(register, ask, reply, cause):
    register().routes[STEPS] = reply
    answer = ask(QUESTION)
    assert answer["status"] == "failed"
    assert cause in answer.text


def test_the_time_limit_covers_every_step(register, ask):
    server = register(seconds=0.2)
    server.routes[STEPS] = server.otherwise = step(status="running")
    assert "0.2 seconds" in ask(QUESTION).text


def test_a_private_address_that_is_not_allowed_is_not_reached(register, ask):
    server = register(allowed=False)
    assert (ask(QUESTION)["status"], server.asked) == ("failed", [])


def test_one_that_writes_is_asked_only_after_confirmation(register, ask):
    server = register(writes=True)
    answer = ask(QUESTION)
    assert (answer["outputType"], server.asked) == ("confirmation", [])
    assert "Soon." in ask("Confirm", action={"confirm": answer["output"]["id"]}).text


def test_its_key_is_never_shown_and_never_follows_a_new_address(register, serve, api, operator, browser):
    register()
    shown = api(operator).get("/agents/bank")
    assert KEY not in shown.text + browser(operator).get(reverse("agents:edit", args=[shown.json()["id"]])).text
    moved = {"definition": shown.json()["definition"] | {"url": serve().url}, "publish": True}
    assert "No credential" in api(operator).put("/agents/bank", moved).json()["detail"]
