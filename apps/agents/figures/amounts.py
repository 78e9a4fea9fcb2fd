"""One number as it is written: what it is worth, how finely it is given, and whether it states an amount at all."""

import re
from decimal import Decimal
from typing import NamedTuple

from apps.phrases.numerals import CHINESE_DIGITS, match_number


class Amount(NamedTuple):
    """`value` is as written, with no sign: 5 for -5%. `step` is the worth of its last digit."""

    start: int
    end: int
    value: float
    step: float
    percent: bool = False
    sign: int = 0
    # What it is multiplied by if it opens a range that ends in a scale, as in 3到5万.
    shared_scale: float = 1
    # It counts campaigns, keywords or the like, so it is no rounded ROI.
    counts_rows: bool = False


DIGIT = f"[{''.join(CHINESE_DIGITS)}]"
FIGURES = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]*)(?:\.([0-9]+))?")
MORE_NUMERALS = re.compile(rf"[0-9半]|{DIGIT}")
EXPONENT = re.compile(r"e([+-]?[0-9]{1,2})(?![0-9a-z])| ?b(?![a-z0-9])")
METRIC_PREFIX = re.compile(r" ?(?:千[克米瓦卡]|万能|成都)")
SPELT_OUT = re.compile(rf"{DIGIT}{{3,20}}")
FRACTION = re.compile(r"([二三四五六七八九十]|[0-9]{1,2})分之([一二三四五六七八九]|[0-9]{1,2})")
MULTIPLES = {"twice": 2, "doubled": 2, "tripled": 3, "quadrupled": 4}
MULTIPLE = re.compile("|".join(MULTIPLES))
LAST_SCALE = {"百": 1e2, "千": 1e3, "万": 1e4, "亿": 1e8, "thousand": 1e3, "million": 1e6, "billion": 1e9}

CURRENCY = re.compile(r"(?:[¥$€£₹]|rmb|cny|usd|eur) ?\Z")
UNIT = re.compile(
    r" ?[多余几]?(?:[元块角天次个件单笔条人位倍折周年家台款名岁份张项页行]|[美欧港日]元|小时|分钟|秒|公[里斤]|千[克米]"
    r"|(?:yuan|rmb|cny|usd|dollars?|euros?|cents?|x|times|(?:day|hour|minute|week|month|year|click|order|impression"
    r"|item|unit|campaign|conversion)s?)(?![a-z]))"
)
IDIOM = re.compile(
    r"十分(?!钟)|十[足字全]|十万火急|十有八九|一成不变|一五一十|一点一|三三两两|七七八八|二次|[一二三四]季度|一一|三十而立"
    r"|(?<=双)(?:十[一二]|1[12](?![0-9]))|618 ?(?:大促|活动|期间|购物节|年中)|(?<=[统唯同单逐万之])一"
    r"|(?:(?<=周)|(?<=星期)|(?<=礼拜))[一二三四五六](?![十百千万个次天])|(?<=大)六|(?<=队)五"
    r"|(?:(?<=每)|(?<=每花)|(?<=每花费)|(?<=每投入)) ?[1一] ?[元块]"
    r"|(?:(?<=every [¥$€£])|(?<=per [¥$€£]))1(?![0-9]|[.,][0-9])"
)
# The answer's own parts are nothing that a tool could have counted.
DISCOURSE = re.compile(
    r" ?(?:[个点条种项大]?(?:主要|可能|常见|关键|核心|优化)?的?"
    r"(?:原因|建议|方面|步|办法|方法|方式|方案|思路|选择|可能|情况|问题|要点|结论|发现|方向)"
    r"|(?:(?:main|possible|likely|next|key|quick) )?(?:reason|step|way|thing|option|suggestion|cause|tip|takeaway"
    r"|recommendation|observation|finding|insight|idea|highlight)s?(?![a-z]))"
)
ROWS = re.compile(
    r" ?(?:[个条款](?:推广)?(?:计划|单元|关键词|搜索词|词|商品|宝贝|创意|人群|场景)"
    r"|(?:of (?:the|your) (?:[0-9]+ |[a-z]+ )?)?"
    r"(?:campaign|ad group|keyword|search term|product|creative|audience)s?(?![a-z]))"
)
ABOUT = re.compile(
    r"(?:[约近~≈]|约[为是有]|大概|差不多|\b(?:about|around|roughly|approximately|approx\.|nearly|almost|close to))"
    r" ?[¥$€£]?\Z"
)
OVER = re.compile(r"(?:(?<![不未没])(?:超过?|高于)|逾|\b(?<!not )(?<!no )(?:over|above|more than)) ?[¥$€£]?\Z")
UNDER = re.compile(r"(?:不到|不足|(?<![不未没])低于|\b(?<!not )(?<!no )(?:under|below|less than)) ?[¥$€£]?\Z")
AROUND, AND_MORE = re.compile(r" ?[元次单]?(?:左右|上下)"), re.compile(r" ?[多余]")
POINTED_AT = re.compile(r"(?:[这那]|\b(?:these|those|the) )\Z")
PREDICATE = re.compile(r"[是为达约有共]\Z")
ONE_OF = re.compile(r" ?(?:[元倍]|[美欧港日]元|(?:yuan|dollar|euro|cent)(?![a-z]))")


