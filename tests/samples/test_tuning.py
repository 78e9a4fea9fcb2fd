import json
from datetime import date, timedelta

import pytest

from apps.tools.checking import misfits
from apps.tools.models import Sample
from apps.tools.samples.actions import add_samples

PARAMETERS = {
    "type": "object",
    "properties": {"day": {"type": "string", "format": "date"}, "order_id": {"type": "string", "pattern": r"^A\d{4}$"}},
    "required": ["day", "order_id"],
}


@pytest.fixture
def export(api, operator):
    def lines(**query):
        found = map(json.loads, api(operator).get("/tool-samples/export", query).content.splitlines())
        return {line["messages"][1]["content"]: line for line in found}

    return lines


def names_in(line):
    return [each["function"]["name"] for each in line["tools"]]


def test_a_call_holds_what_the_question_states_and_fits_the_schema_offered(make, export):
    make("track", parameters=PARAMETERS, positive=["订单A1023昨天到哪了", "订单A1023到哪了"])
    arguments = {}
    for question, line in export(tool="track").items():
        (call,) = line["messages"][2]["tool_calls"]
        assert (call["type"], call["function"]["name"]) == ("function", "track")
        arguments[question] = json.loads(call["function"]["arguments"])
        assert misfits(arguments[question], line["tools"][0]["function"]["parameters"]) == ""
        today = date.fromisoformat(line["messages"][0]["content"][-11:-1])
    assert arguments == {
        "订单A1023昨天到哪了": {"order_id": "A1023", "day": str(today - timedelta(1))},
        "订单A1023到哪了": {"order_id": "A1023"},
    }


def test_a_negative_is_declined_unless_another_tool_answers_it(make, export):
    make("refund", positive=["refund it"])
    make("balance", negative=["refund it", "tell a joke"])
    lines = export()
    assert names_in(lines["refund it"]) == ["balance", "refund"]
    assert lines["refund it"]["messages"][2]["tool_calls"][0]["function"]["name"] == "refund"
    assert names_in(lines["tell a joke"]) == ["balance"]
    assert set(lines["tell a joke"]["messages"][2]) == {"role", "content"}


def test_evaluation_and_waiting_samples_stay_out_of_training(operator, make, tool, export):
    make("refund", negative=["held out"], positive=["kept"])
    add_samples(operator, tool, Sample.Kind.EVALUATION, ["held out"])
    add_samples(operator, tool, Sample.Kind.POSITIVE, ["waiting"], Sample.Origin.VARIED)
    assert (list(export()), list(export(format="evaluation"))) == (["kept"], ["held out"])
