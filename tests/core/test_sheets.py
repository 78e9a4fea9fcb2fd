import csv
import io
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from apps.core.sheets import Heading, Sheet, as_csv, as_xlsx, file_name

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1+1"]


def from_csv(*values, label="a"):
    data = as_csv(Sheet([Heading(label)] * len(values), [values]))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def from_xlsx(*values, label="a"):
    data = as_xlsx(Sheet([Heading(label)] * len(values), [values]))
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()


@pytest.mark.parametrize("text", FORMULAS)
def test_text_is_never_a_formula_in_csv(text):
    assert from_csv(text, label=text) == [[f"'{text}"]] * 2


@pytest.mark.parametrize("text", [*FORMULAS, "{=1}", "007", "1e5", "mailto:a", "<r>a & b</r>", "_x0041_", "夏装\n二期"])
def test_text_comes_back_from_a_workbook_as_it_was(text):
    assert from_xlsx(text, label=text) == [[text]] * 2


def test_figures_stay_figures():
    values = (-5, -0.00001, Decimal("1047924.38"), None, 1)
    assert from_csv(*values)[1] == ["-5", "-0.00001", "1047924.38", "", "1"]
    assert from_xlsx(*values)[1] == [-5, -0.00001, 1047924.38, "", 1]


def test_a_long_id_keeps_its_digits():
    assert from_xlsx(123456789012345678, "123456789012345678")[1] == ["123456789012345678"] * 2


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("花费 2025-03-01 ~ 2025-03-07", "花费 2025-03-01 ~ 2025-03-07"),
        ('../a\\b:"c"\r\nd\u202e', "a b c d"),
        (" .. ", "AdSteward"),
        ("长" * 300, "长" * 60),
    ],
)
def test_file_names_are_safe(title, name):
    assert file_name(title) == name
