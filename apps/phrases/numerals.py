"""Numbers as people write them: 1,200.5, 3k, 1万5, 三百五, 百分之五, twenty five."""

import re
from decimal import Decimal
from typing import NamedTuple


class NumberMatch(NamedTuple):
    """`value` is as written: 5 for 5%."""

    end: int
    value: Decimal
    percent: bool = False


CHINESE_DIGITS = dict(zip("零一二三四五六七八九〇两", [*range(10), 0, 2], strict=True))
_CHINESE = CHINESE_DIGITS | {"俩": 2, "仨": 3, "廿": 20}
_ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ENGLISH = dict(zip(_ONES + _TEENS + _TENS, [*range(20), *range(20, 100, 10)], strict=True))

# After one of these a lone digit counts the next place down: 一万五, 1k5.
_SHORT_SCALES = {"十": 10, "百": 100, "千": 1000, "k": 1000, "万": 10**4, "w": 10**4, "m": 10**6, "亿": 10**8}
_WORD_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000}
_WORD_SCALES |= {"lakh": 10**5, "lakhs": 10**5, "crore": 10**7, "crores": 10**7}
_WORD_SCALES |= {"million": 10**6, "mil": 10**6, "mn": 10**6, "billion": 10**9, "bn": 10**9}
_SCALES = _SHORT_SCALES | _WORD_SCALES
_PERCENT_PER = {"百": Decimal(1), "千": Decimal("0.1"), "万": Decimal("0.01")}

_DIGIT = f"[{''.join(CHINESE_DIGITS)}]"
_ONE = "|".join(_ONES)
_OPENERS = frozenset("0123456789.十百千万ah") | _CHINESE.keys() | {word[0] for word in ENGLISH}
_FIGURES = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|(?<![a-z0-9.])\.[0-9]+")
_WORDS = re.compile(
    rf"(?<![a-z])(?:({'|'.join(_TENS)})[ -]?({'|'.join(_ONES[1:])})|({'|'.join(ENGLISH)})"
    r"|(half an?|a)(?= (?:dozen|hundred|thousand|grand|million|billion)(?![a-z])))(?![a-z])"
)
# 百分比, 百度 and 万相台 are words, and "grand total" is no amount.
_SCALE = re.compile(
    r" ?((?<=[一二三四五六七八九])十|百(?![分度货])|千(?![分川])|万(?![分相])|亿"
    rf"|(?:k|w(?!/)|m(?!/)|{'|'.join(_WORD_SCALES)})(?![a-z]|(?<=grand) total))"
)
_BEFORE_REST = re.compile(r" ?(零)? ?")
_BEFORE_WORDS = re.compile(r"(?: and)?[ -]")
# In 超过1万5月 and 一万一天 the last digit opens the next word.
_NEXT_WORD = re.compile(r" ?(?:[月号日天周年]|个月|(?<=一)[共下直些起般])")
_MEASURE = re.compile(r" ?[个条款名]")  # so does the 5 of 超过1万 5个计划
_DECIMALS = re.compile(rf" ?点 ?({_DIGIT}+|[0-9]+)| point((?: (?:{_ONE})(?![a-z]))+)")
_FRACTION = re.compile(r"([百千万]) ?分之 ?")
_SMALL = r"([1-9](?![0-9.])|[一二三四五六七八九](?![十百千万共下直些起般]))(?! ?(?:[月号日天周年个]))"
_SUFFIX = re.compile(
    r" ?(?:(?P<percent>%|个百分点|个点(?![击位])|(?:percent(?:age points?)?|per cent|pct)(?![a-z]))|(?P<mille>‰)"
    rf"|(?P<tenths>成)(?![交本功长效单为])(?:{_SMALL}|(半))?|(?P<yuan>块) ?{_SMALL}毛?"
    rf"|(?P<dimes>毛)(?![利衣巾呢绒])(?:{_SMALL})?)"
)


def match_number(text: str, at: int) -> NumberMatch | None:
    """The longest number that starts exactly at `at`."""
    if text[at : at + 1] not in _OPENERS:
        return None
    if fraction := _FRACTION.match(text, at):
        after = fraction.end()
        share = NumberMatch(after + 1, Decimal(100)) if text.startswith("百", after) else _amount(text, after)
        return share and NumberMatch(share.end, share.value * _PERCENT_PER[fraction[1]], percent=True)
    number = _amount(text, at)
    suffix = number and _SUFFIX.match(text, number.end)
    return _with_suffix(number.value, suffix) if number and suffix else number


