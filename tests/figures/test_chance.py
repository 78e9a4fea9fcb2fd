"""Seeded: true figures pass however they are written, and invented ones seldom do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.agents.figures.sources import Origin, Sources
from benchmarks.figures import measure

WIDE = str.maketrans("0123456789.,", "０１２３４５６７８９．，")
SPELLINGS = [
    lambda value: f"{value:,.2f}",
    lambda value: f"¥{value:.0f}",
    lambda value: f"{value:,.1f}元".translate(WIDE),
    lambda value: f"{value / 1e4:.2f}万",
    lambda value: f"{value / 1e3:.1f}k",
    lambda value: "\u200b".join(f"{value:.2f}"),
    lambda value: "".join(f"&#{ord(each)};" for each in f"{value:.2f}"),
]
MONEY = st.integers(100_000, 10**10).map(lambda cents: cents / 100)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(MONEY, st.sampled_from(SPELLINGS))
def test_a_spelling_passes_for_the_value_and_not_for_another(value, spell):
    sources = Sources()
    sources.show(Origin("report", 1), {"spend": value})
    assert len(sources.check(f"花费 {spell(value)}。").figures) == 1
    assert sources.check(f"花费 {spell(value * 1.5)}。").unsourced


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,-/:%万亿十百一两零点分之年月日成块ekxm *[]()&#;İ²"))
def test_any_text_is_read(text):
    sources = Sources()
    sources.show(Origin("question"), text)
    assert all(0 <= each.start < each.end <= len(text) for each in sources.check(text).figures)


@pytest.mark.parametrize(("size", "shown"), [(5, 5), (60, 60), (10_000, 5)])
def test_among_many_figures_few_invented_ones_pass(size, shown):
    passed = measure(size, shown, reports=1, draws=40)
    assert passed["true"] >= 0.98
    assert max(passed["three or four digits"], passed["money"], passed["percent to 0.1"]) <= 0.15
    assert passed["longest ms"] < 3000
