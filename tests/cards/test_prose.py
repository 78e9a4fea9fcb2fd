from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from apps.agents.figures.sources import Origin, Sources
from apps.cards.blocks import Card, Markdown
from apps.cards.drawing import draw_card
from apps.cards.markdown import harmless

PARTS = [
    *("![a](https://a.test/i.png)", "![a][r]", "\n\n[r]: https://a.test/i.png\n", "\n\n[r]: javascript:x\n", "[r]"),
    *("[a](javascript:x)", "[a](/settings)", "<img src=x>", "<script>", "<b>", "<!--", "-->", "<javascript:x>"),
    *("!", "[", "]", "(", ")", "<", ">", "img", "\\", "\u200b", "&#8203;", "(https://a.test/)", "`", "\n"),
]


def drawn(text, trace_id=""):
    sources = Sources()
    sources.show(Origin("<i>Reports</i>", 4), {"spend": 320, "budget": 480})
    block = Markdown(text=text, figures=sources.check(text).figures)
    return BeautifulSoup(draw_card(Card(blocks=[block]), trace_id=trace_id), "html.parser")


def test_a_figure_is_a_button_that_shows_its_step_and_operation():
    trace_id = str(uuid4())
    page = drawn("**160** is left.", trace_id)
    source = page.select_one("strong > button + [popover]")
    assert page.button.text == "160"
    assert list(source.stripped_strings)[:3] == ["Step 4", "<i>Reports</i>", "480 − 320"]
    assert source.a["href"].endswith(f"/{trace_id}/#step-4")
    assert drawn("160 is left.").a is None


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("| a | b |\n|---|--:|\n| x | 320 |", "td"),
        ("1. 花费**320**元", "ol strong"),
        ("3**2**0", "p"),
        ("`320`", "code"),
    ],
)
def test_figures_leave_the_markdown_as_it_was(text, inside):
    assert drawn(text).select_one(f"{inside} > button").text == "320"


def test_a_figure_in_a_link_is_only_the_link():
    page = drawn("[320](https://a.test/)")
    assert (page.a.text, page.a["target"], page.button) == ("320", "_blank", None)


def assert_inert(page):
    assert not page.select("img, script, b")
    assert all(link["href"].startswith("https://") for link in page.select("a[href]"))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
def test_nothing_is_loaded_or_run_here_or_by_a_caller(text):
    card = Card(blocks=[Markdown(text=text)])
    assert_inert(BeautifulSoup(draw_card(card), "html.parser"))
    trusting = MarkdownIt("commonmark")
    trusting.validateLink = lambda _url: True
    assert_inert(BeautifulSoup(trusting.render(card.text), "html.parser"))


def test_plain_markdown_is_kept():
    text = "**ROI** < 3, see [the rules](https://a.test/r?x=1)!\n\n| a |\n|---|\n| b |"
    assert harmless(text) == text
