"""Tools in a browser: registered, missed, taught and used; written in the playground; and confirmed."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import answer_to, ask, log_in
from tests.loopback import Reply

QUESTION = "Any FS02 left on the shelves?"
CODE = "def run(arguments, context):\n    print('asked by', context['user'])\n    return {'tally': 1 / 0}\n"


@pytest.fixture
def operator(live, new_page):
    page = new_page(viewport={"width": 1440, "height": 900})
    log_in(page, live, "operator")
    return page


def register(page, name, description, method, url, sample):
    page.get_by_role("navigation", name="Main menu").get_by_role("link", name="Tools").click()
    page.get_by_role("link", name="New tool").click()
    page.get_by_label("Name", exact=True).first.fill(name)
    page.get_by_label("Description", exact=True).first.fill(description)
    page.get_by_label("Method").select_option(method)
    page.get_by_label("Address").fill(url)
    page.get_by_label("Questions that it should answer").fill(sample)
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator("h1")).to_contain_text(name)


def test_a_missed_question_reaches_its_tool_once_it_is_a_sample(live, service, operator, new_page):
    service.routes["/stock/FS02"] = Reply({"in_stock": 4217})
    register(operator, "check_stock", "Warehouse inventory", "GET", service.url + "/stock/{sku}", "库存查询")
    advertiser = new_page()
    log_in(advertiser, live, "advertiser")
    expect(ask(advertiser, QUESTION)).not_to_contain_text("check_stock")
    assert service.asked == []

    operator.goto("/traces/")
    operator.get_by_role("link", name=QUESTION).click()
    picker = operator.locator(".sample-offer", has_text="check_stock")
    if picker.locator("select").count():
        picker.locator("select").select_option("check_stock")
    picker.get_by_role("button", name="Positive").click()
    expect(operator.locator(".sample-offer .chosen")).to_be_visible()

    turn = ask(advertiser, QUESTION)
    expect(turn.locator(".card-facts")).to_contain_text("4217")
    service.routes["/stock/007"] = Reply({"in_stock": 0})
    turn.locator(".card-form summary").click()
    turn.get_by_label("sku").fill("007")
    expect(answer_to(advertiser, turn.get_by_role("button", name="Run").click)).to_contain_text("in_stock")
    assert service.downloads() == ["/stock/FS02", "/stock/007"]

    operator.goto("/tools/named/?name=check_stock")
    operator.get_by_role("link", name="Calls").click()
    expect(operator.locator("#list tbody tr")).to_have_count(2)


def test_a_write_is_sent_once_after_its_confirmation(live, service, operator):
    service.routes["/refunds/B52"] = Reply({"refund": "accepted"})
    register(operator, "refund", "Refunds", "POST", service.url + "/refunds/{order_id}", "Give a refund for order A1")
    operator.goto("/chat/")
    turn = ask(operator, "Give a refund for order B52")
    expect(turn.locator(".card-confirm")).to_contain_text("B52")
    assert [each for each in service.asked if each.method == "POST"] == []
    expect(answer_to(operator, turn.get_by_role("button", name="Confirm").click)).to_contain_text("accepted")
    operator.reload()
    expect(operator.locator(".card-confirm")).to_contain_text("Done")
    assert [each.path for each in service.asked if each.method == "POST"] == ["/refunds/B52"]


def test_the_playground_shows_what_was_printed_and_the_line_that_failed(operator):
    operator.goto("/tools/new/?kind=python")
    operator.get_by_label("Code", exact=True).fill(CODE)
    operator.get_by_role("button", name="Run").click()
    expect(operator.locator("#outcome")).to_contain_text("Line 3: ZeroDivisionError")
    expect(operator.locator("#outcome")).to_contain_text("asked by operator")
    operator.get_by_label("Code", exact=True).fill(CODE.replace("1 / 0", "6 * 7"))
    operator.keyboard.press("Control+Enter")
    expect(operator.locator("#outcome")).to_contain_text("42")
