"""The workbench by keyboard alone: what static/js/labelling.js does."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, log_in

QUESTIONS = ["Who mends the zither?", "Where was my zither sent on its long voyage?"]
PRESS = "(field, init) => field.dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, ...init}))"
SELECT = "answer => getSelection().selectAllChildren(answer)"


def test_an_annotator_labels_skips_and_corrects_by_keyboard(live, new_page, console_errors):
    page = new_page()
    log_in(page, live, "operator")
    page.goto("/evaluation/labelling/queues/new/")
    page.get_by_label("Name").fill("Zithers")
    page.get_by_label("The question has one of these words").fill("zither")
    page.get_by_role("button", name="Save").click()
    page.goto("/chat/")
    for question in QUESTIONS:
        (down := ask(page, question).get_by_role("button", name="Not helpful")).click()
        expect(down).to_have_attribute("aria-pressed", "true")

    page = new_page()
    log_in(page, live, "annotator")
    page.get_by_label("Queue").select_option(label="Zithers")
    question, keys = page.locator(".frozen-last .frozen-question"), page.keyboard
    expect(page.locator("[name=queue] [selected]")).to_have_text("Zithers")
    keys.press("Enter")
    expect(page.locator(".errorlist")).to_have_text("Choose good or bad first.")

    # With an input method on, a letter's key says only where it is.
    page.locator(".bench-case").evaluate(PRESS, {"key": "Process", "code": "KeyB", "keyCode": 229})
    expect(page.get_by_label("Wrong or poor")).to_be_checked()
    question.evaluate(SELECT)
    keys.type("x5q2nsaws go by")
    page.get_by_label("Note").evaluate(PRESS, {"key": "Enter", "ctrlKey": True, "isComposing": True})
    keys.type(" too")
    keys.press("Control+Enter")
    expect(question).to_have_text(QUESTIONS[1])
    expect(page.locator("#saved")).to_contain_text("Out of scope")

    keys.type("gndraft")
    keys.press("Escape")
    keys.press("z")
    expect(page.get_by_label("Note")).to_have_value("saws go by too")
    expect(page.get_by_label("Forbidden phrases")).to_have_value(QUESTIONS[0])
    expect(page.locator("[name=accuracy]:checked")).to_have_value("2")
    keys.type("g\n")
    expect(page.locator("#saved")).to_contain_text("Good answer")
    expect(page.get_by_label("Note")).to_have_value("draft")

    keys.press("Shift+K")
    expect(page.locator(".toast")).to_contain_text("needs the right answer")
    keys.press("s")
    expect(page.locator("#bench")).to_contain_text("Nothing waits for you")
    keys.press("u")
    expect(question).to_have_text(QUESTIONS[1])
    assert all("409" in each for each in console_errors)
    console_errors.clear()
