"""From a thumbs-down to the asker's pop-up, with each role in a browser of its own."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, log_in

QUESTION = "How soon is the brass lantern voucher posted?"
FACT = "within 15 working days"


def lane(page, state):
    return page.locator(f".lane[data-state={state}] .ticket-card").filter(has_text=QUESTION)


def test_a_bad_answer_ends_as_a_fix_and_a_word_to_its_asker(live, new_page):
    advertiser, annotator, operator = new_page(), new_page(), new_page()
    log_in(advertiser, live, "advertiser")
    turn = ask(advertiser, QUESTION)
    turn.get_by_role("button", name="Not helpful").click()
    expect(turn.get_by_role("button", name="Not helpful")).to_have_attribute("aria-pressed", "true")
    advertiser.locator("#question").fill("half a ")

    # Other journeys leave cases too, so the annotator looks this one up.
    log_in(annotator, live, "annotator")
    annotator.goto("/evaluation/cases/?q=lantern")
    case_id = annotator.get_by_role("link", name=QUESTION).get_attribute("href").split("/")[-2]
    annotator.goto(f"/evaluation/labelling/cases/{case_id}/")
    annotator.keyboard.type(f"bm{FACT}")
    annotator.keyboard.press("Control+Enter")
    expect(annotator.locator("#saved")).to_contain_text("On a ticket")

    log_in(operator, live, "operator")
    operator.goto("/tickets/")
    lane(operator, "open").get_by_role("link").press("Shift+ArrowRight")
    expect(lane(operator, "in_progress").get_by_role("link")).to_be_focused()
    lane(operator, "in_progress").drag_to(operator.locator("#lane-resolved"))
    expect(operator.locator("#standing")).to_contain_text("Cases that still fail: 1.")
    expect(operator.locator(".replayed .alert")).to_contain_text(FACT)
    expect(advertiser.locator(".popup")).to_have_count(0)

    operator.get_by_role("button", name="Add an answer").click()
    operator.locator("#fix_answer").fill(f"The voucher is posted {FACT}.")
    with operator.expect_navigation():
        operator.locator("#fix-dialog").get_by_role("button", name="Save").click()
    with advertiser.expect_response("**/shown/"):
        operator.get_by_role("button", name="Replay and resolve").click()
    expect(operator.locator("#state")).to_contain_text("Resolved")
    expect(operator.locator(".replayed .frozen-answer")).to_contain_text(FACT)

    expect(advertiser.locator(".popup")).to_contain_text(QUESTION)
    advertiser.keyboard.type("thought")
    expect(advertiser.locator("#question")).to_have_value("half a thought")
    advertiser.keyboard.press("F6")
    advertiser.keyboard.press("Enter")
    expect(advertiser.locator(".turn .question")).to_have_text([QUESTION, QUESTION])
    expect(advertiser.locator(".turn .answer").last).to_contain_text(FACT)
    expect(advertiser.locator("#question")).to_have_value("half a thought")
    expect(advertiser.locator(".popup, #popup-due[data-due]")).to_have_count(0)
