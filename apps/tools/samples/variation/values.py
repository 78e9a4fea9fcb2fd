"""Slots: names, ids, quantities and the values of a tool's enums."""

import random
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from apps.core.text import width
from apps.tools.checking import Schema
from apps.tools.inputs import properties_of
from apps.tools.samples.questions import is_chinese
from apps.tools.samples.variation.lexicon import lexicon
from apps.tools.samples.variation.seed import Seed, Spot
from apps.tools.slots.mentions import ADDRESS, QUOTED

# A host, a file's name or a version.
DOTTED = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b|\d+(?:\.\d+){2,}", re.ASCII)
NAMING = re.compile(r"(?:named|called|名为|叫做?|[:：])\s*$")

TOKEN = re.compile(r"(?<![\w.,])\w+(?:-\w+)*(?![\w-]|[.,]\d)", re.ASCII)
ID_CUE = re.compile(
    r"(?i)(?:订单|工单|计划|单元|创意|素材|账户|商品|广告组|号|码|#|\b(?:id|no\.?|number|order|ticket|campaign|account|invoice))"
    r"(?: is|[是为])?[\s:：]*$"
)
DIGITS_VARIED, IDS_OFFERED = 4, 6

NUMERALS = "零一二两三四五六七八九十百千万亿半"
FIGURE = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
# 两千元, or any figure in digits. 一个 and 一下 are no quantities.
QUANTITY = re.compile(
    rf"(?<![A-Za-z0-9.:/-]){FIGURE}(?![0-9:/]|\.\d)|[{NUMERALS}]+(?=[元块毛角分折倍成])|[{NUMERALS}]{{2,}}", re.ASCII
)
ROUND_SUM = re.compile("[一两三四五六七八九][百千万]")
SIGN = re.compile(r"(?i)(?:[$¥￥€£]|\btop|\bfirst|前|(?:预算|出价|价格|限额)[^\d\s]{0,3})\s?$")
UNIT = re.compile(
    r"(?i)\s?(?:[万千]?(?:元|块|美元|美金|欧元|日元)|个(?!月)|[条件次人张份]|公里|分钟"
    r"|(?:dollars|bucks|yuan|euros|pounds|usd|rmb|cny|eur|items|units|clicks|orders|people|miles|minutes)\b)"
)
PERCENT = re.compile(r"\s?(?:[%％]|percent\b)")
FACTORS = [Decimal(each) for each in ("0.5", "0.8", "1.5", "2", "3", "4")]


def quoted_in(texts: Sequence[str]) -> list[str]:
    return [found[0][0][1:-1] for text in texts if len(found := list(QUOTED.finditer(text))) == 1]


def names(seed: Seed, others: Sequence[str]) -> Iterator[Spot]:
    """A quoted name gives way to ours where a word beside it says what it names, or else to those of other seeds."""
    quotes = seed.claim(QUOTED)
    seed.claim(ADDRESS)
    seed.claim(DOTTED)
    if len(quotes) != 1:
        return
    (quote,) = quotes
    before = NAMING.sub("", seed.text[: quote.start()].lower()).strip()
    after = seed.text[quote.end() :].lower().strip()
    cues = [cue for cue in lexicon().names if before.endswith(cue) or after.removeprefix("这个").startswith(cue)]
    ours = lexicon().names[max(cues, key=len)] if cues else []
    yield [
        {(quote.start() + 1, quote.end() - 1): name}
        for name in dict.fromkeys(ours or others)
        if name != quote[0][1:-1] and (seed.is_chinese or not is_chinese(name))
    ]


def ids(seed: Seed) -> Iterator[Spot]:
    """Only the last digits change, so a prefix, the length and the marks stay."""
    for token in dict.fromkeys(match[0] for match in TOKEN.finditer(seed.text) if is_id(match)):
        places = seed.claim(re.compile(rf"(?<![\w-]){re.escape(token)}(?![\w-])", re.ASCII))
        yield seed.swaps(places, [another_id(token) for _ in range(IDS_OFFERED)]) if places else []


def is_id(match: re.Match[str]) -> bool:
    token, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
    digits = sum(map(str.isdigit, token))
    # 401k, 1080p and 100-200 are not.
    if digits < 3 or re.fullmatch(r"\d+-?[A-Za-z]+|\d{1,4}-\d{1,4}", token):
        return False
    if not token.isdigit():
        return True
    if SIGN.search(before) or UNIT.match(after) or after.startswith(("年", "大促", "活动")):
        return False
    return digits > 5 or bool(ID_CUE.search(before))


def another_id(token: str) -> str:
    places = [place for place, each in enumerate(token) if each.isdigit()][1:][-DIGITS_VARIED:]
    return "".join(random.choice("0123456789") if place in places else each for place, each in enumerate(token))


def quantities(seed: Seed) -> Iterator[Spot]:
    """Figures change by one factor, so that “from 100 to 200” stays a rise. A bare one may be a name, as 618 is."""
    found = seed.claim(QUANTITY)
    if len(found) == 1 and ROUND_SUM.fullmatch(found[0][0]) and UNIT.match(seed.text, found[0].end()):
        yield seed.swaps(found, [digit + found[0][0][1] for digit in "一两三五八"])
    elif len(found) == 1 and PERCENT.match(seed.text, found[0].end()) and found[0][0].isdigit():
        yield seed.swaps(found, ["5", "10", "15", "20", "30"] if int(found[0][0]) <= 50 else [])
    elif found and all(map(is_measured, found)):
        changes = [{each.span(): scaled(each[0], factor) for each in found} for factor in FACTORS]
        yield [change for change in changes if all(change.values())]


def is_measured(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_plain = match[0][0] in "123456789" or match[0].startswith("0.")
    return (
        is_plain
        and not before.endswith("第")
        and not PERCENT.match(after)
        and bool(SIGN.search(before) or UNIT.match(after))
    )


def scaled(figure: str, factor: Decimal) -> str:
    """Spelt as the figure is. Nothing if that takes more decimals, or if either is 1, whose noun is singular."""
    old = Decimal(figure.replace(",", ""))
    new = f"{old * factor:{',' if ',' in figure else ''}.{len(figure.partition('.')[2])}f}"
    return new if Decimal(new.replace(",", "")) == old * factor and "1" not in (figure, new) else ""


def choices(seed: Seed, parameters: Schema) -> Iterator[Spot]:
    """An enum of switches, such as open and close, stays: another value would ask for the opposite."""
    words = lexicon()
    for name, schema in properties_of(parameters).items():
        single = schema["items"] if isinstance(schema.get("items"), dict) else schema
        values = [each for each in single.get("enum", ()) if isinstance(each, str) and each.lower() not in words.vague]
        parts = {part for each in (name, *values) for part in re.split(r"[\W_]", each.lower())}
        # The shortest, such as “in” and 中, are ordinary words too.
        found = seed.claim_words(each for each in values if width(each) > 2)
        if parts.isdisjoint(words.switches):
            spoken = [each for each in values if width(each) > 2 and "_" not in each]
            # One at a time, or “from USD to CNY” could become “from EUR to EUR”.
            yield [change for places in found.values() for change in seed.swaps(places, spoken)]
