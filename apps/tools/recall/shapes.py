"""A question's shape, which is what remains without its ids, numbers, dates and punctuation, and its n-grams."""

import re

import numpy as np

from apps.search.bags import Hashes, hashes_of
from apps.search.terms import UNSPACED

BLANK = "0"

_CODE = r"[a-z]*-?\d[a-z\d]*(?:[-_./:,]+[a-z]*\d[a-z\d]*)*"
# A lone 一 is far more often "a" or "a bit" than a quantity.
_CHINESE_NUMBER = (
    r"[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]+"
    r"|[二两三四五六七八九十](?=[个人天元块件张条次点号年月日])"
)
_CHINESE_DATE = r"[今昨明前后][天日]|[今去明前]年|[上下本这]个?(?:周|星期|月)|(?:周|星期)[一二三四五六日天]"
_ENGLISH_NUMBER = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty|fifty|hundred|thousand"
)
_ENGLISH_DATE = (
    r"today|tomorrow|yesterday|(?:last|this|next) (?:week|month|year)|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|january|february|march|april|may(?= \d)|june|july|august|september|october|november|december"
)
# The look-behind keeps a long word from being tried at each of its letters.
VALUE = re.compile(
    rf"(?<![a-z])(?:{_CODE}|(?:{_ENGLISH_NUMBER}|{_ENGLISH_DATE})(?![a-z]))|{_CHINESE_NUMBER}|{_CHINESE_DATE}"
)
RUN_OF_BLANKS = re.compile(rf"{BLANK}(?:[ 年月]*{BLANK})+[日号]?|{BLANK}[日号]")
PUNCTUATION = re.compile(r"[\W_]+")
NEEDLESS_SPACE = re.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")
RUN = re.compile(rf"({BLANK}?[{UNSPACED}][{UNSPACED}{BLANK}]*)|([^{UNSPACED}]+)")


def shape_of(folded: str) -> str:
    """Both `订单 a1001 到哪了?` and `订单b77到哪了` give `订单0到哪了`."""
    words = PUNCTUATION.sub(" ", VALUE.sub(BLANK, folded))
    return NEEDLESS_SPACE.sub("", RUN_OF_BLANKS.sub(BLANK, words)).strip()


def grams_of(folded: str, shape: str) -> Hashes:
    """Sorted. Chinese goes by one and two characters, and spaced scripts by three and four. A value is one gram."""
    grams = {f"={value}" for value in VALUE.findall(folded)}
    for unspaced, spaced in RUN.findall(shape):
        run, sizes = (unspaced, (1, 2)) if unspaced else (f" {spaced} ", (3, 4))
        grams.update(run[at : at + size] for size in sizes for at in range(len(run) - size + 1))
    return np.sort(hashes_of(grams))
