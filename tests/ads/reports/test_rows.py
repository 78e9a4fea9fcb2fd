import io

import pytest

from apps.ads.reports import LeftOut, read_reports
from apps.core.errors import Problem
from tests.ads.reports.reading import listed, read
from tests.core.files import xlsx, zipped

HEADER = "Status,Day,Campaign,Cost,Clicks\n"
ROWS = "On,2026-05-01,A,10,1\nOn,2026-05-01,B,20,2\n"


@pytest.mark.parametrize(
    "total",
    [
        "Total: Account,,,30,3",
        "Total: Search,2026-05-01, --,10,1",
        ",2026-05-01,Total: Campaigns,30,3",
        ",,Total of 2 results,30,3",
        ",Grand Total,,30,3",
        ",,总计：账号,30,3",
        ",合计,-,30,3",
        "On,全部,A,10,1",
        ",,A Total,10,1",
        ",,,30,3",
        ",2026-05-01,,30,3",
    ],
)
@pytest.mark.parametrize("number", [2, 4])
def test_a_total_is_left_out_and_listed(total, number):
    report = read(HEADER + (f"{total}\n{ROWS}" if number == 2 else f"{ROWS}{total}\n"))
    assert (listed(report), report.partial) == ([("A", 10), ("B", 20)], False)
    assert report.left_out == (LeftOut("Totals of other rows", 1, (number,)),)


@pytest.mark.parametrize("name", ["Total Care", "Colgate Total", "总计划", "合计优惠", "All", "Campaign"])
def test_a_name_that_looks_like_a_total_is_counted(name):
    assert listed(read(f"{HEADER}Total,2026-05-01,{name},5,1\n")) == [(name, 5)]


def test_a_search_for_total_is_counted_and_a_subtotal_is_not():
    text = "Campaign,Ad group,Search term,Cost\nA,G,total,1\nA,G,total: recall,2\nA,小计,,3\n,,Total: Search terms,3\n"
    assert listed(read(text)) == [("A", "G", "total", 1), ("A", "G", "total: recall", 2)]


def test_metas_unlabelled_total_and_its_subtotals():
    header = ["Campaign name", "Ad set name", "Amount spent (USD)", "Reporting starts", "Reporting ends"]
    rows = [[None, None, 30], ["A", "All", 30], ["A", "x", 10], ["A", "y", 20]]
    report = read(xlsx({"s": [header, *[[*row, "2026-05-01", "2026-05-08"] for row in rows]]}))
    assert (listed(report), report.left_out[0].first) == ([("A", "x", 10), ("A", "y", 20)], (2, 3))


def test_figures_of_no_campaign_are_counted_with_a_warning():
    report = read(HEADER + ROWS + "On,2026-05-01,,4,1\n")
    assert listed(report)[-1] == ("—", 4)
    assert "no name (1)" in report.warnings[0]


@pytest.mark.parametrize(("total", "partial"), [("30.01", False), ("45", True)])
def test_rows_clearly_below_the_files_own_total_are_partial(total, partial):
    report = read(f"{HEADER}{ROWS}Total: Account,,,{total},3\n")
    assert (report.partial, any("30 of the file's total of 45" in each for each in report.warnings)) == (partial,) * 2


def test_search_terms_are_always_partial():
    assert read("Search term,Cost\nhat,1\n").partial


def test_rows_split_by_a_column_that_is_not_kept_are_added():
    report = read(HEADER + "On,2026-05-01,A,10,1\nOff,2026/5/1, A ,10,1\nOn,2026-05-02,A,1,1\n")
    assert [row.values for row in report.rows] == [(20, 2), (1, 1)]


def test_preamble_repeated_headers_and_footer():
    preamble = "".join(f'"Note {number}: x"\n' for number in range(10))
    report = read(f'{preamble}{HEADER}{ROWS}\n,,,,\n{HEADER}{ROWS}\n"©2026 Microsoft Corporation. "')
    assert listed(report) == [("A", 20), ("B", 40)]
    assert report.left_out == (LeftOut("Repeats of the header", 1, (16,)), LeftOut("Notes without figures", 1, (20,)))


def test_a_merged_title_and_footer_are_not_rows():
    def merge(sheet):
        sheet.merge_cells("A1:B1")
        sheet.merge_cells("A4:B4")

    report = read(xlsx({"s": [["2026-05-01 ~ 2026-05-08"], ["Campaign", "Cost"], ["A", 1], ["Made in 2026"]]}, merge))
    assert (listed(report), report.end.day) == ([("A", 1)], 8)


def test_a_short_row_has_blanks():
    assert read(f"{HEADER}On,2026-05-01,C,5\n{ROWS}").totals == {"spend": 35, "clicks": 3}


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("On,2026-05-02,A,1", "stops in the middle of row 4"),
        ("On,2026-05-0", "stops in the middle of row 4"),
        ("On,2026-05-02,A,1,234,5\n", "row 4 has more cells"),
        ('On,2026-05-02,"A,1,1\nOn,2026-05-03,A,1,1\n', "row 4 opens a quotation mark"),
        ('On,2026-05-02,"A,1,1\nOn,2026-05-03,A,1,1', "row 4 opens a quotation mark"),
    ],
)
def test_a_broken_row_refuses_the_file(last, cause):
    with pytest.raises(Problem, match=cause):
        read(HEADER + ROWS + last)


def test_progress_rises_to_the_end():
    shares = []
    data = zipped({"a.csv": HEADER + ROWS * 2000, "b.xlsx": xlsx({"s": [["Campaign", "Cost"], ["A", 1]]})})
    read_reports("a.zip", io.BytesIO(data), progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0] < 0.5, shares[-1]) == (True, pytest.approx(1))


@pytest.mark.parametrize(
    "total",
    ["-,Overall total,5,9", "Search total,-,5,9\nDeleted items total,-,0,0\nOverall total,-,5,9", "Gesamt: Konto,,5,9"],
)
def test_totals_of_a_table_without_dates(total):
    report = read(f"Status,Campaign,Spend,Impr.\nOn,Colgate Total,5,9\n{total}\n")
    assert listed(report) == [("Colgate Total", 5)]


def test_a_pivot_tables_subtotals_without_dates():
    text = "Campaign,Ad group,Cost\nA,G,1\nA,Colgate Total,2\nA Total,,3\nB,G,4\nB 汇总,,4\n"
    assert listed(read(text)) == [("A", "G", 1), ("A", "Colgate Total", 2), ("B", "G", 4)]


@pytest.mark.parametrize(
    "rows", [["All,All,5", "18-24,All,5", "18-24,male,2", "18-24,female,3"], ["All,All,5"], ["18-24,All,5"]]
)
def test_metas_subtotals_in_columns_that_are_not_kept(rows):
    text = "Day,Campaign name,Age,Gender,Amount spent (USD)\n" + "".join(f"2026-05-01,A,{row}\n" for row in rows)
    assert listed(read(text)) == [("A", 5)]


def test_a_blank_date_is_named_without_an_empty_quotation():
    with pytest.raises(Problem, match="row 4, column “Day”: the cell is blank"):
        read(f"{HEADER}{ROWS}On,,C,7,1\n")
