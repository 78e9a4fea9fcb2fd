import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.knowledge.pipeline import RULES, Piece, Pipeline, abstract, clean, outline, pieces, render, sentences
from apps.knowledge.pipeline.prose import length

HEADER = "| 计划 | 花费 |\n| --- | --- |"


def texts(text, **settings):
    return [piece.text for piece in pieces(text, "手册", Pipeline(**settings))]


def test_a_piece_carries_the_headings_above_it_but_for_the_title():
    text = "# 手册\n前言。\n## 预算\n### 日预算\n每天。\n```\n# 注释\n```\n\n出价\n---\n按次。"
    assert pieces(text, "手册", Pipeline()) == [
        Piece("", "", "前言。"),
        Piece("预算 › 日预算", "", "每天。\n```\n# 注释\n```"),
        Piece("出价", "", "按次。"),
    ]


def test_a_heading_with_nothing_under_it_is_no_piece_and_is_not_lost():
    assert pieces("## 甲\n## 乙\n正文。\n## 丙\n---", "", Pipeline()) == [Piece("甲 / 乙 / 丙", "", "正文。")]
    assert texts("# 甲\n# 乙\n# 丙\n# 丁\n# 戊\n正文。") == ["甲\n乙\n丙\n丁", "正文。"]
    assert texts("# 甲") == texts("") == []


def test_cuts_fall_at_paragraphs_then_sentences_then_commas():
    sentence = "字" * 19 + "。"
    assert texts(f"{sentence}\n\n{sentence * 2}", size=50) == [sentence, sentence * 2]
    assert texts(sentence * 5, size=50) == [sentence * 2, sentence * 2, sentence]
    assert texts("字" * 29 + "，" + "字" * 30, size=50) == ["字" * 29 + "，", "字" * 30]
    assert texts("字" * 48 + "1,047,924.38元", size=50) == ["字" * 48, "1,047,924.38元"]


def test_a_latin_letter_counts_as_half():
    assert len(texts("Word word. " * 46)) == 1
    assert len(texts("Word word. " * 47)) == 2


def test_overlap_repeats_whole_sentences():
    a, b, c, d = (letter * 19 + "。" for letter in "甲乙丙丁")
    assert texts(a + b + c + d, size=50, overlap=25) == [a + b, b + c, c + d]


def test_a_table_stays_whole_with_its_caption():
    text = "表1\n\n" + HEADER + "\n| 春装 | 100 |" * 10
    assert texts(text, size=50) == [text]


def test_a_long_table_is_cut_between_rows_and_each_part_has_the_header():
    rows = [f"| 计划{number}。很好 | {number}.50 |" for number in range(200)]
    parts = texts("\n".join([HEADER, *rows]))
    assert len(parts) > 5
    assert all(part.startswith(HEADER) and length(part) <= 256 + length(HEADER + "\n") for part in parts)
    assert [row for part in parts for row in part.split("\n")[2:]] == rows


def test_an_article_in_a_cell_is_cut_as_prose():
    parts = texts(f"{HEADER}\n| 春装 | {'很长的句子。' * 500} |")
    assert max(map(length, parts)) <= 256
    assert "".join(parts).count("很长的句子。") == 500


def test_long_code_is_cut_between_lines_and_each_part_is_fenced():
    lines = [f"    total += {number}" for number in range(300)]
    parts = [part.split("\n") for part in texts("\n".join(["```python", *lines, "```"]))]
    assert len(parts) > 1
    assert {(part[0], part[-1]) for part in parts} == {("```python", "```")}
    assert [line for part in parts for line in part[1:-1]] == lines


@pytest.mark.parametrize("unit", ["字", "a", "句子。", "[", "a@"])
def test_a_long_text_with_no_line_breaks_is_cut_to_size(unit):
    text = unit * (100_000 // len(unit)) + "完"
    parts = texts(clean(text, Pipeline(clean=list(RULES))))
    assert "".join(parts) == text
    assert max(map(length, parts)) <= 256


SHAPES = [
    *(
        "# @",
        "## @",
        "### 如何@？",
        "@\n===",
        "@。" * 30,
        "@ " * 60,
        "@，@。",
        "- @\n  - @",
        "1. @？",
        "**@？**",
        "---",
    ),
    *("Q: @", "A: @", "问：@？答：@", "**Q: @** @", "@?", "```\n@\n# @\n```", "| @ | @ |\n|-|-|" + "\n| @ | @ |" * 20),
    *("| 问题 | 答案 | 备注 |\n|-|-|-|\n| @ | @ | @ |\n| @ | | |\n| | @ | | @ |", "| @ |\n|-|", "> @", "~~~@"),
]


@pytest.mark.parametrize("mode", ["chunks", "points"])
def test_nothing_is_lost(mode):
    for seed in range(300):
        chance, numbers = random.Random(seed), iter(range(10**6))
        shapes = (chance.choice(SHAPES) + chance.choice(["\n", "\n\n"]) for _ in range(chance.randint(1, 25)))
        text = re.sub("@", lambda _match, numbers=numbers: f"w{next(numbers)}x", "".join(shapes) + "\n@。")
        how = Pipeline(mode=mode, size=chance.choice([50, 256]), overlap=chance.choice([0, 20]))
        found = pieces(text, "", how)
        kept = " ".join(f"{piece.heading} {piece.question} {piece.text}" for piece in found)
        assert set(re.findall(r"w\d+x", text)) == set(re.findall(r"w\d+x", kept)), seed
        assert all(piece.text.strip() and not re.fullmatch("#+ .*", piece.text) for piece in found), seed


MARKS = [
    *"#|-`*_<>[]()!?.。？：\\ \t\n\r\0a1字",
    "\n\n",
    "```",
    "|-|\n",
    "Q:",
    "A:",
    "# ",
    "\n---\n",
    "问题|答案\n-|-\n",
]


@given(st.lists(st.sampled_from(MARKS), max_size=80).map("".join), st.sampled_from(["chunks", "points"]))
def test_any_text_goes_through_every_stage(text, mode):
    how = Pipeline(mode=mode, size=50, clean=list(RULES))
    cleaned = clean(text, how)
    assert "".join(sentences(text)) == text
    assert all(piece.text.strip() and "\0" not in piece.text for piece in pieces(cleaned, "", how))
    assert length(abstract(cleaned)) <= 150
    assert all(title for _level, title in outline(cleaned))
    assert "<script" not in render(cleaned)
