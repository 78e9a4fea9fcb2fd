import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.cards.blocks import Chart
from apps.cards.charts import categories, chart_view, figure
from tests.cards.samples import DAYS, chart


def drawn(*arguments, **more):
    return figure(Chart(**chart(*arguments, **more)))


@given(st.lists(st.sampled_from(["", "a", "a\u200b", "<b>", "%{y}", "长" * 40, "长" * 41]) | st.text()))
def test_every_name_is_its_own_category_and_holds_no_markup(names):
    labels = categories(names)
    assert len(set(labels)) == len(names)
    assert not [label for label in labels if "<" in label or "%{" in label or not label]


def test_names_that_look_like_dates_or_numbers_stay_names():
    assert drawn("bar", ["2025-01-01", "618"], {"values": [1, 2]})["layout"]["xaxis"]["type"] == "category"


def test_long_names_lie_down_with_the_first_on_top_and_are_whole_on_hover():
    name = "春季上新-连衣裙-高意向人群-精准投放-01"
    result = drawn("bar", [name, "b"], {"values": [2, 1], "format": "money", "currency": "CNY"})
    (trace,) = result["data"]
    assert (trace["orientation"], trace["x"], result["layout"]["yaxis"]["autorange"]) == ("h", [2, 1], "reversed")
    assert trace["y"][0].endswith("-01")
    assert trace["hovertext"][0] == f"<b>{name}</b><br>Spend: ¥2.00"


def test_two_axes_each_carry_their_own_unit():
    spend = {"values": [1] * 30, "format": "money", "currency": "USD", "kind": "bar"}
    rate = {"values": [0.1] * 30, "format": "percent", "axis": "right"}
    result = drawn("line", DAYS, spend, rate, label_format="date")
    assert [(trace["type"], trace["yaxis"]) for trace in result["data"]] == [("bar", "y"), ("scatter", "y2")]
    assert result["layout"]["yaxis"]["tickprefix"] == "$"
    assert result["layout"]["yaxis2"]["tickformat"].endswith("%")


def test_a_missing_value_is_a_gap_and_a_point_between_gaps_is_a_dot():
    values = [1, None, 2, None, *range(26)]
    (trace,) = drawn("line", DAYS, {"values": values}, label_format="date")["data"]
    assert trace["y"] == values
    assert [place for place, size in enumerate(trace["marker"]["size"]) if size] == [0, 2]


def test_small_slices_are_gathered_and_the_whole_is_kept():
    (trace,) = drawn("pie", list("abcdefghijk"), {"values": [None, *range(1, 11)]})["data"]
    assert trace["labels"] == [*"kjihgfe", "3 others"]
    assert sum(trace["values"]) == 55


@pytest.mark.parametrize("values", [[5, -1], [0, None], []])
def test_what_is_not_parts_of_a_whole_is_drawn_as_bars(values):
    assert drawn("pie", ["a", "b"][: len(values)], {"values": values})["data"][0]["type"] == "bar"


def test_a_long_ranking_says_that_it_is_cut_short():
    block = Chart(**chart("bar", [str(n) for n in range(40)], {"values": list(range(40))}))
    assert chart_view(block)["first"] == len(figure(block)["data"][0]["x"]) == 30


def test_a_long_name_in_two_parts_takes_two_lines_and_stays_text():
    names = ["衬衫主推 · CPC", "外套全站放量 · conversion rate", "<b>外套全站放量 · share of spend"]
    assert categories(names) == [
        "衬衫主推 · CPC",
        "外套全站放量<br>conversion rate",
        "&lt;b&gt;外套全站放量<br>share of spend",
    ]
