"""A sheet with headers of its own, from the account's page."""

from playwright.sync_api import expect

from tests.journeys.steps import drop, log_in


def test_unknown_columns_are_mapped_once_and_a_revision_is_undone(live, page):
    log_in(page, live, "operator")
    page.goto("/ads/")
    page.get_by_role("button", name="New account").click()
    page.get_by_label("Name").fill("Kept by hand")
    page.get_by_role("button", name="Create").click()
    expect(page).to_have_title("Kept by hand · AdSteward")
    page.wait_for_load_state()

    drop(page, "may.csv", b"When,Push,Outlay\n2026-05-01,Spring,10.50\n2026-05-02,Spring,20.25\n")
    for header, field in {"When": "date", "Push": "campaign", "Outlay": "spend"}.items():
        page.get_by_label(header).select_option(field)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator(".tile")).to_contain_text("30.75")

    page.get_by_role("link", name="Kept by hand").click()
    page.wait_for_load_state()
    drop(page, "revised.csv", b"Outlay,When,Push\n99.00,2026-05-02,Spring\n")
    expect(page.locator(".panel", has_text="Figures replaced")).to_contain_text("20.25")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#import")).to_contain_text("This import was undone.")