def amount_at(text: str, at: int) -> Amount | None:
    if found := MULTIPLE.match(text, at):
        return Amount(at, found.end(), MULTIPLES[found[0]], 1)
    if found := FRACTION.match(text, at):
        whole, part = (match_number(each, 0) for each in found.groups())
        if whole and part and whole.value:
            return Amount(at, found.end(), float(100 * part.value / whole.value), 5, percent=True)
    if (found := SPELT_OUT.match(text, at)) and UNIT.match(text, found.end()):
        return Amount(at, found.end(), float("".join(str(CHINESE_DIGITS[each]) for each in found[0])), 1)
    if not (number := match_number(text, at)):
        return None
    head = FIGURES.match(text, at)
    if not head or not head[0] or MORE_NUMERALS.search(text, head.end(), number.end):
        step = step_of_words(text[at : number.end], number.value)
        return Amount(at, number.end, float(number.value), step, number.percent)
    value, step = float(head[0].replace(",", "")), 10.0 ** -len(head[1] or "")
    if METRIC_PREFIX.match(text, head.end()):
        return Amount(at, head.end(), value, step)
    if found := EXPONENT.match(text, head.end()):
        scale = 10.0 ** int(found[1] or 9)
        return Amount(at, found.end(), value * scale, step * scale)
    scale = float(number.value) / value if value else 1
    return Amount(at, number.end, float(number.value), step * scale, number.percent)


def step_of_words(words: str, value: Decimal) -> float:
    """三百二十 is exact, while 三万 and 一万五 are given to their last word."""
    place = 10.0 ** int(value.normalize().as_tuple().exponent)
    if words.endswith("成"):
        return 10
    if value < 1000 or words.endswith("十"):
        return min(place, 1)
    return min([place, *(scale for word, scale in LAST_SCALE.items() if words.endswith(word))])


def loosened(text: str, amount: Amount) -> Amount | None:
    """What a hedge makes of a round number: "about 33,000" is 33k, and "over 11,000" is 11k, rounded down.

    Two digits always count, or "about 20%" would be true of nearly anything.
    """
    if amount.value < 10 or amount.counts_rows:
        return None
    digits = Decimal(f"{amount.value:.15g}").normalize()
    step = 10.0 ** min(int(digits.as_tuple().exponent), digits.adjusted() - 1)
    is_over = before(OVER, text, amount.start) or AND_MORE.match(text, amount.end)
    if is_over or before(UNDER, text, amount.start):
        step = amount.step if amount.step < 1 else step * (2 if len(digits.as_tuple().digits) == 1 else 1)
        return amount._replace(value=amount.value + (step if is_over else -step) / 2, step=step)
    is_about = before(ABOUT, text, amount.start) or AROUND.match(text, amount.end)
    return amount._replace(step=step) if is_about and 1 <= amount.step < step else None


def is_measured(text: str, amount: Amount) -> bool:
    return amount.percent or bool(UNIT.match(text, amount.end) or before(CURRENCY, text, amount.start))


def is_figure(text: str, amount: Amount) -> bool:
    """Words such as 一些, 一个 and "one of them" hold a numeral, and state no amount."""
    words = text[amount.start : amount.end]
    if amount.percent:
        return True
    if amount.value in range(1, 11) and DISCOURSE.match(text, amount.end):
        return False
    if words in ("一", "one"):
        return bool(ONE_OF.match(text, amount.end))
    if words in ("两", "two") and before(POINTED_AT, text, amount.start):
        return False
    if len(words) > 1 or words.isascii():
        return True
    ends_clause = not text[amount.end : amount.end + 1].isalnum()
    return is_measured(text, amount) or (ends_clause and before(PREDICATE, text, amount.start))


def before(pattern: re.Pattern[str], text: str, at: int) -> bool:
    return bool(pattern.search(text, max(0, at - 14), at))
