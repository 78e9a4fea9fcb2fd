from datetime import date, datetime

import pytest

from apps.ads.reports import BadCell, NeedsChoice
from tests.ads.reports.reading import may, read
from tests.core.files import xls, xlsx, zipped

UNDATED = "Campaign,Cost\nA,1\n"


def dated(*cells, header="Date"):
    return f"{header},Campaign,Cost\n" + "".join(f'"{cell}",A,1\n' for cell in cells)


def spans(report):
    return [(row.start, row.end) for row in report.rows]


@pytest.mark.parametrize(
    "cell",
    [
        *["2026-05-21", "2026/5/21", "20260521", "20260521.0", "2026年5月21日", "2026.05.21", "２０２６－０５－２１"],
        *["May 21, 2026", "21 May 2026", "21-May-26", "Thu, May 21, 2026", "2026-05-21(周四)", "21.05.2026", "5/21/26"],
        *["2026-05-21 23:30:00", "2026-05-21T23:30:00+08:00", "5/21/2026 1:00 PM", "46163", "46163.75"],
    ],
)
def test_a_day(cell):
    report = read(dated(cell))
    assert (report.daily, spans(report)) == (True, [(may(21), may(21))])


def test_a_workbooks_own_dates():
    rows = [["Day", "Cost"], [may(21), 1], [datetime.fromisoformat("2026-05-21T13:00"), 2], [46163, 4], [20260521, 8]]
    assert [(row.start, *row.values) for row in read(xlsx({"s": rows})).rows] == [(may(21), 15)]
    assert read(xls([rows[0], rows[3]])).start == may(21)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        (dated("2026-05-04", header="Week"), 4, 10),
        (dated("2026-W19", header="Week"), 4, 10),
        (dated("May 2026", header="Month"), 1, 31),
        (dated("2026-05-01", header="Month"), 1, 31),
        (dated("2026年5月"), 1, 31),
        (dated("20260501至20260508"), 1, 8),
        (dated("2026-05-01 - 2026-05-08"), 1, 8),
        ("6 May 2026 - 31 May 2026\n" + dated("2026-05-04", header="Week"), 6, 10),
        ("Report Aggregation: Weekly\n" + dated("2026-05-03", header="TimePeriod"), 3, 9),
        ("Reporting starts,Reporting ends,Budget,Amount spent (USD)\n2026-05-01,2026-05-08,9,1\n", 1, 8),
        ("Start Date,End Date,Customer Search Term,Spend\n2026-05-02,2026-05-09,hat,1\n", 2, 9),
    ],
)
def test_a_row_that_covers_several_days(text, start, end):
    report = read(text)
    assert (report.daily, spans(report)) == (False, [(may(start), may(end))])


@pytest.mark.parametrize(
    "text",
    [
        "Start Date,End Date,Portfolio name,Campaign Name,Budget,Spend\n2019-11-22,2026-12-31,P,A,9,1\n",
        "Start date,End date,Campaign,Impr.,Cost\n2019-11-22,2026-12-31,A,9,1\n",
        "Start Date,End Date,Campaign,Spend\n2019-11-22,,A,1\n",
    ],
)
def test_a_campaigns_own_dates_are_not_the_rows(text):
    assert spans(read(text, "2026-05-01_2026-05-08.csv")) == [(may(1), may(8))]


@pytest.mark.parametrize("cell", ["2026-02-30", "soon", "5月1日", "13/13/2026", "12", ""])
def test_a_bad_date(cell):
    with pytest.raises(BadCell, match="row 3, column “Date”"):
        read(dated("2026-05-01", cell))


def test_one_column_cannot_have_both_orders():
    with pytest.raises(BadCell, match="row 4"):
        read(dated("13/05/2026", "14/05/2026", "05/15/2026"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (dated("1.05.2026", "13.05.2026"), "a.csv"),
        (dated("5/1/2026", "5/13/2026"), "a.csv"),
        ("Report Time: 5/1/2026 - 5/31/2026\n" + dated("5/1/2026"), "a.csv"),
        (dated("01/05/2026"), "20260501-20260508.csv"),
        (dated("01/05/2026"), "Ads May 2026.csv"),
    ],
)
def test_the_column_title_or_name_settles_day_or_month_first(text, name):
    assert read(text, name).rows[0].start == may(1)


