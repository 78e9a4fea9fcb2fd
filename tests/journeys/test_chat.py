"""The workspace in a browser: what static/js/chat*.js and htmx do."""

from playwright.sync_api import expect

from tests.journeys.steps import answer_to, answers_held, ask, log_in, send

DEMO = "青禾女装 (Demo) · Simulated"


def open_demo(page, live, username="advertiser"):
    log_in(page, live, username)
    page.goto("/chat/")
    page.get_by_label("Ad account", exact=True).select_option(label=DEMO)
    expect(page.locator("#welcome")).to_contain_text("simulated shop")


def test_a_conversation_is_rated_traced_renamed_found_and_deleted(live, new_page, console_errors):
    page = new_page(viewport={"width": 1440, "height": 900})
    open_demo(page, live, "operator")
    turn = answer_to(page, page.locator("#welcome .suggestions button").first.click)
    expect(turn.locator("footer").last).to_contain_text("Simulated")
    turn.get_by_role("button", name="Not helpful").click()
    expect(turn.get_by_role("button", name="Not helpful")).to_have_attribute("aria-pressed", "true")
    turn.get_by_role("link", name="Trace").click()
    expect(page.locator("#main")).to_contain_text("Not helpful")
    page.go_back()

    listed = page.locator("#conversation-list")
    listed.locator(".current").hover()
    listed.locator(".current").get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Title").fill("<i>Monday</i>")
    page.keyboard.press("Enter")
    expect(page.locator("#chat-title")).to_have_text("<i>Monday</i>")

    page.get_by_label("Search conversations").fill("tuesday")
    expect(listed).to_have_text("No conversation matches.")
    page.get_by_label("Search conversations").fill("monday")
    listed.get_by_role("link", name="<i>Monday</i>").hover()
    page.once("dialog", lambda dialog: dialog.accept())
    listed.get_by_role("button", name="Delete").click()
    expect(page).to_have_url("/chat/")
    expect(listed).not_to_contain_text("Monday")
    # If the socket hears of the deletion first, the page looks its conversation up.
    assert all("404" in error for error in console_errors)
    console_errors.clear()


def test_a_stopped_question_can_be_asked_again(live, page):
    open_demo(page, live)
    with answers_held(live):
        send(page, "top 2 campaigns by spend")
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.locator(".turn")).to_contain_text("Stopped.")
    again = answer_to(page, page.get_by_role("button", name="Ask again").click)
    expect(again.locator("tbody tr")).to_have_count(2)


def test_a_dropped_socket_loses_neither_the_answer_nor_the_next_question(live, page):
    page.add_init_script("WebSocket = class extends WebSocket { send(data) { super.send(data); window.used = this; } }")
    open_demo(page, live)
    with answers_held(live):
        send(page, "top 2 campaigns by spend")
        expect(page.locator(".turn[aria-busy]")).to_be_visible()
        page.locator("#question").fill("their ROI")
        page.evaluate("used.close(), document.getElementById('send').click()")
    expect(page.locator(".turn .question")).to_have_text(["top 2 campaigns by spend", "their ROI"])
    expect(page.locator(".turn tbody tr")).to_have_count(4)


def test_on_a_phone_an_input_method_keeps_its_enter_and_an_answer_fits(live, new_page):
    page = new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    open_demo(page, live)
    box = page.locator("#question")
    box.fill("hua fei")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("hua fei")

    turn = ask(page, "过去7天每天的花费、点击量、成交金额和ROI")
    expect(turn.locator("card-plot svg").first).to_be_visible()
    assert page.locator("#scroller").evaluate("each => each.scrollWidth <= 390")
