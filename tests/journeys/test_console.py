"""The shell in a browser: what static/js/console.js and htmx do."""

import re

from playwright.sync_api import expect

from tests.cast import PASSWORD
from tests.journeys.steps import log_in


def test_a_colleague_is_invited_found_and_disabled(live, page, new_page):
    log_in(page, live, "operator")
    expect(page).to_have_title("Overview · AdSteward")
    page.goto("/members/invite/")
    page.get_by_label("User name").fill("newcomer")
    page.get_by_label("Role").select_option("annotator")
    page.get_by_role("button", name="Make the link").click()

    guest = new_page()
    guest.goto(page.get_by_label("Password link").input_value())
    guest.get_by_label("New password", exact=True).fill(PASSWORD)
    guest.get_by_label("New password again").fill(PASSWORD)
    guest.keyboard.press("Enter")
    expect(guest).to_have_title("Labelling · AdSteward")
    guest.get_by_role("link", name="My labels").click()

    page.goto("/members/")
    page.get_by_role("link", name="Added").click()
    expect(page).to_have_url(re.compile("sort=created_at"))
    page.keyboard.press("/")
    page.keyboard.type("newcomer")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page).to_have_url(re.compile("q=newcomer.*sort=created_at"))

    page.get_by_label("Select all").check()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Disable").click()
    expect(page.locator("tbody tr")).to_contain_text(["Disabled"])

    # Her open page learns of it at its next request.
    guest.get_by_role("searchbox").fill("x")
    expect(guest).to_have_title("Log in · AdSteward")


def test_the_shell_suits_a_phone_in_shanghai(live, new_page):
    page = new_page(viewport={"width": 390, "height": 760}, timezone_id="Asia/Shanghai", color_scheme="dark")
    log_in(page, live, "operator")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("link", name="API keys")).to_be_hidden()

    page.get_by_role("button", name="Main menu").click()
    page.get_by_role("button", name="Light or dark").click()
    page.get_by_role("button", name="中文").click()
    expect(page).to_have_title("概览 · AdSteward")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")

    page.goto("/audit/")
    moment = page.locator("time").first
    utc_hour = int(moment.get_attribute("datetime")[11:13])
    expect(moment).to_contain_text(f" {(utc_hour + 8) % 24:02}:")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_phone_shows_the_current_tab_and_the_whole_title(live, new_page):
    page = new_page(viewport={"width": 390, "height": 760})
    log_in(page, live, "operator")
    page.goto("/search/model/")
    expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.95)

    page.goto("/knowledge/")
    page.get_by_role("link", name="Advertising help").click()
    expect(page).to_have_title("Advertising help · AdSteward")
    assert page.locator("h1").evaluate("title => title.scrollWidth <= title.clientWidth")


def test_a_failed_htmx_request_says_so_and_leaves_the_page(live, page, console_errors):
    log_in(page, live, "operator")
    page.goto("/members/")
    page.route("**/members/?*", lambda route: route.continue_(url=f"{live.url}/nowhere/"))
    page.get_by_role("link", name="Added").click()
    expect(page.get_by_role("alert")).to_contain_text("does not exist")
    expect(page.get_by_role("link", name="Added")).to_be_visible()
    expect(page).to_have_url("/members/")
    assert all("404" in error for error in console_errors)
    console_errors.clear()
