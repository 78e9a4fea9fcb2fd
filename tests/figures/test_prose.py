"""Figures as models word them: hedged, counted, in a table's total, and with days written short."""

import pytest

from apps.agents.figures.sources import Origin, Sources

ROWS = [("Shirts", 11887.41, 29013.9, 2.44), ("Coats", 7319.31, 13254.36, 1.81), ("Brand", 3197.44, 12204.15, 13.67)]
RESULT = {
    "period": ["2026-12-22", "2026-12-28"],
    "spend_change_rate": 0.2151,
    "rows": [dict(zip(("campaign", "spend", "revenue", "roi"), each, strict=True)) for each in ROWS],
}


def check(text):
    sources = Sources()
    sources.show(Origin("Reading the reports", 3), RESULT)
    return sources.check(text)


@pytest.mark.parametrize(
    "text",
    [
        *("about ¥12,000", "roughly 11,900", "约7300元", "7300元左右", "in all, around ¥22,400"),
        *("over ¥11,000", "7300多元", "less than ¥3,200", "不到3200元", "It rose by over 20%."),
        *("2 campaigns paid off", "其中2个计划", "2 of the 3 campaigns", "¥13.67 for every ¥1", "每花1元带来13.67元"),
        *("From 22 to 28 December", "12.22-12.28", "| Total | ¥22,404 | 100% |", "Here are 4 key takeaways"),
    ],
)
def test_is_shown(text):
    assert check(text).unsourced == []


@pytest.mark.parametrize(
    "text",
    [
        *("¥12,000", "about ¥10,000", "about ¥11,000", "约7400元", "It rose about 20%."),
        *("over ¥14,000", "less than ¥11,000", "不超过11000元", "It rose by over 30%."),
        *("14 campaigns", "14个关键词", "for every ¥150", "From 21 to 28 December", "12.21-12.28", "It rose 100%."),
    ],
)
def test_is_not(text):
    assert check(text).unsourced


def test_a_count_is_not_traced_to_a_rounded_ratio():
    assert check("2 campaigns").figures == []


def test_a_share_is_of_the_figure_beside_it():
    rows = [
        {"campaign": "Shirts", "spend": 976, "revenue": 1960},
        {"campaign": "Coats", "spend": 9024, "revenue": 18040},
    ]
    sources = Sources()
    sources.show(Origin("Reading the reports", 3), {"rows": rows})
    assert sources.check("| Shirts | ¥976 | 9.8% |").figures[-1].how.startswith("976 ÷ 10,000")
