import pytest
from markdown_it import MarkdownIt

from apps.cards.blocks import Buttons, Card, Chart, Column, Markdown, Question, Series, Table, Text
from apps.protocols.prose import as_text, defused

drawn = MarkdownIt("commonmark").enable("table").render


def table(*names):
    columns = [Column(key="name", label="Name"), Column(key="spend", label="Spend", format="money", currency="CNY")]
    return Table(columns=columns, rows=[{"name": name, "spend": 1234.5} for name in names])


def test_no_name_breaks_its_row():
    html = drawn(as_text(Card(blocks=[table("a|b", "c\nd", "e\\")])))
    assert all(f"<td>{name}</td>" in html for name in ("a|b", "c d", "e\\"))
    assert html.count("¥1,234.50") == 3


def test_only_a_models_words_hold_links():
    name = "[a](http://x.example/)"
    html = drawn(as_text(Card(blocks=[table(name), Text(text="[b]: /x"), Text(text="[b]")])))
    assert ("<a" in html, f"<td>{name}</td>" in html, "[b]: /x" in html) == (False, True, True)
    assert "<a" in drawn(as_text(Card(blocks=[Markdown(text=name)])))


def test_a_long_table_says_what_it_leaves_out():
    text = as_text(Card(blocks=[table(*map(str, range(60)))]))
    assert (text.count("¥"), text.endswith("first 50 of 60 rows.")) == (50, True)


def test_a_chart_is_a_table_unless_there_is_one():
    chart = Chart(kind="line", labels=["May"], series=[Series(label="Clicks", values=[7], format="count")])
    assert "| May | 7 |" in as_text(Card(blocks=[chart]))
    assert "May" not in as_text(Card(blocks=[chart, table("a")]))


def test_choices_are_listed_only_after_words_that_offer_them():
    buttons = Buttons(items=[Question(label="Tents", ask="spend of Tents")])
    assert as_text(Card(blocks=[Text(text="Which one?"), buttons])) == "Which one?\n\n- spend of Tents"
    assert "Tents" not in as_text(Card(blocks=[table("a"), buttons]))


@pytest.mark.parametrize("text", ["![a](http://x.example/)", "<img src=x>", "\\\\<img src=x>", "![a]\n\n[a]: /x"])
def test_nothing_loads_an_image_wherever_the_stream_is_cut(text):
    assert "<img" in drawn(text)
    assert "<img" not in drawn(as_text(Card(blocks=[Markdown(text=text), Text(text=text), table(text)])))
    for cut in range(len(text)):
        sent = defused(text[:cut])
        assert "<img" not in drawn(sent + defused(text[cut:], after=sent))
