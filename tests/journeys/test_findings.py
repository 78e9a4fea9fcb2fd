"""The demo is inspected on its first start, and a finding leads to its diagnosis."""

from playwright.sync_api import expect

from tests.journeys.steps import log_in


def test_a_finding_of_the_demo_opens_its_diagnosis(live, page):
    log_in(page, live, "advertiser")
    page.locator("nav").get_by_role("link", name="Findings", exact=True).first.click()
    # A sale can explain most of the demo's faults, but not this one.
    finding = page.get_by_role("row").filter(has_text="白领拉新: Fading click rate")
    expect(finding).to_contain_text("a day")
    finding.get_by_role("button", name="Diagnose").click()

    turn = page.locator(".turn")
    expect(turn.locator(".question")).to_contain_text("CTR fall")
    expect(turn.locator(".answer > footer")).to_be_attached()
    expect(turn.locator(".answer")).to_contain_text("白领拉新")
    expect(turn.locator(".answer .js-plotly-plot").first).to_be_visible()
