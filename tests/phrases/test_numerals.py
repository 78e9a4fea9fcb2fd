from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.phrases.numerals import ENGLISH, match_number

# "|" marks where the number ends, when more text follows.
NUMBERS = """
1,200.5=1200.5; .5=0.5; 3k=3000; 1.5w=15000; 1w5=15000; 10m=10000000; 1.5 million=1500000; 1 万=10000; 1万5=15000
1万5千=15000; 1万5000=15000; 3千万=30000000; 1亿2千万=120000000; 一万五=15000; 两千=2000; 三百五=350; 一百零五=105
十=10; 十万=100000; 二点五=2.5; 零点八=0.8; 一点五万=15000; 俩=2; 仨=3; 两块五=2.5; 8毛=0.8
5%=5%; 百分之五=5%; 百分之百=100%; 千分之三=0.3%; 5个点=5%; 三成=30%; 三成五=35%; 5 percent=5%
twenty five=25; twenty-five=25; a hundred=100; a dozen=12; fifteen hundred=1500; two point five=2.5
half a million=500000; one hundred and five=105; one hundred| and two hundred=100
5| keywords=5; 5|个点击=5; 三|成交=3; 5|万相台=5; 3|毛利=3; 二十一|天=21; 一万|一天=10000; 1万|5月=10000
1万| 5个计划=10000; 1|,20=1; 5|.=5; 100| 5=100
"""


@pytest.mark.parametrize("case", NUMBERS.strip().replace("\n", "; ").split("; "))
def test_number(case):
    text, value = case.split("=")
    match = match_number(text.replace("|", ""), 0)
    assert match == (len(text.split("|")[0]), Decimal(value.rstrip("%")), value.endswith("%"))


@pytest.mark.parametrize(
    ("text", "at"), [("tend", 0), ("often", 2), ("a plan", 0), ("千次展现", 0), ("百分之", 0), ("", 0)]
)
def test_no_number(text, at):
    assert match_number(text, at) is None


def in_chinese(number):
    for scale, word in [(10**4, "万"), (1000, "千"), (100, "百"), (10, "十")]:
        if number >= scale:
            high, rest = divmod(number, scale)
            return in_chinese(high) + word + "零" * (0 < rest < scale // 10) + (in_chinese(rest) if rest else "")
    return "零一二三四五六七八九"[number]


def in_english(number):
    for scale, word in [(10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if number >= scale:
            high, rest = divmod(number, scale)
            return f"{in_english(high)} {word}" + (f" {in_english(rest)}" if rest else "")
    names = {value: name for name, value in ENGLISH.items()}
    return names.get(number) or f"{names[number // 10 * 10]}-{names[number % 10]}"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 10**8 - 1))
def test_every_spelling_reads_back(number):
    for text in [str(number), f"{number:,}", in_chinese(number), in_english(number)]:
        assert match_number(text, 0) == (len(text), number, False), text


PIECES = [*"0159.,%‰ kwm零一两五廿十百千万亿点成半块毛²٣", "分之", "one", "hundred", "and", "a", "point"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_match_always_lies_within_the_text(text):
    for at in range(len(text) + 1):
        match = match_number(text, at)
        assert match is None or at < match.end <= len(text)
