"""A story in a browser: written in the form, dry-run, published, and triggered from the chat."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, log_in
from tests.journeys.test_tools import register
from tests.loopback import Reply


def test_a_story_written_in_the_form_answers_in_the_chat(live, service, new_page):
    service.routes["/crates/CR1001"] = Reply({"depot": "Ningbo"})
    service.routes["/crates/CR2002"] = Reply({"depot": "Yiwu"})
    page = new_page(viewport={"width": 1440, "height": 900})
    log_in(page, live, "operator")
    register(page, "find_crate", "Depot records", "GET", service.url + "/crates/{code}", "仓位查询")

    page.get_by_role("navigation", name="Main menu").get_by_role("link", name="Stories").click()
    page.get_by_role("link", name="New story").click()
    page.get_by_label("Name", exact=True).fill("crate_depot")
    page.get_by_label("Trigger samples").fill("Which depot holds crate CR1001?\nWhere is crate {crate} kept?")
    page.get_by_role("button", name="Add a slot").click()
    slot = page.get_by_role("group", name="Slot 1")
    slot.get_by_label("Name", exact=True).fill("crate")
    slot.get_by_label("Pattern").fill(r"CR\d{4}")
    page.get_by_role("button", name="Call a tool").click()
    call = page.get_by_role("group", name="Call a tool 1")
    call.get_by_label("Tool", exact=True).select_option("find_crate")
    call.get_by_label("code", exact=True).select_option(label="crate")
    call.get_by_label("Name of its result").fill("found")
    expect(page.locator("#diagram")).to_contain_text("find_crate → found")
    expect(page.get_by_label("Insert a value").locator("option[value='@found']")).to_be_attached()

    text = page.get_by_role("group", name="Text 1").get_by_label("Text", exact=True)
    text.fill("Crate {crate} waits in {lost.depot}.")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.get_by_role("group", name="Text 1")).to_contain_text("There is no slot or step named lost.")
    text.fill("Crate {crate} waits in {found.depot}.")

    page.get_by_label("Question", exact=True).fill("Which depot holds crate CR1001?")
    page.get_by_role("button", name="Dry run").click()
    expect(page.locator("#outcome")).to_contain_text("Crate CR1001 waits in Ningbo.")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator("h1")).to_contain_text("crate_depot")
    address = page.url

    advertiser = new_page()
    log_in(advertiser, live, "advertiser")
    expect(ask(advertiser, "Which depot holds crate CR2002?")).to_contain_text("Crate CR2002 waits in Yiwu.")

    page.goto(f"{address}runs/")
    expect(page.locator("#list tbody tr")).to_contain_text(["Answered"])
    page.get_by_role("link", name="Which depot holds crate CR2002?").click()
    expect(page.locator("#main")).to_contain_text("Yiwu")
