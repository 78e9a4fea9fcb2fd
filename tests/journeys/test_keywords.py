"""An advertiser asks for keywords, unticks some and exports the rest."""

from playwright.sync_api import expect

from tests.journeys.steps import ask, download, log_in


def test_ticks_survive_sorting_and_choose_what_is_exported(live, new_page):
    page = new_page(locale="zh-CN")
    log_in(page, live, "advertiser")
    page.get_by_label("广告账户", exact=True).select_option(label="青禾女装 (Demo) · 模拟数据")
    table = ask(page, "推荐关键词").locator(".card-tickable").first
    word = table.locator("tbody label").first.inner_text()
    table.locator("[data-tick-all]").uncheck()
    expect(table.get_by_role("button", name="CSV")).to_be_disabled()
    table.get_by_role("checkbox", name=word, exact=True).press("Space")
    table.get_by_role("button", name="建议出价").click()
    expect(table.locator("[aria-sort=descending]")).to_be_visible()
    expect(table.get_by_role("status")).to_have_text("已选 1 行")
    expect(table.locator("[data-tick-all]")).to_have_js_property("indeterminate", True)
    lines = download(page, table.get_by_role("button", name="CSV")).decode("utf-8-sig").splitlines()
    assert [line.split(",")[0] for line in lines] == ["词", word]
