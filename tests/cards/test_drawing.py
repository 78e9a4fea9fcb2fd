import math
from html.parser import HTMLParser

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.utils import translation
from pydantic import ValidationError

from apps.cards.formats import show
from tests.cards.samples import MARKUP, card, chart, every_block, table


def draw(card, base_url="/turns/1/"):
    return Template("{% load cards %}{% card card base_url %}").render(Context({"card": card, "base_url": base_url}))


def structure(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, [name for name, _ in attributes]))
    parser.feed(html)
    return found


@pytest.mark.parametrize("text", [MARKUP, "</td></card-plot><script>", "' onclick='x", "{{ url }} <c-icon />"])
def test_no_value_adds_an_element_or_an_attribute(text):
    assert structure(draw(every_block(text))) == structure(draw(every_block("plain")))


def test_a_stored_card_is_drawn_the_same():
    assert draw(every_block("a").model_dump(mode="json")) == draw(every_block("a"))


def test_a_card_speaks_its_own_language():
    with translation.override("en"):
        assert "没有数据行" in draw(card(table([]), language="zh-hans"))
    with translation.override("zh-hans"):
        assert "No rows." in draw(card(table([])))


def test_a_static_card_shows_every_row_and_asks_the_server_for_nothing():
    html = draw(card(table([(f"plan {n}", n) for n in range(25)])), "")
    assert "plan 24" in html
    assert "hx-get" not in html
    assert "download" not in html


@pytest.mark.parametrize(
    ("rate", "better", "badge"),
    [
        (0.25, "higher", 'badge success">+25.00%'),
        (0.25, "lower", 'badge error">+25.00%'),
        (-0.25, "lower", 'badge success">-25.00%'),
        (-0.25, None, 'badge ">-25.00%'),
        (0.000001, "lower", 'badge ">0.00%'),
    ],
)
def test_a_change_is_coloured_by_whether_it_is_good_news(rate, better, badge):
    figure = {"label": "ROI", "value": 5, "change_rate": rate, "better": better}
    assert badge in draw(card({"type": "figures", "items": [figure]}))


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((1047924.385, "money", "CNY"), "¥1,047,924.39"),
        ((-3, "money", "USD"), "-$3.00"),
        ((3, "money", "CHF"), "CHF 3.00"),
        ((0.03125, "percent"), "3.13%"),
        ((1200, "count", "", True), "+1,200"),
        ((-0.001, "number"), "0.00"),
        ((None, "money", "CNY"), "—"),
    ],
)
def test_figures_carry_their_unit(arguments, text):
    assert show(*arguments) == text


@pytest.mark.parametrize(
    "block",
    [
        table([("a", math.nan)]),
        table([], columns=[{"key": "a", "label": "A"}] * 2),
        chart("line", ["a"], {"values": [math.inf]}),
        chart("line", ["a"], {"values": [1, 2]}),
        chart("pie", ["a"]),
        {"type": "chips", "items": [{"label": "a", "value": "b", "dates": ["2025-02-30", "2025-03-01"]}]},
        *(
            {"type": "links", "items": [{"label": "a", "url": url}]}
            for url in ("javascript:alert(1)", "//example.com", "/\\example.com", "/\t/example.com")
        ),
    ],
)
def test_a_block_that_cannot_be_drawn_is_refused(block):
    with pytest.raises(ValidationError):
        card(block)


def test_the_chart_script_comes_from_the_installed_package():
    assert 'data-script="/static/plotly/plotly.min.js"' in draw(every_block("a"))
    assert finders.find("plotly/plotly.min.js").endswith("package_data/plotly.min.js")
