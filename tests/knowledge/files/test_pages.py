import pytest

from apps.knowledge.files import html_to_markdown, read_file

PAGE = """<!doctype html><title>退款 - 帮助中心</title><style>p {}</style>
<header><a href="/">首页</a></header><nav>菜单</nav><div class="sidebar"><ul><li>其他文章</ul></div>
<h1>退款</h1><p>七天内<b>到账</b>。<script>track()</script></p><footer><p>版权所有</p></footer>"""


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_page_gives_its_title_and_main_content(encoding):
    [read] = read_file("a.html", PAGE.encode(encoding))
    assert (read.title, read.text) == ("退款", "# 退款\n\n七天内**到账**。")


CASES = {
    "<p>outside</p><main><p>inside</p></main>": "inside",
    "<article>one</article><article>two</article>": "one\n\ntwo",
    '<div class="sidebar"><p>The whole page.</p></div>': "The whole page.",
    '<form><div style="display: none">Folded</div></form>': "Folded",
    '<a href="https://example.com/a b">a</a> <a href="javascript:x()">b</a>': "[a](https://example.com/a%20b) b",
    '<img src="data:image/png;base64,AAAA" alt="chart">': "chart",
    '<ol start="3"><li>a<ul><li>b</ul><li>c</ol>': "3. a\n   - b\n4. c",
    "<pre>if a &lt;b&gt;:\n    plan_id * 2</pre>": "```\nif a <b>:\n    plan_id * 2\n```",
    "<details><summary>能退吗？</summary>能。</details>": "**能退吗？**\n\n能。",
    "10<sup>2</sup>\0": "10<sup>2</sup>",
    "<table><tr><td><h2>A</h2><p>b</p><tr><td>c</table>": "## A\n\nb\n\nc",
    "<table><tr><td colspan=2>T<tr><td>0<td>0<tr><td>1<td>1</table>": "T\n\n| 0 | 0 |\n| --- | --- |\n| 1 | 1 |",
    "": "",
}


@pytest.mark.parametrize("html", CASES)
def test_html_becomes_markdown(html):
    assert html_to_markdown(html)[1] == CASES[html]


def test_tags_that_are_never_closed_lose_nothing():
    assert html_to_markdown("<div>word " * 2000)[1].count("word") == 2000


def test_a_vast_merged_cell_is_not_multiplied():
    html = f"<table><tr><td colspan=99999 rowspan=99999>{'x' * 5000}" + "<tr><td>y" * 500
    text = html_to_markdown(html)[1]
    assert (text.count("x"), text.count("y")) == (5000, 500)


def test_a_page_needs_no_body_tag():
    assert html_to_markdown("<title>Fees</title><main><p>One percent.</p></main>") == ("Fees", "One percent.")
