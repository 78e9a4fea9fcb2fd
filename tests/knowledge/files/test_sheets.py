from datetime import date

import pytest
from openpyxl.styles import Font

from apps.knowledge.files import reading
from apps.knowledge.pipeline import Piece, Pipeline, clean, pieces
from tests.core.files import xls, xlsx
from tests.knowledge.files.makers import error_of, text_of

ROWS = [["名称", "编号"], ["风扇-静音-FS02", "007"], ["春装", "123456789012345678"]]
TABLE = "| 名称 | 编号 |\n| --- | --- |\n| 风扇-静音-FS02 | 007 |\n| 春装 | 123456789012345678 |"


def csv(rows, delimiter=","):
    return "\r\n".join(delimiter.join(f'"{cell}"' for cell in row) for row in rows)


SAVED = {
    "gbk.csv": csv(ROWS).encode("gbk"),
    "bom.CSV": csv(ROWS, ";").encode("utf-8-sig"),
    "hint.csv": f"sep=|\n{csv(ROWS, '|')}".encode(),
    "utf16.tsv": csv(ROWS, "\t").encode("utf-16"),
    "gaps.csv": csv([["", "", ""], *(["", *row] for row in [ROWS[0], ROWS[1], ["", ""], ROWS[0], ROWS[2]])]).encode(),
    "text.xls": csv(ROWS, "\t").encode(),
    "page.xls": ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS)).encode(),
    "old.xls": xls(ROWS),
    "renamed.csv": xlsx({"s": ROWS}),
    "styled.xlsx": xlsx({"s": ROWS}, lambda sheet: setattr(sheet["XFD5000"], "font", Font(bold=True))),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_is_saved(name):
    assert text_of(name, SAVED[name]) == TABLE


def test_every_sheet_is_read_and_each_row_carries_its_merged_value():
    def merge(sheet):
        sheet.merge_cells("A1:B1")
        sheet.merge_cells("A3:A4")

    rows = [["价目表"], ["季节", "金额"], ["春", 1047924.38], [None, 2]]
    table = "价目表\n\n| 季节 | 金额 |\n| --- | --- |\n| 春 | 1047924.38 |\n| 春 | 2 |"
    assert text_of("a.xlsx", xlsx({"一": rows, "空": [], "二": rows}, merge)) == f"## 一\n\n{table}\n\n## 二\n\n{table}"


def test_figures_read_as_the_sheet_shows_them():
    def dress(sheet):
        for place, code in {"A2": "000000", "B2": "0%", "C2": "0.0%"}.items():
            sheet[place].number_format = code

    rows = [list("uvwxyz"), [1234, 0.15, 0.0625, 0.1 + 0.7, date(2026, 5, 1), 0]]
    assert text_of("a.xlsx", xlsx({"s": rows}, dress)).endswith("| 001234 | 15% | 6.3% | 0.8 | 2026-05-01 | 0 |")


def test_a_row_of_equal_values_keeps_them_all():
    assert text_of("a.csv", "x,y,z\n0,0,0").endswith("| 0 | 0 | 0 |")


def test_a_small_sheet_that_merges_into_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1_000_000)
    data = xlsx({"s": [["x" * 30_000, 1], *[[None, 1]] * 99]}, lambda sheet: sheet.merge_cells("A1:A100"))
    assert "larger than" in error_of("a.xlsx", data)


def points(rows, mode="chunks"):
    how = Pipeline(mode=mode)
    return pieces(clean(text_of("a.csv", csv(rows)), how), "a", how)


@pytest.mark.parametrize("mode", ["chunks", "points"])
@pytest.mark.parametrize(
    "header",
    [
        ["问题", "答案"],
        ["QUESTION", "answer"],
        ["Q", "A"],
        ["*标准问（必填）", " 回复内容 "],
        ["问题 Question", "Answers"],
    ],
)
def test_each_row_of_questions_and_answers_is_a_point_in_either_mode(header, mode):
    rows = [header, ["如何充值", "# 第一步\r\nQ: a|b"], ["", ""], ["Refund?", "Yes."]]
    assert points(rows, mode) == [Piece("", "如何充值", "\\# 第一步\nQ: a|b"), Piece("", "Refund?", "Yes.")]


def test_a_title_and_notes_above_the_header_are_kept_apart():
    rows = [["客服问答"], ["更新", "5月", "负责", "运营"], [], ["答案", "问题"], ["能。", "能退吗"]]
    assert points(rows) == [Piece("", "", "客服问答\n\n更新 5月 负责 运营"), Piece("", "能退吗", "能。")]


def test_similar_questions_share_their_answer():
    header = ["序号", "分类", "问题", "相似问题1", "相似问题2", "答案", "备注"]
    found = points(
        [header, ["1", "账户", "如何充值\n怎么充", "入口在哪；怎么付款", "如何充值", "去财务中心。", "限对公"]]
    )
    assert [piece.question for piece in found] == ["如何充值", "怎么充", "入口在哪", "怎么付款"]
    assert {(piece.heading, piece.text) for piece in found} == {("账户", "去财务中心。\n\n备注: 限对公")}


def test_a_question_that_runs_on_in_its_cell_is_one():
    found = points([["Q", "A"], ["How do I\ntop up?", "x"], ["充值失败，\n怎么办", "y"]])
    assert [piece.question for piece in found] == ["How do I top up?", "充值失败， 怎么办"]


def test_an_answer_merged_down_serves_each_question():
    data = xlsx({"s": [["问题", "答案"], ["甲", "同一个"], ["乙"]]}, lambda sheet: sheet.merge_cells("B2:B3"))
    assert pieces(text_of("a.xlsx", data), "a", Pipeline()) == [Piece("", "甲", "同一个"), Piece("", "乙", "同一个")]


def test_a_row_with_no_answer_is_kept_but_is_no_point():
    found = points([["问题", "答案"], ["甲", "有"], ["乙", ""]])
    assert found == [Piece("", "甲", "有"), Piece("", "", "| 问题 | 答案 |\n| --- | --- |\n| 乙 | |")]
