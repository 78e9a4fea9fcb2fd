"""Claims of fact in a line that the given facts do not make."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path

import yaml
from django.db import models
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel, TypeAdapter

from apps.advisor.copy.screen.spelt import Range, Spelt, aligned, expression
from apps.phrases.numerals import match_number


class Claim(models.TextChoices):
    FIGURE = "figure", pgettext_lazy("copy", "Figure")
    PRICE = "price", pgettext_lazy("copy", "Price")
    OFFER = "offer", pgettext_lazy("copy", "Offer")
    SHIPPING = "shipping", pgettext_lazy("copy", "Delivery")
    SERVICE = "service", pgettext_lazy("copy", "Promise of service")
    MATERIAL = "material", pgettext_lazy("copy", "Material")
    CERTIFICATE = "certificate", pgettext_lazy("copy", "Certificate or honour")
    ORIGIN = "origin", pgettext_lazy("copy", "Origin")
    SALES = "sales", pgettext_lazy("copy", "Sales or novelty")
    FEATURE = "feature", pgettext_lazy("copy", "Feature")


class Wordings(BaseModel):
    same: list[str] = []
    exact: list[str] = []


DENIAL = re.compile(r"(?:[不非无仿]|没有|不是|不含|不支持|人造|(?<![a-z])(?:no|not|non|without|faux|fake|imitation) )$")
# The spellings of one unit. The first names it.
UNITS = [
    each.split("|")
    for each in (
        *("¥|元|块|yuan|rmb", "$|美元|dollars|usd", "€|欧元|euros", "£", "%", "折", "倍|times", "°|度|℃"),
        *(
            "h|小时|个小时|hours|hour|hrs|hr",
            "min|分钟|minutes|minute",
            "秒|seconds",
            "天|日|days|day",
            "周|weeks|week",
        ),
        *("个月|months|month", "年|years|year", "ml|毫升", "l|升|litres|liters", "kg|公斤|千克", "g|克", "斤", "oz"),
        *("cm|厘米", "mm|毫米", "m|米", "寸|英寸|inches|inch", "mah|毫安", "w|瓦", "层|layers", "档", "人|people"),
    )
]
UNIT_OF = {spelling: spellings[0] for spellings in UNITS for spelling in spellings}
UNIT = re.compile(rf"[ +-]?({'|'.join(map(re.escape, sorted(UNIT_OF, key=len, reverse=True)))})(?![a-z])")
CURRENCIES = ("¥", "$", "€", "£")
DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(?![\d万千亿]|\.\d)")
# Names of sales, ordinals and turns of speech, which state no quantity.
NO_QUANTITY = re.compile(
    r"双 ?(?:1[12]|十[一二])|(?<![\d¥$])618(?![\d元])|第 ?[\d一二三]+"
    r"|每?一[天日年周人度层]|十分|百度|[三四五]折(?=[叠伞])"
)

Amount = tuple[Decimal, str]


@cache
def wordings() -> list[tuple[Claim, re.Pattern[str], bool]]:
    data = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    return [
        (claim, expression(pattern), is_exact)
        for claim, listed in TypeAdapter(dict[Claim, Wordings]).validate_python(data).items()
        for is_exact, patterns in ((False, listed.same), (True, listed.exact))
        for pattern in patterns
    ]


def unbacked(line: Spelt, facts: Spelt) -> Iterator[tuple[Range, Claim]]:
    given = {amount for _span, amount in amounts_in(facts.typed)}
    for span, (value, unit) in amounts_in(line.typed):
        # 500 ml backs a bare 500, and never ¥500.
        if not any(value == known and unit in ("", its_unit) for known, its_unit in given):
            yield span, Claim.PRICE if unit in CURRENCIES else Claim.OFFER if unit == "折" else Claim.FIGURE
    for claim, pattern, is_exact in wordings():
        for found in asserted(pattern, line):
            if not any(each[0] == found[0] or not is_exact for each in asserted(pattern, facts)):
                yield line.source(*found.span()), claim


def asserted(pattern: re.Pattern[str], said: Spelt) -> Iterator[re.Match[str]]:
    """不包邮 and "faux leather" make no such claim."""
    return (each for each in pattern.finditer(said.text) if not DENIAL.search(said.text[: each.start()][-12:]))


def amounts_in(typed: str) -> Iterator[tuple[Range, Amount]]:
    text = NO_QUANTITY.sub(lambda found: " " * len(found[0]), aligned(typed))
    at = 0
    while at < len(text):
        # Digits first, since in 5m and 20w the letter is a unit here, and no scale.
        if digits := DIGITS.match(text, at):
            end, value, unit = digits.end(), Decimal(digits[0].replace(",", "")), ""
        elif number := match_number(text, at):
            end, value, unit = number.end, number.value, "%" * number.percent
        else:
            at += 1
            continue
        start = at
        if at and text[at - 1] in CURRENCIES:
            start, unit = at - 1, text[at - 1]
        elif not unit and (after := UNIT.match(text, end)):
            end, unit = after.end(), UNIT_OF[after[1]]
        # 一 and "one" are mostly not counts.
        if unit or text[at].isdigit() or (value >= 1000 and end - at > 1 and text[at:end] != "千万"):
            yield (start, end), (value, unit)
        at = end


def is_offer(said: Spelt) -> bool:
    """It speaks of the price, a discount or the delivery."""
    nothing = Spelt("", "", ())
    return any(claim in (Claim.PRICE, Claim.OFFER, Claim.SHIPPING) for _span, claim in unbacked(said, nothing))
