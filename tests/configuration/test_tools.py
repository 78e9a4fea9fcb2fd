import pytest

from tests.agents.conftest import TODAY, account  # noqa: F401
from tests.configuration.conftest import said

QUESTION = "when does the warehouse open"


def code(hour):
    return f"def run(arguments, context):\n    return {{'opens': '{hour}'}}\n"


@pytest.fixture
def hours(make, assistant):
    """Version 1 says eight, and version 2, which is published, nine."""
    make("hours", description="Opening hours of the depot", code=code("eight"), positive=[QUESTION])
    second = {"kind": "python", "description": "Timetable", "code": code("nine")}
    assert assistant.client.post("/tools/hours/versions", second).status_code == 200
    assert assistant.client.post("/tools/hours/publish").status_code == 200


def recalled(assistant, query):
    return assistant.client.post("/tools/recall", {"query": query, "tags": ["controller_agent"]}).json()["tools"]


def test_a_pinned_version_is_recalled_and_run_and_keeps_its_tool(assistant, hours):
    assert "nine" in str(assistant.ask(QUESTION)["output"])
    assert recalled(assistant, "Timetable")[0]["nearest"]["text"] == "Timetable"
    assistant.publish(tools={"pinned": {"hours": 1}})
    assert "eight" in str(assistant.ask(QUESTION)["output"])
    assert "nine" in str(assistant.ask(QUESTION, configuration=0)["output"])
    assert recalled(assistant, "hours of the depot")[0]["nearest"]["text"] == "Opening hours of the depot"
    assert "configuration" in assistant.client.delete("/tools/hours").json()["detail"]


def test_an_excluded_tool_is_not_recalled_offered_or_run(assistant, hours, llm):
    assistant.publish(tools={"excluded": ["hours"]})
    assert recalled(assistant, QUESTION) == []
    llm.play(("hours", {}), ("reply", {"text": "I cannot tell."}))
    assistant.ask(QUESTION)
    assert "hours" not in llm.offered(0)
    assert "nine" not in llm.prompts[1]
    assert "switched off" in assistant.ask("Hours", action={"tool": "hours"})["additionalOutput"]["text"]


def test_a_model_is_offered_no_more_tools_than_the_version_says(assistant, make, llm):
    for name in ("depot_a", "depot_b", "depot_c"):
        make(name, positive=[f"{QUESTION} for {name[-1]}"])
    assistant.publish(tools={"offered": 2})
    llm.play(("reply", {"text": "Soon."}))
    assistant.ask(QUESTION)
    assert sum(name.startswith("depot_") for name in llm.offered()) == 2


def test_an_excluded_built_in_tool_stops_its_agent(assistant, account):  # noqa: F811
    given = {"account_id": str(account.id), "today": TODAY}
    number = assistant.save(tools={"excluded": ["query_reports"]})
    assert assistant.ask("spend last week", **given)["status"] == "success"
    refused = assistant.ask("spend last week", configuration=number, **given)
    assert (refused["status"], "switched off" in said(refused)) == ("unsupported", True)


def test_a_versions_threshold_replaces_the_scenarios(assistant):
    question = "Is a voucher ever refunded?"
    assistant.client.post("/knowledge/answers", {"question": question, "answer": "A voucher is never refunded."})
    number = assistant.save(knowledge={"threshold": 5})
    assert assistant.ask(question)["outputType"] == "answer"
    assert assistant.ask(question, configuration=number)["status"] == "unsupported"
