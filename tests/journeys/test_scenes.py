"""A scene for an HTTP tool: asked for, edited, released, seen in chat, and rolled back."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, log_in
from tests.journeys.test_tools import register
from tests.loopback import Reply

QUESTION = "How many parcels wait at depot N7?"
CODE = """def transform(data):
    tile = {"label": "Parcels in the queue", "value": data["waiting"], "format": "count"}
    return {"blocks": [{"type": "figures", "items": [tile]}]}
"""


def test_a_scene_goes_from_a_request_to_the_chat_and_back(live, service, new_page):
    service.routes["/depots/N7"] = Reply({"waiting": 4217, "delivered": 96})
    operator, advertiser = new_page(viewport={"width": 1440, "height": 900}), new_page()
    log_in(operator, live, "operator")
    register(operator, "depot_load", "Parcels at a depot", "GET", service.url + "/depots/{depot}", QUESTION)
    log_in(advertiser, live, "advertiser")
    expect(ask(advertiser, QUESTION).locator(".card-facts")).to_contain_text("4217")

    operator.get_by_role("link", name="Card", exact=True).click()
    expect(operator.locator("#calls")).to_contain_text("4217")
    operator.get_by_label("Key figures").check()
    operator.get_by_label("Requirement").fill("Show how many parcels wait.")
    operator.get_by_role("button", name="Create and generate").click()
    operator.get_by_role("link", name="Check v1").click()
    operator.get_by_role("button", name="Approve for everybody").click()
    expect(operator.locator("#gate")).to_contain_text("v1 is the stable version")

    operator.get_by_role("link", name="Edit", exact=True).click()
    operator.get_by_label("Code", exact=True).fill(CODE.replace('"waiting"', '"queue"'))
    expect(operator.locator("#preview")).to_contain_text("Line 2: KeyError")
    expect(operator.locator("code-editor.marked")).to_be_visible()
    operator.get_by_label("Code", exact=True).fill(CODE)
    expect(operator.locator("#preview .card")).to_contain_text("Parcels in the queue")
    operator.get_by_role("button", name="Save and check").click()
    expect(operator.locator(".diff .added").filter(has_text="Parcels in the queue")).to_be_visible()
    operator.get_by_role("button", name="Approve for everybody").click()
    expect(operator.locator("#gate")).to_contain_text("v2 is the stable version")
    expect(ask(advertiser, QUESTION).locator(".card")).to_contain_text("Parcels in the queue")

    operator.get_by_role("link", name="Versions").click()
    operator.get_by_role("button", name="Roll back to v1").click()
    expect(operator.locator(".topbar")).to_contain_text("Published v1")
    card = ask(advertiser, QUESTION).locator(".card")
    expect(card).to_contain_text("4,217")
    expect(card).not_to_contain_text("Parcels in the queue")

    service.routes["/depots/N7"] = Reply({"depot": {"queued": 12, "done": 3}})
    operator.locator(".tabs").get_by_role("link", name="Overview").click()
    operator.get_by_role("button", name="Patrol now").click()
    expect(operator.get_by_role("button", name="Repair from this input")).to_be_visible()
