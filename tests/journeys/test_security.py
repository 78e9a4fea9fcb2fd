from playwright.sync_api import expect


def test_an_inline_script_does_not_run_and_would_fail_a_journey(page, console_errors):
    page.goto("/api/v1/docs")
    with page.expect_console_message(lambda message: message.type == "error"):
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None
    assert ["Content Security Policy" in each for each in console_errors] == [True]
    console_errors.clear()


def test_the_api_reference_is_browsed_by_tag_and_loads_nothing_from_elsewhere(page, live):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_placeholder("Filter by tag").fill("jobs")
    page.locator('[data-tag="jobs"]').click()
    page.get_by_text("List Jobs").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    assert [url for url in asked if not url.startswith((live.url, "data:"))] == []
