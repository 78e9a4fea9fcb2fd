from pathlib import Path

import pytest

from apps.advisor.copy.wishes import to_change, wish_in

HERE = Path(__file__).parent
ROWS = [row.split(" :: ") for row in (HERE / "phrasings.txt").read_text("utf-8").splitlines() if row[0] != "#"]


def reading(text):
    if wish := wish_in(text):
        return f"{wish.kind} => {'/'.join(wish.lines if wish.kind == 'check' else wish.facts.splitlines())}".strip()
    return "change" if to_change(text) else "none"


def test_each_phrasing_is_read_as_meant():
    assert [(text, reading(text)) for text, meant in ROWS if reading(text) != meant] == []


def test_no_data_question_is_claimed():
    rows = (HERE.parents[1] / "ads/language/readings.txt").read_text("utf-8").splitlines()
    assert [row for row in rows if row and row[0] != "#" and wish_in(row)] == []


@pytest.mark.parametrize(
    ("text", "placement", "counts", "length"),
    [
        ("给杯子写三个淘宝直通车标题，20字以内", "zhitongche", {"title": 3}, (20, "characters")),
        ("给杯子写2个标题和4条卖点", "", {"title": 2, "point": 4}, None),
        ("write 4 Meta headlines for a mug, under 6 words", "meta", {"title": 4}, (6, "words")),
        ("write titles for a metal plug, works with Google Home", "", {}, None),
        ("给3个装毛巾写标题", "", {}, None),
    ],
)
def test_options(text, placement, counts, length):
    wish = wish_in(text)
    assert (wish.placement, wish.counts) == (placement, counts)
    assert (wish.length and (wish.length.most, wish.length.unit)) == length
