from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.advisor.copy.facts import Product, product_in
from apps.advisor.copy.patterns import candidates
from apps.advisor.copy.placements import KINDS, placements
from apps.advisor.copy.screen.checking import Screen
from apps.advisor.copy.screen.terms import shipped
from apps.advisor.copy.wishes import to_change, wish_in
from tests.advisor.copy.labelled import outcomes


def screen(facts=""):
    return Screen(list(shipped().values()), facts)


def test_the_tuning_lines_are_judged_as_labelled():
    assert [each.row for each in outcomes("tuning") if each.expected != each.flagged] == []


@pytest.mark.parametrize("words", ["最 佳", "最\u200b佳", "國家級", "ＢＥＳＴ", "B.E.S.T", "顶🔥级", "no. 1"])
def test_disguised_words_are_marked_as_they_were_typed(words):
    assert [each.words for each in screen().flags(f"㎡，{words}，好")] == [words]


@given(st.text("最佳第一写标题给：“”\n ,.%¥1㎡…best五万折\u200b", max_size=25))
def test_any_text_is_read_and_marked_without_overlap(text):
    flags = screen().flags(text)
    edges = [edge for each in flags for edge in (each.start, each.end)]
    assert edges == sorted(edges)
    assert all(each.words for each in flags)
    wish = wish_in(text) or to_change(text)
    assert product_in(wish.facts if wish else text, screen(text)).name.count("\n") == 0


@pytest.mark.parametrize(
    "product", [Product("甲", ("乙", "丙", "丁"), ("戊",)), Product("x", ("yy", "zz", "ww"), ("vv",))]
)
def test_no_pattern_claims_anything(product):
    lines = [line for kind in KINDS for line in chain(*candidates(product, [product.name], kind).values())]
    assert len(lines) > 50
    assert [line for line in lines if screen().flags(line)] == []


@pytest.mark.parametrize(
    ("facts", "name"),
    [
        ("加厚 保暖 羽绒服 女 中长款", "羽绒服"),
        ("我们是卖咖啡豆的", "咖啡豆"),
        ("我有一款台灯，无频闪", "台灯"),
        ("a steel bottle that keeps drinks cold", "steel bottle"),
        ("2026夏季新款纯棉短袖T恤男宽松透气圆领上衣", "新款纯棉短袖T恤男"),
    ],
)
def test_the_products_name_is_found(facts, name):
    assert product_in(facts, screen(facts)).name == name


def test_a_title_is_never_cut_after_a_negation():
    facts = "家用小户型客厅沙发仿真皮不可拆洗三人位"
    points = product_in(facts, screen(facts)).points
    assert any("仿真皮" in each for each in points)
    assert any("不可拆洗" in each for each in points)


def test_each_platform_counts_in_its_own_way():
    assert [placements()[key].title.size("保温杯 5L") for key in ("google", "baidu", "meta")] == [9, 9, 6]
