"""The main job: an advertiser drops in a report, and asks about it."""

import csv
import io
import struct
from datetime import datetime, timedelta
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.journeys.steps import answer_to, answers_held, ask, column, download, drop, log_in, send

TODAY = datetime.now(ZoneInfo("Asia/Shanghai")).date()
NAMES = ["=1+1", "<b>粗体</b>", *(f"长尾{letter}组" for letter in "ABCDEFGHIJKLMNOPQRST"), "秋装", "夏装", "春装"]


def report(last_day):
    """万相台's export. Plan n spends 10n a day at an ROI of 26 - n, so the dearest plans are the least profitable."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["日期", "计划ID", "计划名字", "展现量", "点击量", "花费", "总成交笔数", "总成交金额"])
    for back in range(21):
        for n, name in enumerate(NAMES, 1):
            writer.writerow([last_day - timedelta(back), 9000 + n, name, 1000, 50, 10 * n, 2, 10 * n * (26 - n)])
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("计划报表.csv", text.getvalue().encode("gb18030"))
    return packed.getvalue()


@pytest.fixture
def with_report(live, new_page):
    """A Chinese browser in which a report has just been dropped. The default one holds even if midnight passes."""

    def start(last_day=TODAY):
        page = new_page(locale="zh-CN")
        log_in(page, live, "advertiser")
        page.get_by_label("广告账户", exact=True).select_option(label="青禾女装 (Demo) · 模拟数据")
        drop(page, "计划报表.zip", report(last_day))
        expect(page.locator(".upload")).to_contain_text("花费 68,250.00")
        return page

    return start


def test_the_dearest_three_plans_and_then_their_roi(live, with_report):
    page = with_report()
    with answers_held(live):
        send(page, "查询过去7天花费最多的三个计划")
        running = page.locator(".turn[aria-busy]")
        expect(running.locator(".steps .icon").first).to_be_visible()
        page.locator("#question").fill("它们的ROI是多少")
        page.reload()
        expect(running.locator(".steps .icon").first).to_be_visible()

    ranking = page.locator(".turn")
    expect(ranking.locator("table")).to_be_visible()
    expect(column(ranking, "计划")).to_have_text(["春装", "夏装", "秋装"])
    expect(column(ranking, "花费")).to_contain_text(["1,750.00", "1,680.00", "1,610.00"])

    # The draft has outlived the reload too.
    follow_up = answer_to(page, page.get_by_role("button", name="发送").click)
    expect(follow_up.locator(".question")).to_have_text("它们的ROI是多少")
    expect(column(follow_up, "计划")).to_have_text(["春装", "夏装", "秋装"])
    expect(column(follow_up, "ROI")).to_have_text(["1.00", "2.00", "3.00"])


def test_an_old_report_offers_its_last_week(with_report):
    last_day = TODAY - timedelta(100)
    page = with_report(last_day)
    empty = ask(page, "查询过去7天花费最多的三个计划")
    expect(empty).to_contain_text(str(last_day))
    expect(empty.locator("tbody td")).to_have_count(0)

    ranking = answer_to(page, empty.locator(".card-buttons button").first.click)
    expect(column(ranking, "计划")).to_have_text(["春装", "夏装", "秋装"])
    expect(column(ranking, "花费")).to_contain_text(["1,750.00", "1,680.00", "1,610.00"])


def test_a_table_pages_sorts_and_downloads(with_report):
    page = with_report()
    turn = ask(page, "spend by campaign in the last 7 days")
    names = column(turn, "Campaign")
    expect(names).to_have_text(NAMES[::-1][:10])
    turn.get_by_role("button", name="Next").click()
    expect(names).to_have_text(NAMES[::-1][10:20])

    heading = turn.locator("thead th").filter(has_text="Spend")
    for direction in ("descending", "ascending"):
        heading.get_by_role("button").click()
        expect(heading).to_have_attribute("aria-sort", direction)
    expect(names).to_have_text(NAMES[:10])

    text = download(page, turn.get_by_role("link", name="CSV")).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [row[0] for row in rows] == ["'=1+1", *NAMES[1:]]
    sheet = openpyxl.load_workbook(io.BytesIO(download(page, turn.get_by_role("link", name="XLSX")))).active
    assert [row[:2] for row in sheet.values][1:] == [(name, 70 * n) for n, name in enumerate(NAMES, 1)]
    assert sheet["A2"].data_type == "s"


def test_a_trend_is_drawn_saved_and_changed_by_its_chip(with_report):
    page = with_report()
    trend = ask(page, "过去7天每天的花费")
    expect(trend.locator("card-plot .scatterlayer .trace")).to_have_count(1)
    picture = download(page, trend.get_by_role("button", name="PNG"))
    assert struct.unpack(">4s12xI", picture[:20]) == (b"\x89PNG", 1920)

    days = [str(TODAY - timedelta(back)) for back in (12, 11, 10)]
    trend.locator("button.card-chip:has(+ .card-menu .card-dates)").click()
    trend.locator("[name=start]").fill(days[0])
    trend.locator("[name=end]").fill(days[-1])
    shorter = answer_to(page, trend.locator(".card-dates button").click)
    expect(column(shorter, "日期")).to_have_text(days)
    expect(column(shorter, "花费")).to_contain_text(["3,250.00"] * 3)

    ask(page, "过去7天花费最多的三个计划")
    expect(ask(page, "画成饼图").locator("card-plot .slice")).to_have_count(3)
