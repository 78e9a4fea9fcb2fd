import io
import re
from datetime import datetime

import openpyxl
import pytest
from django.http import Http404
from django.test import RequestFactory

from apps.cards.views import block_response
from apps.core.errors import Problem
from tests.cards.samples import card, table

LONG = table([(f"plan {n:02}", n) for n in range(25)], title="花费/排名")


def get(block, index=0, **query):
    return block_response(RequestFactory().get("/", query), card(block), index, "/turns/1/")


def names(response):
    return re.findall(r'<td class="as-text">(.*?)</td>', response.text)


@pytest.mark.parametrize(
    ("sort", "order"),
    [("spend", "daBc—"), ("-spend", "Bcad—"), ("name", "aBcd—"), ("-name", "dcBa—"), ("unknown", "—aBcd")],
)
def test_sorting_is_by_value_with_blanks_last_and_ties_kept(sort, order):
    rows = [(None, None), ("a", 9), ("B", 100.5), ("c", 100.5), ("d", -1)]
    assert "".join(names(get(table(rows), sort=sort))) == order


def test_a_column_that_mixes_words_and_figures_sorts():
    assert names(get(table([("a", "new"), ("b", 2), ("c", 1)]), sort="spend")) == ["c", "b", "a"]


def test_figures_sort_largest_first_and_then_turn_round():
    assert 'hx-get="/turns/1/0/?sort=-spend"' in get(LONG).text
    assert 'hx-get="/turns/1/0/?sort=spend"' in get(LONG, sort="-spend").text


def test_pages_and_downloads_keep_the_order():
    response = get(LONG, sort="-spend", page=2)
    assert names(response) == [f"plan {n:02}" for n in range(14, 4, -1)]
    assert "?sort=-spend&amp;page=3" in response.text
    assert "?sort=-spend&amp;download=xlsx" in response.text


@pytest.mark.parametrize(("page", "first"), [("x", "plan 00"), ("", "plan 00"), ("99", "plan 20")])
def test_a_page_that_does_not_exist_gives_one_that_does(page, first):
    assert names(get(LONG, page=page))[0] == first


def test_twenty_rows_are_not_split():
    assert len(names(get(table([("a", 1)] * 20)))) == 20


def test_a_download_holds_every_row_in_order():
    response = get(LONG, sort="-spend", page=2, download="csv")
    lines = response.content.decode("utf-8-sig").splitlines()
    assert lines == ["Campaign,Spend (CNY)", *(f"plan {n:02},{n}" for n in range(24, -1, -1))]
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%E8%8A%B1%E8%B4%B9%20%E6%8E%92%E5%90%8D.csv"


def test_a_workbook_holds_real_figures_and_dates():
    columns = [
        {"key": "day", "label": "Day", "format": "date"},
        {"key": "month", "label": "Month", "format": "date"},
        {"key": "id", "label": "Id"},
        {"key": "spend", "label": "Spend", "format": "money", "currency": "CNY"},
        {"key": "rate", "label": "Change", "format": "percent", "signed": True},
    ]
    row = {"day": "2025-03-01", "month": "2025-03", "id": 12, "spend": 1047924.38, "rate": -0.25}
    response = get({"type": "table", "columns": columns, "rows": [row]}, download="xlsx")
    assert [
        (cell.value, cell.number_format) for cell in openpyxl.load_workbook(io.BytesIO(response.content)).active[2]
    ] == [
        (datetime.fromisoformat("2025-03-01"), "yyyy-mm-dd"),
        ("2025-03", "@"),
        ("12", "@"),
        (1047924.38, '"¥"#,##0.00'),
        (-0.25, "+0.00%;-0.00%;0.00%"),
    ]


@pytest.mark.parametrize(("block", "index"), [(LONG, 1), (LONG, -1), ({"type": "text", "text": "a"}, 0)])
def test_only_a_table_is_served(block, index):
    with pytest.raises(Http404):
        get(block, index)


def test_an_unknown_kind_of_file_is_refused():
    with pytest.raises(Problem, match="csv or xlsx"):
        get(LONG, download="pdf")
