"""Phone numbers, e-mail addresses and identity numbers, hidden from annotators.

A masked text is as long as its original, so places in it still hold.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from apps.evaluation.cases.groupings import AREA, regrouped

# Not `*`, which Markdown would read as emphasis.
DOT = "•"

GAP = r"(?: ?- ?| {1,2})?"
MARK = r"(?:[./_,、~·*] ?|[\t\n]|\r\n)"
NOT_DECIMALS = r"(?<!(?<!\d{7})\d\.)"
BIRTH = rf"(?:19|20)\d\d{GAP}(?:0[1-9]|1[0-2]){GAP}(?:0[1-9]|[12]\d|3[01])"
REGION = r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}"
MOBILE = (
    rf"1[3-9]\d(?:{GAP}\d{{4}}{GAP}\d{{4}}|{MARK}\d{{4}}{MARK}\d{{4}}|[- ]\d{{3}}[- ]\d{{5}}"
    r"|\) ?\d{4}[- ]?\d{4}|(?:[- ]\d\d){4}|\d\d[- ]\d{6}|\d{3}[- ]\d{5}|\d{5}[- ]\d{3}"
    r"|\d[- ]\d{3}[- ]\d{4}|\d[- ]\d{4}[- ]\d{3}|[- ]\d{3}[- ]\d{3}[- ]\d\d)"
)
NUMBERS = [
    rf"{NOT_DECIMALS}{REGION}{GAP}{BIRTH}{GAP}\d{{3}}[\dX×*]",
    rf"{NOT_DECIMALS}{REGION}[- ]?\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])[- ]?\d{{3}}",
    r"\d{17}X|\d{4}(?: \d{4}){3} \d[\dX]|(?:\d{3} ){5}\d\d[\dX]",
    r"(?<![\d-])\d{3}-\d\d-\d{4}(?!-)|(?<![A-Z])[A-Z]{1,2}\d{6}\([\dA]\)",
    # After "1." it is more likely an item of a list than decimals.
    rf"(?<!(?<!\d)0\.)(?:\(?(?:\+|00)?86\)?{GAP})?(?:{MOBILE}|1[- ][3-9](?:[- ]\d){{9}}|(?:1[3-9]\d{{9}}){{2,5}})",
    rf"{NOT_DECIMALS}(?:\({AREA}\)|{AREA}){GAP}[2-9]\d{{2,3}}[- ]?\d{{4}}",
    rf"{NOT_DECIMALS}{AREA}[./][2-9]\d{{2,3}}[-. ]?\d{{4}}",
    # Mobile numbers elsewhere. No figure begins with a zero.
    r"(?<![\d.,:/-])0(?:7\d{3} ?\d{3} ?\d{3}|[49]\d\d[- ]\d{3}[- ]?\d{3}|[1789]0[- ]\d{4}[- ]\d{4})",
    rf"(?:\(?(?:\+|00)86\)?){GAP}\(?\d{{2,4}}\)?{GAP}\d{{3,4}}{GAP}\d{{4}}",
    rf"{NOT_DECIMALS}400\d{{7}}|[48]00[- ](?:\d{{3}}[- ]?\d{{4}}|\d{{4}}[- ]\d{{3}})|400\d[- ]\d{{3}}[- ]\d{{3}}",
    r"\([2-9]\d\d\) ?\d{3}[-. ]\d{4}|[2-9]\d\d-\d{3}-\d{4}|[2-9]\d\d\.\d{3}\.\d{4}",
]
NUMBER = re.compile(rf"(?<!\d)(?:{'|'.join(NUMBERS)})(?!\d)", re.I | re.A)
INTERNATIONAL = re.compile(
    r"(?<!\d)(?:\+|\+ (?=\d{1,3} \d)|00(?=\d{1,3}[- ]))[1-9](?:(?:[- ]|\) ?| ?\()?\d){7,14}(?!\d)", re.A
)
# What a person calls a phone or identity number is one, whatever its digits.
NAMED = re.compile(
    r"(?:电话|手机|座机|传真|热线|致电|联系方式|联系我|打给我|回电|微信|身份证|证件|护照|通行证"
    r"|\b(?:(?:tele|cell)?phone|mobile|cell|tel|fax|whatsapp|wechat|qq|passport|id card|(?:my|national) id|id number"
    r"|ssn|my number|(?:call|ring|text|reach|contact) (?:me|us)))"
    r"(?:号码|号| number| no\.?)?(?:[改换]成了?|改为|就?是|为| is| on| at)?[ :=\",]{0,4}"
    r"([A-Z]{0,2}\+?(?:\d(?:[- ]?\d){6,17}(?:[A-Z](?![A-Z])|X)?|(?=(?:\.?\d){7})\d{1,4}(?:\.\d{2,4}){2,5}))(?!\d)",
    re.I | re.A,
)
LOCAL = r"(?:(?<![\wÀ-ɏ.%+-])[\wÀ-ɏ.%+'\\-]{1,64}|[\w.%+-]{64}|[一-鿿]{1,4})"
# People mistype an address, or disguise it to get past a filter. These endings say that it still is one.
PROVIDER = r"(?:qq|163|126|139|sina|sohu|aliyun|foxmail|gmail|hotmail|outlook|yahoo|icloud)"
LOOSE_END = r"(?: ?(?:[.,。点]|[\[(]dot[\])]) ?| dot )(?:com|cn|net|org)(?:\.[a-z]{2})?(?![a-z])"
EMAIL = re.compile(
    rf"{LOCAL}(?:(?: ?@ ?|%40| ?[\[(]at[\])] ?)"
    rf"(?:(?:[a-z\d-]{{1,63}}(?:\.|。(?=com|cn|net))){{1,8}}[a-z]{{2,24}}"
    rf"|(?:[a-z\d-]{{1,63}}|[一-鿿]{{1,12}}){LOOSE_END}|{PROVIDER}(?![a-z\d]))"
    rf"|(?:#| ?艾特 ?| at ){PROVIDER}{LOOSE_END}| at [a-z\d-]{{1,63}} dot [a-z]{{2,24}})",
    re.I | re.A,
)
UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.I | re.A)
DAY = re.compile(r"20\d\d[-.][01]\d[-.][0-3]\d")
# Before and after digits, these say that they are an ad's id or a figure.
ID_BEFORE = re.compile(
    r"(?:(?:计划|商品|宝贝|单元|创意|订单|推广组|plan|item|campaign|product|sku|order)"
    r"[ _]?(?:id|编号|号)|[¥$€£])[ :=#\"]{0,4}$",
    re.I,
)
UNIT_AFTER = re.compile(r"\.\d{1,2}(?!\d)| ?(?:元(?![旦宵月]|先生|女士)|%)")
FIGURE_KEY = re.compile(
    r"(?:plan|item|campaign|product|sku|order|unit|group|creative|keyword|计划|商品|宝贝|单元|创意|订单)"
    r"[ _]?(?:ids?|编号)$|^(?:impressions|clicks|cost|spend|gmv|revenue|sales|budget|orders)(?:_|$)",
    re.I,
)
PERSONAL_KEY = re.compile(r"phone|mobile|(?:^|_)tel$|id_?card|id_number|电话|手机|身份证|证件", re.I)
# Escapes whose digits would seem to belong to a number after them.
ESCAPE = re.compile(r"%2[0BC]|%3[AD]|(?:%[89A-F][\dA-F]){2,}|\\u[\dA-F]{4}", re.I)
SUSPECT = re.compile(r"\d\D{0,3}\d\D{0,3}\d|[@＠﹫]|%40|[\[(]at[\])]|[〇零一幺壹#]|艾特| at ", re.I)
NUMERALS = "〇零一幺二三四五六七八九壹贰叁肆伍陆柒捌玖"
SPOKEN = re.compile(rf"(?:[\d{NUMERALS}][- ,、]?){{7,}}")
DIGITS = str.maketrans(NUMERALS, "001123456789123456789")


def mask(value: Any, key: str = "") -> Any:
    """Any text or JSON value, with its keys. A number that is masked becomes text. `key` is the value's name."""
    if isinstance(value, dict):
        masked: dict[Any, Any] = {}
        for name, item in value.items():
            shown = mask(name)
            while shown in masked:
                shown += DOT
            masked[shown] = mask(item, str(name))
        return masked
    if isinstance(value, list | tuple):
        return [mask(item, key) for item in value]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    if isinstance(value, float) and not value.is_integer():
        return value
    text = value if isinstance(value, str) else str(int(value))
    if PERSONAL_KEY.search(key) and re.fullmatch(r"[-+() \dXx]{7,24}", text) and not DAY.fullmatch(text):
        return DOT * len(text)
    if text.isdigit() and FIGURE_KEY.search(key):
        return value
    return value if (shown := mask_text(text)) == text else shown


