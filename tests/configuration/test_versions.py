from uuid import uuid4

import pytest

from apps.llm.prompts import shipped
from tests.configuration.conftest import said

LONG = "Would a parrot make a decent mascot for a shop?"


def test_a_draft_is_in_force_only_between_publishing_and_rolling_back(assistant):
    client, number = assistant.client, assistant.save(guards={"question_length": 20})
    assert (assistant.state["in_force"], assistant.state["draft"]) == (0, 1)
    assert "at most 20" not in said(assistant.ask(LONG))
    client.post(f"/assistant/versions/{number}/publish")
    assert "at most 20" in said(assistant.ask(LONG))
    assert client.post("/assistant/rollback").json()["number"] == 0
    assert "at most 20" not in said(assistant.ask(LONG))
    assert client.post("/assistant/rollback").status_code == 409
    actions = {each["action"] for each in client.get("/audit").json()["items"]}
    assert {"configuration.save", "configuration.publish", "configuration.roll_back"} <= actions


def test_only_an_operator_runs_a_turn_on_another_version(assistant, api, advertiser):
    number = assistant.save(guards={"question_length": 20})
    answer = assistant.ask(LONG, configuration=number)
    trace = assistant.client.get(f"/traces/{answer['additionalOutput']['trace_id']}").json()
    assert ("at most 20" in said(answer), trace["versions"]["configuration"]) == (True, number)

    def status(client, version):
        return client.post("/ask", {"input": LONG, "additionalInput": {"configuration": version}}).status_code

    assert status(api(advertiser), number) == 403
    assert [status(assistant.client, each) for each in (2, -1, 10**30)] == [404] * 3


def test_a_setting_that_is_left_out_keeps_its_value_and_no_change_adds_no_version(assistant):
    assistant.save(policy={"actions": 3})
    assistant.publish(policy={"confidence": 0.9})
    assert assistant.save(policy={"actions": 3}, prompts={"policy": shipped()["policy"]}) == 2
    policy = assistant.state["settings"]["policy"]
    assert (policy["actions"], policy["confidence"]) == (3, 0.9)
    [lines] = assistant.client.get("/assistant/comparison", {"old": 1, "new": 2}).json()["stretches"]
    changes = [(line["change"], line["text"].strip()) for line in lines if line["change"] != "same"]
    assert changes == [("removed", "confidence: 0.5"), ("added", "confidence: 0.9")]


def test_bad_or_stale_settings_are_not_saved(assistant):
    assistant.save(policy={"actions": 3})

    def status(settings, based_on=1):
        return assistant.client.post("/assistant/versions", {"settings": settings, "based_on": based_on}).status_code

    assert status({"policy": {"actions": 2}}, based_on=0) == 409
    for bad in ({"policy": {"actions": 7}}, {"polcy": {}}, {"guards": {"blocked_terms": [" "]}}, {"tools": None}):
        assert status(bad) == 422
    assert assistant.state["latest"] == 1


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"models": {"small": str(uuid4())}}, "does not exist: small"),
        ({"prompts": {"polcy": "Be brief."}}, "no prompts with these names: polcy"),
        ({"tools": {"excluded": ["ghost"]}}, "no tools with these names: ghost"),
        ({"tools": {"pinned": {"search_knowledge": 2}}}, "search_knowledge has no version 2"),
        ({"knowledge": {"scenario_id": str(uuid4())}}, "scenario does not exist"),
        ({"guards": {"blocked_terms": ["\u200b"]}}, "only invisible"),
    ],
)
def test_the_gate_names_what_is_missing(assistant, settings, reason):
    refusal = assistant.client.post(f"/assistant/versions/{assistant.save(**settings)}/publish")
    assert (refusal.status_code, assistant.state["in_force"]) == (409, 0)
    assert reason in refusal.json()["detail"]


def test_a_version_chooses_the_model_and_its_prompt(assistant, llm, scripted):
    other = scripted("other")
    number = assistant.save(models={"policy": str(other.endpoint.id)}, prompts={"policy": "Speak like a pirate."})
    other.play(("reply", {"text": "Ahoy."}))
    assert said(assistant.ask(LONG, configuration=number)) == "Ahoy."
    assert ("Speak like a pirate." in other.prompts[0], llm.requests) == (True, [])