def _with_suffix(value: Decimal, suffix: re.Match[str]) -> NumberMatch:
    last = suffix[0].rstrip("毛")[-1:]
    extra = Decimal(5 if last == "半" else int(last) if last.isdigit() else CHINESE_DIGITS.get(last, 0))
    if suffix["tenths"]:
        return NumberMatch(suffix.end(), value * 10 + extra, percent=True)
    if suffix["yuan"]:
        return NumberMatch(suffix.end(), value + extra / 10)
    if suffix["dimes"]:
        return NumberMatch(suffix.end(), value / 10 + extra / 100)
    return NumberMatch(suffix.end(), value / 10 if suffix["mille"] else value, percent=True)


def _amount(text: str, at: int) -> NumberMatch | None:
    number = _whole(text, at, below=10**10)
    if not number or not (decimals := _DECIMALS.match(text, number.end)):
        return number
    digits = [ENGLISH[word] for word in decimals[2].split()] if decimals[2] else decimals[1]
    value = number.value + Decimal("0." + "".join(str(CHINESE_DIGITS.get(str(digit), digit)) for digit in digits))
    return _scaled(text, NumberMatch(decimals.end(), value), below=10**10)


def _whole(text: str, at: int, below: int) -> NumberMatch | None:
    """A number that uses only scales smaller than `below`."""
    first = text[at : at + 1]
    if figures := _FIGURES.match(text, at):
        head = NumberMatch(figures.end(), Decimal(figures[0].replace(",", "")))
    elif first == "廿":
        ones = CHINESE_DIGITS.get(text[at + 1 : at + 2], 0)
        head = NumberMatch(at + 1 + bool(ones), Decimal(20 + ones))
    elif first in _CHINESE:
        head = NumberMatch(at + 1, Decimal(_CHINESE[first]))
    elif first == "十" and below > 10:
        ones = _rest(text, at + 1, "十") or NumberMatch(at + 1, Decimal(0))
        head = NumberMatch(ones.end, 10 + ones.value)
    elif words := _WORDS.match(text, at):
        value = sum(ENGLISH.get(word, 0) for word in words.groups())
        head = NumberMatch(words.end(), Decimal({None: value, "a": 1}.get(words[4], 0.5)))
    else:
        return None
    return _scaled(text, head, below)


def _scaled(text: str, number: NumberMatch, below: int) -> NumberMatch:
    """Applies ever larger scales, each with the smaller places that follow it: 三百五十 万 二千."""
    reached = 10 if number.value >= 10 else 1
    while (word := _SCALE.match(text, number.end)) and reached < (scale := _SCALES[word[1]]) < below:
        rest = _rest(text, word.end(), word[1]) or NumberMatch(word.end(), Decimal(0))
        number, reached = NumberMatch(rest.end, number.value * scale + rest.value), scale
    return number


def _rest(text: str, at: int, word: str) -> NumberMatch | None:
    """The smaller places after a scale word."""
    scale = _SCALES[word]
    gap = (_BEFORE_WORDS if word in _WORD_SCALES else _BEFORE_REST).match(text, at)
    if not gap or word == "dozen" or (word in "kwm" and gap[0]):
        return None
    first = text[gap.end() : gap.end() + 1]
    if first.isdigit() if word in _WORD_SCALES or scale == 10 else first.isascii() and not first.isdigit():
        return None
    rest = _whole(text, gap.end(), below=scale)
    if not rest or not 0 < rest.value < scale or rest.value % 1:
        return None
    # "one hundred and two hundred" is two numbers.
    if (following := _SCALE.match(text, rest.end)) and _SCALES[following[1]] == scale:
        return None
    if word in _WORD_SCALES or scale == 10 or gap[1]:
        return rest
    if (first.isdigit() or rest.value < 10) and _NEXT_WORD.match(text, rest.end):
        return None
    if gap[0] and _MEASURE.match(text, rest.end):
        return None
    return NumberMatch(rest.end, rest.value * (scale // 10)) if rest.value < 10 else rest
