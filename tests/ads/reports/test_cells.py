from decimal import Decimal

import pytest

from apps.ads.reports import BadCell, Named, NeedsChoice
from tests.ads.reports.reading import listed, read
from tests.core.files import xlsx


def sheet(*cells, header="Cost"):
    return f"Campaign;{header}\n" + "".join(f"c{number};{cell}\n" for number, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1047924.38", "1047924.38"),
        ("Rs.201.68", "201.68"),
        ("1,66", "1.66"),
        ("1.234,50 €", "1234.5"),
        ("1\xa0234,5", "1234.5"),
        ("CHF 1'234.50", "1234.5"),
        ("₹1,23,456.00", "123456"),
        ("1,234,567", "1234567"),
        ("0.125", "0.125"),
        ("1.2万", "12000"),
        ("￥１２．５", "12.5"),
        ("12.5元", "12.5"),
        ("-$5.25", "-5.25"),
        ("$-5.25", "-5.25"),
        ("($5.25)", "-5.25"),
        ("−5", "-5"),
        ("2.280E+03", "2280"),
        ("14.217777799999999", "14.217778"),
        ('="12"', "12"),
        (" --", "0"),
        ("$ -", "0"),
    ],
)
def test_amounts(cell, value):
    assert read(sheet(cell)).totals["spend"] == Decimal(value)


@pytest.mark.parametrize("cell", ["abc", "#DIV/0!", "NaN", "inf", "12%", "1.2.3", "1,2,3", "1e99", "about 5", "5-6"])
def test_a_bad_cell_is_named_by_file_row_column_and_value(cell):
    with pytest.raises(BadCell) as caught:
        read("Title\n\n" + sheet("1", cell))
    assert str(caught.value).startswith(f"report.csv, row 5, column “Cost”: “{cell}” is ")


def test_an_error_in_a_workbook_is_a_bad_cell_not_a_zero():
    with pytest.raises(BadCell, match="row 2, column “Cost”: “#REF!”"):
        read(xlsx({"s": [["Campaign", "Cost"], ["A", "#REF!"]]}))


def test_blank_is_zero_and_unknown_is_zero_with_a_warning():
    report = read("Day,Cost,Clicks,Search impr. share\n2026-05-01,,n/a,< 10 %\n")
    assert report.totals == {"spend": 0, "clicks": 0}
    assert report.warnings == ("“n/a” in the column “Clicks” is counted as zero.",)


@pytest.mark.parametrize(
    ("text", "spend"),
    [
        (sheet("1.234", "0,50"), "1234.5"),
        (sheet("1.234", "0.50"), "1.734"),
        (sheet("1.234;2,5", header="Cost;Revenue"), "1234"),
        (sheet("1.234;25,881", header="Cost;Clicks"), "1.234"),
        ('Campaign,Cost\nA,"1,234"\n', "1234"),
    ],
)
def test_the_rest_of_the_file_settles_the_decimal_mark(text, spend):
    assert read(text).totals["spend"] == Decimal(spend)


def test_an_unsettled_decimal_mark_is_asked():
    with pytest.raises(NeedsChoice, match=r"row 3, column “Cost”: “1\.234”") as caught:
        read(sheet("5", "1.234"))
    assert caught.value.choice == "decimal_mark"
    totals = [read(sheet("1.234"), decimal_mark=mark).totals["spend"] for mark in caught.value.options]
    assert totals == [Decimal("1.234"), 1234]


def test_ids_keep_every_digit_and_part_campaigns_of_one_name():
    report = read('Campaign ID,Campaign,Cost\n123456789012345678,A,1\n="007",A,2\n92843.0,A,3\n[92843],A,4\n')
    assert [(row.entities[0].external_id, *row.values) for row in report.rows] == [
        ("123456789012345678", 1),
        ("007", 2),
        ("92843", 7),
    ]


def test_a_renamed_campaign_has_its_newest_name():
    report = read("Day,Campaign ID,Campaign,Cost\n2026-05-02,7,New,1\n2026-05-01,7,Old,1\n")
    assert {row.entities for row in report.rows} == {(Named("7", "New"),)}


@pytest.mark.parametrize("rounded", ["7.03E+10", "120212345678901000"])
def test_ids_rounded_by_excel_do_not_merge_campaigns(rounded):
    report = read(f"计划ID,计划名字,花费\n{rounded},甲,1\n{rounded},乙,2\n")
    assert [row.entities for row in report.rows] == [(Named("", "甲"),), (Named("", "乙"),)]
    assert "rounded ids" in report.warnings[0]


def test_a_rounded_id_without_a_name_is_refused():
    with pytest.raises(BadCell, match="rounded"):
        read("Campaign ID,Cost\n7.03E+10,1\n")


def test_names_stay_text():
    report = read("Campaign,Cost\n=1+1,1\n007,2\nCafe\u0301,3\nCafé,4\nnull,5\n")
    assert listed(report) == [("=1+1", 1), ("007", 2), ("Café", 7), ("null", 5)]
