import pytest

from apps.knowledge.pipeline import abstract, outline, render, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["他说：“好。”", "真的吗？！", "是的；", "完"],
        ["It costs $1.50, e.g. Plan A. ", "See example.com/a?b=1 now! ", "Dr. Who asked."],
        ["1. First step.\n", "   1. Inner\n", "   2. 其次。\n", "   3. Last\n", "- 4. Third"],
        ["A line that was\nwrapped by hand. ", "Run `a. B` twice."],
        ["如下：\n", "| 甲。乙 | 丙？ |\n", "| --- | --- |\n\n", "完。"],
        [],
    ],
)
def test_sentences_end_where_a_reader_would_stop(expected):
    assert sentences("".join(expected)) == expected


def test_an_outline_has_plain_headings_and_none_from_code():
    text = "# **手册** #\n```\n# 注释\n```\n#话题\n\n[预算](https://example.com)\n---\n### C#"
    assert outline(text) == [(1, "手册"), (2, "预算"), (3, "C#")]


def test_an_abstract_is_the_first_whole_sentences():
    text = "# 手册\n\n2026年5月\n\n目录\n\n**预算**用完会暂停。次日恢复。\n\n" + "长" * 200 + "。"
    assert abstract(text) == "预算用完会暂停。次日恢复。"
    assert abstract("One. Two.") == "One. Two."
    assert abstract("长" * 200 + "。") == "长" * 149 + "…"


def test_an_abstract_of_tables_says_what_is_in_them():
    assert abstract("## 价目\n| 名称 | 金额 |\n|-|-|\n| 春装 | 1 |") == "价目 · 名称, 金额 · 春装, 1"
    assert abstract("| 问题 | 答案 |\n|-|-|\n| 如何充值 | 甲 |\n| 能退吗 | 乙 |") == "如何充值 · 能退吗"


RENDERED = {
    "<script>alert(1)</script>": "&lt;script&gt;alert(1)&lt;/script&gt;",
    "<img src=x onerror=alert(1)>": "&lt;img src=x onerror=alert(1)&gt;",
    "![<b>图</b>](https://example.com/a.png)": "&lt;b&gt;图&lt;/b&gt;",
    "[a](javascript:alert(1))": "[a](javascript:alert(1))",
    "[a](/logout) [b](//example.com)": '<a rel="noopener noreferrer nofollow">a</a> <a rel="noopener noreferrer nofollow">b</a>',  # noqa: E501
    "[a](https://example.com)": '<a href="https://example.com" rel="noopener noreferrer nofollow">a</a>',
    "30*40*50 plan_id_x *是*": "30*40*50 plan_id_x <em>是</em>",
    "**注意：**先充值": "<strong>注意：</strong>先充值",
    "10<sup>2</sup> `<br>` \\<br>": "10<sup>2</sup> <code>&lt;br&gt;</code> &lt;br&gt;",
}


@pytest.mark.parametrize("markdown", RENDERED)
def test_rendering_keeps_text_as_text_and_loads_nothing(markdown):
    assert render(markdown) == f"<p>{RENDERED[markdown]}</p>\n"


def test_a_table_is_rendered_with_its_alignment_and_line_breaks():
    assert '<td style="text-align:right">a|b<br>c</td>' in render("| x |\n| --: |\n| a\\|b<br>c |")