@pytest.mark.parametrize("text", [dated("01/05/2026"), "01/05/2026 - 02/05/2026\n" + UNDATED])
def test_an_unsettled_order_is_asked(text):
    with pytest.raises(NeedsChoice) as caught:
        read(text)
    assert caught.value.choice == "date_order"
    assert [read(text, date_order=order).start for order in caught.value.options] == [may(1), date(2026, 1, 5)]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('Campaign report\n"May 1, 2026 - May 31, 2026"\n', "a.csv"),
        ("May 1, 2026 – May 31, 2026\n", "a.csv"),
        ("数据生成时间：2026-06-09 10:02\n1. 时间范围：20260501至20260531\n\n", "a.csv"),
        ("开始日期：2026-05-01\n结束日期：2026-05-31\n", "a.csv"),
        ('"Report Time: 5/1/2026,5/31/2026"\n', "a.csv"),
        ("2026年5月推广报表\n", "a.csv"),
        ("", "Shop-Campaigns-May-1-2026-May-31-2026.csv"),
        ("", "Shop-Ads-1-May-2026-31-May-2026.csv"),
        ("", "Campaign Report(2026-05-01 to 2026-05-31).csv"),
    ],
)
def test_the_period_of_an_undated_file(title, name):
    report = read(title + UNDATED, name)
    assert (report.daily, report.start, report.end, spans(report)) == (False, may(1), may(31), [(may(1), may(31))])


def test_a_zips_name_can_hold_the_period():
    assert read(zipped({"a.csv": UNDATED}), "20260501_20260508.zip").end == may(8)


def test_a_title_of_one_day_makes_a_daily_report():
    report = read('Campaign report\n"May 8, 2026"\n' + UNDATED)
    assert (report.daily, spans(report)) == (True, [(may(8), may(8))])


@pytest.mark.parametrize(
    ("title", "name"),
    [("All time\n", "May 2026.csv"), ("Exported: 2026-06-16\n", "a.csv"), ("", "计划报表_20260616_153012.csv")],
)
def test_a_file_with_no_period_takes_the_users(title, name):
    report = read(title + UNDATED, name)
    assert (report.start, spans(report)) == (None, [(None, None)])
    assert "states no period" in report.warnings[0]
    assert spans(read(title + UNDATED, name, period={"start": may(1), "end": may(8)})) == [(may(1), may(8))]


def test_the_stated_period_counts_only_if_it_holds_the_rows():
    title = "1 May 2026 - 8 May 2026\n"
    inside, outside = read(title + dated("2026-05-03")), read(title + dated("2026-05-03", "2026-05-20"))
    assert [(inside.start, inside.end), (outside.start, outside.end)] == [(may(1), may(8)), (may(3), may(20))]


def test_a_header_with_no_rows_is_a_period_with_no_delivery():
    report = read("1 May 2026 - 8 May 2026\n" + dated())
    assert (report.rows, report.totals, report.daily, report.end) == ([], {"spend": 0}, True, may(8))


@pytest.mark.parametrize("form", ["5/{}/2026", "0{}.05.2026"])
def test_a_run_of_days_settles_the_order_and_says_so(form):
    text = dated(*map(form.format, range(1, 8)))
    report = read(text)
    assert (report.start, report.end) == (may(1), may(7))
    assert "read as the days 2026-05-01 to 2026-05-07" in report.warnings[0]
    assert {read(text, date_order=order).end for order in ("day_first", "month_first")} == {may(7), date(2026, 7, 5)}


@pytest.mark.parametrize(
    "cells", [[f"1/{month}/2026" for month in range(1, 8)], [f"5/{day}/2026" for day in (1, 3, 5, 7)]]
)
def test_firsts_of_months_and_scattered_days_are_still_asked(cells):
    with pytest.raises(NeedsChoice):
        read(dated(*cells))


def test_the_day_of_the_export_shows_the_order():
    assert read("Last Completed Available Day: 5/20/2026 1:00:00 PM\n" + dated("5/1/2026")).start == may(1)


def test_the_dates_of_amazons_chinese_pages():
    assert read(dated("5月 01, 2026")).start == may(1)