def mask_text(text: str) -> str:
    if not SUSPECT.search(text):
        return text
    places, plain = readable(text)
    characters = list(text)
    for start, end in secrets(plain):
        for place in range(start, end):
            if plain[place] not in " -@.()+\t\r\n":
                characters[places[place]] = DOT
    return "".join(characters)


def readable(text: str) -> tuple[list[int], str]:
    """The text in ordinary digits, dashes and spaces, and where each of its characters stood."""
    places = [place for place, each in enumerate(text) if each.isascii() or unicodedata.category(each) != "Cf"]
    plain = text if text.isascii() else "".join(ordinary(text[place]) for place in places)
    plain = SPOKEN.sub(lambda found: in_digits(found[0]), plain)
    return places, ESCAPE.sub(lambda found: " " * len(found[0]) if found[0].upper() != "%2B" else "  +", plain)


def in_digits(run: str) -> str:
    """One or two numerals beside digits are a word, as in "13812345678一直占线"."""
    return re.sub(rf"[{NUMERALS}]{{3,}}", lambda found: found[0].translate(DIGITS), run)


def ordinary(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.category(character) == "Pd" or character == "−":
        return "-"
    if character.isdecimal():
        return str(int(character))
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 else character


def secrets(plain: str) -> Iterator[tuple[int, int]]:
    yield from (found.span() for found in EMAIL.finditer(plain))
    plain = UUID.sub(lambda found: "_" * len(found[0]), plain)
    for found in NAMED.finditer(plain):
        if not DAY.match(found[1]):
            yield found.span(1)
    for pattern in (NUMBER, INTERNATIONAL):
        for found in pattern.finditer(plain):
            start, end = found.span()
            is_bare = found[0].lstrip("+").isdigit()
            if not (is_bare and is_figure(plain, start, end)):
                yield start, end
    yield from (span for span in regrouped(plain) if not is_figure(plain, *span))


def is_figure(plain: str, start: int, end: int) -> bool:
    return bool(ID_BEFORE.search(plain[max(0, start - 20) : start]) or UNIT_AFTER.match(plain, end))
