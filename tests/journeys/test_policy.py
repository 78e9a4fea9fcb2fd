"""A model's answer in a browser: it streams, its figures show their sources, and it is given a screenshot."""

import json
import re
from threading import Event

import httpx
import pytest
from playwright.sync_api import expect

from tests.chat.samples import png
from tests.journeys.steps import send
from tests.journeys.test_chat import open_demo
from tests.scripted import Scripted, events

PASTE = """(bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def model(live, service):
    scripted = Scripted(service)
    headers = {"Authorization": f"Bearer {live.key()}"}
    with httpx.Client(base_url=f"{live.url}/api/v1", headers=headers, trust_env=False, timeout=30) as api:
        endpoint = {"name": "scripted", "base_url": scripted.url, "model": "scripted", "sees_images": True}
        added = api.post("/models", json=endpoint).raise_for_status().json()
        yield scripted
        api.delete(f"/models/{added['id']}").raise_for_status()


def reply_with_a_pause(first, rest, resume):
    opening = json.dumps({"text": first})[:-2]
    yield {"tool_calls": [{"index": 0, "id": "last", "function": {"name": "reply", "arguments": opening}}]}
    assert resume.wait(60)
    yield {"tool_calls": [{"index": 0, "function": {"arguments": json.dumps(rest)[1:] + "}"}}]}


def test_an_answer_about_a_screenshot_streams_and_shows_its_sources(live, page, model):
    resume = Event()

    def reply(request):
        spend = re.search(r"¥[\d,.]*\d", request["messages"][-1]["content"])[0]
        return events(reply_with_a_pause("I see your chart. ", f"The shop spent **{spend}**.", resume))

    model.play(("data_agent", {"question": "spend last week"}), reply)
    open_demo(page, live)
    page.locator("#question").focus()
    page.evaluate(PASTE, list(png()))
    send(page, "Does this match what the shop spent?")
    turn = page.locator(".turn")
    expect(turn.locator(".card-prose")).to_have_text("I see your chart.")
    expect(page.locator("#stop")).to_be_visible()
    page.reload()
    expect(turn.locator(".card-prose")).to_have_text("I see your chart.")
    resume.set()

    expect(turn.get_by_alt_text("Screenshot")).to_have_js_property("naturalWidth", 240)
    expect(page.locator("#pictures")).to_be_hidden()
    assert "data:image/png;base64," in model.prompts[0]
    turn.locator(".card-sourced").press("Enter")
    expect(turn.locator(".card-source:popover-open")).to_contain_text("Reading the reports")
    turn.get_by_role("link", name="Open this step in the trace").click()
    expect(page.locator(":target")).to_contain_text("data_agent")
