"""Finds all that is written with numerals in a plain text: amounts, ids, dates and places in a list."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from apps.agents.figures.amounts import CURRENCY, IDIOM, ROWS, UNIT, Amount, amount_at, before, is_figure, is_measured
from apps.agents.figures.dates import MONTHS, moment_at
from apps.phrases.numerals import ENGLISH


class Mention(NamedTuple):
    """It has a source if all of its `amounts` have one, or if a source gave one of its `keys`."""

    start: int
    end: int
    kind: Literal["amount", "rank", "id", "moment"]
    amounts: Sequence[Amount] = ()
    keys: Sequence[str] = ()
    # In a source: the keys that it vouches for.
    gives: Sequence[str] = ()


FREE_NUMBERING = 20
LONGEST_AMOUNT = 15  # digits, past which a float drops some

OPENER = re.compile(
    r"https?://|(?<![a-z0-9])[a-z]+(?:[-_][a-z]+){0,6}[-_]?[0-9]|(?<![a-z0-9.])\.[0-9]|[0-9零〇一二三四五六七八九十两廿]"
    rf"|[百千万]分之|(?<![a-z])(?:{'|'.join([*ENGLISH, *MONTHS])}|twice|doubled|tripled|quadrupled|half a|a [dhtmb])"
)
ADDRESS = re.compile(r"https?://[!-~]*[0-9a-z/]")
TOKEN = re.compile(r"[0-9a-z]+(?:[-_][0-9a-z]+)*")
DIGITS = re.compile(r"[0-9]+")
COUNTED = re.compile(r"(?:top|rmb|cny|usd|eur|roi|roas|ctr|cvr|cp[acm]|x)-?(?=[0-9][0-9kmw]*(?![-_0-9a-z]))")
WITH_UNIT = re.compile(r"[0-9]+(?:[a-z]{0,8}|[kwx][0-9]+|e-?[0-9]{1,2})(?:-[0-9]+[a-z]{0,8}|(?:-[a-z]+)+)?")
TERM = re.compile(r"q[1-4]|h[125]|[bcdo]2[bco]|[23]d|[45]g|mp[34]|utf-?8|ga4")
NUMBERING = re.compile(
    r"(?:^|(?<=[:;]))[ \t>#+-]*\(?([0-9]{1,3}|[一二三四五六七八九十]{1,3})(?:\.(?![0-9])|[)、])", re.M
)
STEP = re.compile(r"(?:\bstep|\boption|步骤|方案|建议|原因) ?\Z")
RANKED = re.compile(r"(?:[第前后]|\b(?:top|bottom|first|last|rank|ranks|ranked|no\.)[ -]?|#|(?:^|\n)\|) ?\Z")
SPAN = re.compile(r"(?:[近前后]|过去|连续) ?\Z")
ORDINAL = re.compile(r"st|nd|rd|th")
NAMED = re.compile(
    r"(?:[号码#]|订单|包裹|计划|单元|账户|商品|\b(?:id|no\.|number|code|order|parcel|campaign|sku))[ :#]{0,2}\Z"
)
SURELY_NAMED = re.compile(r"(?:[编单账]号|[号代]码|电话|#|\b(?:id|no\.|order|parcel|sku))[ :#]{0,2}\Z")
NAMES_ONE = re.compile(r"(?:订单|包裹|账户|商品) ?\Z")
SIGN = re.compile(r"(?:(?<![0-9a-z%-])([-+])|(负|minus |negative ))[¥$€£]?\Z")
# 12.22-12.28 may be days.
DOTTED = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})")
DASH, DASHED = re.compile(r" ?[-~–—至到]"), re.compile(r"[-~–—至到] ?\Z")
RANGE = re.compile(r"[元天次个%]? ?(?:[-~–—至到]|to|and) ?[¥$€£]?")


def mentions_in(text: str) -> list[Mention]:
    found = list(scanned(text))
    for place in range(1, len(found)):
        first, second = found[place - 1 : place + 1]
        if second.amounts and second.amounts[0].sign < 0 and is_dashed(text, first, second):
            unsigned = second.amounts[0]._replace(start=second.start + 1, sign=0)
            found[place] = second = second._replace(start=unsigned.start, amounts=[unsigned])
        if second.amounts and RANGE.fullmatch(text, first.end, second.start):
            found[place - 1 : place + 1] = as_range(text, first, second)
    return found


def scanned(text: str) -> Iterator[Mention]:
    numbering = {each.start(1) for each in NUMBERING.finditer(text)}
    at = 0
    while opener := OPENER.search(text, at):
        start = opener.start()
        if idiom := IDIOM.match(text, start):
            at = idiom.end()
        elif mention := moment_in(text, start) or id_in(text, start):
            at = mention.end
            if mention.keys:
                yield mention
        elif counted := COUNTED.match(text, start):
            at = counted.end()
        elif amount := amount_at(text, start):
            at = amount.end
            if mention := amount_in(text, amount, start in numbering):
                yield mention
        else:
            at = start + 1


def moment_in(text: str, at: int) -> Mention | None:
    if not (moment := moment_at(text, at)):
        return None
    if moment.is_doubtful and (UNIT.match(text, moment.end) or before(SPAN, text, at) or before(CURRENCY, text, at)):
        return None
    numbers = DIGITS.finditer(text, at, moment.end) if moment.is_doubtful else ()
    amounts = [Amount(*each.span(), float(each[0]), 1) for each in numbers]
    return Mention(at, moment.end, "moment", amounts, [moment.key], moment.implied)


def id_in(text: str, at: int) -> Mention | None:
    """With no keys when there is nothing to check: a word such as B2B."""
    if address := ADDRESS.match(text, at):
        keys = [address[0]] if DIGITS.search(address[0]) else []
        return Mention(at, address.end(), "id", (), keys, keys)
    if not (found := TOKEN.match(text, at)) or not DIGITS.search(token := found[0]):
        return None
    if TERM.fullmatch(token):
        return Mention(at, found.end(), "id")
    is_code = token.isdigit() and (len(token) > LONGEST_AMOUNT or (token[0] == "0" and len(token) > 1))
    if not is_code and (COUNTED.match(token) or WITH_UNIT.fullmatch(token)):
        return None
    parts = [each for each in re.split("[-_]", token) if not each.isdigit()]
    gives = [token, *parts, *(f"#{each}" for each in DIGITS.findall(token))]
    return Mention(at, found.end(), "id", (), [token], gives)


def amount_in(text: str, amount: Amount, is_numbering: bool) -> Mention | None:
    start, end = amount.start, amount.end
    words, is_counted = text[start:end], is_measured(text, amount)
    is_whole = amount.step == 1 and not amount.percent
    is_numbering = is_whole and (is_numbering or (before(STEP, text, start) and not is_counted))
    if (is_numbering and amount.value <= FREE_NUMBERING) or not is_figure(text, amount):
        return None
    amount = amount._replace(counts_rows=is_whole and bool(ROWS.match(text, end)))
    if sign := SIGN.search(text, max(0, start - 10), start):
        amount = amount._replace(start=sign.start(), sign=1 if sign[1] == "+" else -1)
    # A name is known by its neighbours: 计划12, 618大促.
    keys = [f"{text[:start].rstrip()[-2:]}<{words}", f"{words}>{text[end : end + 3].lstrip()[:2]}"]
    keys = [key for key in keys if key.replace(words, "").strip("<>").isalpha() and len(key) == len(words) + 3]
    gives = [*keys, f"#{words}"]
    if is_counted:
        keys = [key for key in keys if ">" in key]
    elif words.isdigit():
        keys += [words, f"on {words}--", *([f"#{words}"] if before(NAMED, text, start) else [])]
        if before(SURELY_NAMED, text, start) or (len(words) > 3 and before(NAMES_ONE, text, start)):
            return Mention(start, end, "id", [amount], keys, [*gives, words])
    elif (dotted := DOTTED.fullmatch(words)) and (DASH.match(text, end) or before(DASHED, text, start)):
        keys.append(f"on -{int(dotted[1])}-{int(dotted[2])}")
    is_rank = is_whole and (is_numbering or before(RANKED, text, start) or ORDINAL.match(text, end))
    return Mention(amount.start, end, "rank" if is_rank else "amount", [amount], keys, gives)


def is_dashed(text: str, first: Mention, second: Mention) -> bool:
    """The dash of 3元-5元 is no sign."""
    return text[first.end : second.start + 1] in ("-", "元-", "天-", "次-", "个-")


def as_range(text: str, first: Mention, second: Mention) -> list[Mention]:
    """Its first end may share the scale or the % of the second."""
    high = second.amounts[0]
    if first.kind == "moment" and not first.amounts and high.step == 1:
        return [first, second._replace(keys=[*second.keys, f"on --{high.value:.0f}"])]
    if len(first.amounts) != 1 or second.kind != "amount" or text[first.end : second.start].strip() == "and":
        return [first, second]
    low = first.amounts[0]
    head = re.match(r"[0-9.]+|[一二三四五六七八九十两]+", text[high.start : high.end])
    bare = amount_at(head[0], 0) if head else None
    if bare and low.value < bare.value and not low.percent and not is_measured(text, low):
        low = low._replace(percent=high.percent, shared_scale=high.value / bare.value)
    return [first._replace(amounts=[low]), second]
