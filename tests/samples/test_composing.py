import json

import pytest
from django.urls import reverse

from apps.tools.models import Sample
from apps.tools.samples.actions import add_samples
from tests.jobs.helpers import run_jobs


@pytest.fixture
def generate(api, operator, tool):
    add_samples(operator, tool, Sample.Kind.POSITIVE, ["What is my balance?"])
    add_samples(operator, tool, Sample.Kind.EVALUATION, ["Any money left?"])
    client = api(operator)

    def run(**body):
        started = client.post("/tools/balance/samples/augment", body)
        assert started.status_code == 202, started.text
        run_jobs()
        return client.get(f"/jobs/{started.json()['job_id']}").json()

    return run


def by_model():
    return set(Sample.objects.filter(origin=Sample.Origin.MODEL).values_list("text", "approved"))


def test_a_models_new_questions_wait_for_approval(generate, llm):
    first = ["what is my balance", "any money left", "还剩多少钱", "？？", 7, "x" * 1001]
    llm.play(f"```json\n{json.dumps(first)}\n```", json.dumps(["Funds?", "One too many"]))
    assert generate(count=2)["result"] == {"count": 2}
    assert by_model() == {("还剩多少钱", False), ("Funds?", False)}
    assert "What is my balance?" in llm.prompts[0]
    assert "Any money left?" not in "".join(llm.prompts)


def test_a_model_that_fails_midway_loses_nothing_and_the_page_says_why(generate, llm, browser, operator, tool):
    llm.play('["Funds?"]')
    assert (generate(count=5)["state"], by_model()) == ("failed", {("Funds?", False)})
    assert "the model is down" in browser(operator).get(reverse("samples:of_tool", args=[tool.id])).text


def test_a_model_that_talks_rubbish_is_asked_only_twice(generate, llm):
    llm.play(*["I like turtles."] * 3)
    assert "I like turtles." in generate()["error"]
    assert (len(llm.requests), by_model()) == (2, set())


def test_variation_needs_no_model_and_calls_none(api, operator, make, scripted):
    make("report", positive=["近7天的数据"])

    def augment(method):
        return api(operator).post("/tools/report/samples/augment", {"method": method})

    assert augment("model").status_code == 409
    model = scripted()
    assert {each["origin"] for each in augment("variation").json()["items"]} == {"varied"}
    assert model.requests == []


def test_the_page_generates_from_a_description_alone(browser, operator, make, llm):
    tool = make("hours", description="When the depot opens")
    llm.play('["Are you open?"]')
    url = reverse("samples:generate", args=[tool.id])
    assert "<progress" in browser(operator).post(url, {"count": 1, "method": "model"}, follow=True).text
    run_jobs()
    assert (by_model(), "When the depot opens" in llm.prompts[0]) == ({("Are you open?", False)}, True)
