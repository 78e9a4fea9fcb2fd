import pytest

from apps.knowledge.pipeline import Piece, Pipeline, pieces


def points(text):
    return [(piece.question, piece.text) for piece in pieces(text, "手册", Pipeline(mode="points"))]


@pytest.mark.parametrize(
    "form",
    [
        "Q: {}\nA: {}",
        "q1. {}\n\nA1: {}",
        "问：{}\n答：{}",
        "问题2：{}答案：{}",
        "1、问：{}\n{}",
        "【问】{}\n【答】{}",
        "**Q:** {}\n**A:** {}",
        "**问：{}**\n\n**答**：{}",
        "- Q: {}\n- A: {}",
        "1. {}\n{}",
        "（一）{}\n{}",
        "**{}**\n{}",
        "3. **{}** {}",
        "{}\n{}",
        "## {}\n{}",
        "## 2.1 {}\n答：{}",
        "### Q: {}\n\n{}",
    ],
)
def test_questions_are_found_however_they_are_marked(form):
    expected = [("如何充值？", "去财务中心。"), ("Can I get a refund?", "Yes, in 7 days.")]
    assert points("\n\n".join(["前言。", *(form.format(*pair) for pair in expected)])) == [("", "前言。"), *expected]


def test_an_answer_keeps_its_steps_tables_and_own_questions():
    answer = (
        "先检查：\n\n1. 余额够吗？\n不够就充值。\n\n| 项 | 值 |\n| - | - |\n| 甲 | 1 |\n\n```\nQ: code\nA: too\n```"
    )
    assert (
        points(f"问：为什么没曝光\n答：{answer}") == points(f"## 为什么没曝光\n{answer}") == [("为什么没曝光", answer)]
    )


def test_marked_questions_in_a_row_share_the_answer():
    assert points("Q: 甲\nQ: 乙\nA: 同一个") == [("甲", "同一个"), ("乙", "同一个")]


@pytest.mark.parametrize(
    "text",
    [
        "1. 余额够吗？\n2. 出价够吗？\n逐项检查。",
        "问：还没有答案",
        "Q1 spend rose.\nQ2 spend fell.",
        "| Q1 | A1 |\n| - | - |\n| 1 | 2 |",
        "**注意**\n先充值。",
        "花费涨了。为什么？\n因为大促。",
    ],
)
def test_what_only_looks_like_a_question_and_answer_stays_a_chunk(text):
    assert points(text) == [("", text)]


def test_a_heading_that_asks_nothing_is_a_point_with_its_parent():
    found = pieces("# 手册\n## 一、退款\n可以退。\n### 时效\n七天。", "手册", Pipeline(mode="points"))
    assert found == [Piece("一、退款", "手册 退款", "可以退。"), Piece("一、退款 › 时效", "退款 时效", "七天。")]


def test_a_long_section_is_chunks_and_a_long_answer_is_several_points():
    body = "很长的句子。" * 500
    assert {question for question, _text in points(f"## 背景\n{body}")} == {""}
    found = points(f"## 如何退款？\n{body}")
    assert [question for question, _text in found] == ["如何退款？"] * 2
    assert "".join(text for _question, text in found) == body


def test_a_title_that_asks_is_the_question_of_its_text():
    assert pieces("# 如何退款？\n找客服。", "如何退款？", Pipeline(mode="points")) == [
        Piece("", "如何退款？", "找客服。")
    ]


def test_in_chunks_mode_marked_questions_are_text():
    assert pieces("Q: a\nA: b", "", Pipeline()) == [Piece("", "", "Q: a\nA: b")]
