import pytest
from django_scopes import scope

from apps.configuration.settings import Models
from apps.llm import client
from apps.llm.messages import Prompt
from apps.traces.models import Step, Trace
from apps.traces.recorder import Recorder
from apps.traces.values import money
from tests.loopback import Reply
from tests.policy.conftest import configure, reply  # noqa: F401
from tests.scripted import events
from tests.traces.samples import record

QUESTION = "写一首关于秋天的诗"


@pytest.fixture
def trace(scripted, advertiser):
    call = {"id": "c1", "type": "function", "function": {"name": "look", "arguments": '{"at": "<i>earlier"}'}}
    schema = {"properties": {"confidence": {}, "text": {}}}
    prompt = Prompt(
        [
            {"role": "system", "content": "<i>rules"},
            {"role": "user", "content": [{"type": "text", "text": "<i>asked"}]},
            {"role": "assistant", "content": None, "tool_calls": [call], "reasoning_content": "<i>mused"},
            {"role": "tool", "tool_call_id": "c1", "content": "<i>found"},
        ],
        [{"type": "function", "function": {"name": "look", "description": "<i>looks", "parameters": schema}}],
        dropped=["<i>left out"],
    )
    model, recorder = scripted(input_price=2, output_price=8), Recorder()
    deltas = [{"reasoning": "<i>thought"}, {"content": "<i>said"}]
    model.play(*(events(deltas, {"prompt_tokens": 1000, "completion_tokens": 50}) for _ in range(2)))
    with scope(organisation=advertiser.organisation):
        for _ in range(2):
            client.complete(Models(), "policy", prompt, recorder)
        recorder.store(trace := Trace(organisation=advertiser.organisation, member=advertiser, status="success"))
    return trace


def test_an_operator_reads_what_the_model_saw_and_said(trace, operator, browser, api):
    html = browser(operator).get(trace.get_absolute_url()).text
    laid_out = html.partition("<summary>JSON")[0]
    for text in ("rules", "asked", "earlier", "mused", "found", "looks", "left out", "thought", "said"):
        assert f"&lt;i&gt;{text}" in laid_out
    assert ("<i>" in html, 'id="step-2"' in html) == (False, True)
    tool = api(operator).get(f"/traces/{trace.id}").json()["steps"][0]["input"]["tools"][0]
    assert list(tool["function"]["parameters"]["properties"]) == ["confidence", "text"]


def test_tokens_and_cost_are_on_the_page_the_list_and_the_api(trace, operator, browser, api):
    record(operator)
    pages = browser(operator)
    listed = pages.get("/traces/", {"sort": "-used"})
    assert (listed.context["page"][0], "2,100" in listed.text, "0.0048" in listed.text) == (trace, True, True)
    assert all(text in pages.get(trace.get_absolute_url()).text for text in ("2,000", "0.0048"))
    item = api(operator).get("/traces").json()["items"][1]
    assert (item["prompt_tokens"], item["output_tokens"], item["cost"]) == (2000, 100, pytest.approx(0.0048))


def test_a_step_is_found_by_a_part_of_its_input(trace, scoped):
    messages = trace.steps.first().input["messages"]
    assert [Step.objects.filter(input__messages=each).count() for each in (messages, messages[1:])] == [2, 0]


def test_a_small_cost_keeps_its_digits():
    assert [money(each) for each in (0, 0.000042, 0.5, 1234.567)] == ["0.00", "0.000042", "0.50", "1,234.57"]


def test_the_asker_sees_no_prompt_and_no_unchecked_word(llm, scripted, configure, advertiser, operator, api, browser):  # noqa: F811
    slow = scripted("slow")
    configure(models={"reasoning": slow.endpoint.id})
    slow.play("PONDERED")
    llm.play(
        [("MADE_UP", {"x": "SMUGGLED"}), ("deep_think", {"problem": "PUZZLE"})],
        ("ask_user", {"question": "ASKED 76,543?", "options": 3}),
        reply("CLAIMED 98,765."),
        Reply("INTERNAL", 500),
    )
    asker = api(advertiser)
    envelope = asker.post("/ask", {"input": QUESTION})
    path = f"/traces/{envelope.json()['additionalOutput']['trace_id']}"
    secrets = [
        "PONDERED",
        "MADE_UP",
        "SMUGGLED",
        "PUZZLE",
        "ASKED",
        "76,543",
        "CLAIMED",
        "98,765",
        "INTERNAL",
        "system",
    ]
    for shown in (envelope, asker.get(path), browser(advertiser).get(f"{path}/")):
        assert (shown.status_code, [each for each in secrets if each in shown.text]) == (200, [])
    for shown in (api(operator).get(path), browser(operator).get(f"{path}/")):
        assert [each for each in secrets if each not in shown.text] == []


def test_the_askers_page_shows_tools_results_and_no_operators_link(advertiser, browser):
    html = browser(advertiser).get(record(advertiser, output={"spend": 4321}).get_absolute_url()).text
    assert "4321" in html
    assert not any(link in html for link in ('href="/traces/"', 'href="/tools/', 'href="/knowledge/', "hx-get"))
