"""The values in a tool's output, and where a text states them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from itertools import islice

from pydantic import JsonValue

from apps.agents.figures.amounts import Amount
from apps.agents.figures.mentions import Mention, mentions_in
from apps.tools.rows.table import number_of

Span = tuple[int, int]

# It stands in a text for each character of a value.
BLANK = "\ue000"
MOST_ITEMS, MOST_LEAVES, LONGEST_NAME = 50, 2000, 500
# A key that a path and a placeholder can hold.
KEY = re.compile(r"[^.{}|\s]+(?: [^.{}|\s*/+-]+)*")
DAY = re.compile(r"\d{4}-\d\d-\d\d")
MARKUP = re.compile(r"\*\*|`|^#+ ", re.MULTILINE)
PERSONAL = re.compile(
    r"name|title|customer|buyer|user|owner|city|address|mail|phone|mobile|account|shop|campaign|keyword|text"
    r"|(?<![a-z])(?:id|no|sku|plan)s?$|(?<=[a-z])(?-i:Id)$|名|号$|客户|买家|地址|城市|电话|计划$",
    re.IGNORECASE,
)
STATUS = re.compile(
    r"status|state$|result|reason|cause|level|grade|stage|verdict|error|code$|状态|原因|结果|等级", re.IGNORECASE
)


def nodes(value: JsonValue, path: str = "") -> Iterator[tuple[str, JsonValue]]:
    """The value, and all that lies within it, by path."""
    if path:
        yield path, value
    items: Iterable[tuple[object, JsonValue]] = ()
    if isinstance(value, dict):
        items = ((key, item) for key, item in value.items() if KEY.fullmatch(key))
    elif isinstance(value, list):
        items = enumerate(value[:MOST_ITEMS])
    for key, item in items:
        yield from nodes(item, f"{path}.{key}" if path else str(key))


def leaves(value: JsonValue, path: str = "") -> list[tuple[str, JsonValue]]:
    return list(
        islice(((at, each) for at, each in nodes(value, path) if not isinstance(each, dict | list)), MOST_LEAVES)
    )


def root_of(path: str) -> str:
    return path.partition(".")[0]


def key_of(path: str) -> str:
    """The last part that is no position in a list."""
    return next((part for part in reversed(path.split(".")) if not part.lstrip("-").isdecimal()), path)


def is_code(text: str) -> bool:
    return bool(re.fullmatch(r"(?=.*\d)[!-~]{3,}", text)) and not DAY.match(text)


def is_name(value: JsonValue) -> bool:
    """Text that is quoted letter for letter, as an amount is not."""
    if not isinstance(value, str) or not 1 < len(value.strip()) <= LONGEST_NAME:
        return False
    return number_of(value) is None or (value.isdigit() and (len(value) > 5 or value[0] == "0"))


def lowered(text: str) -> str:
    """Of the same length."""
    return text.lower() if len(text.lower()) == len(text) else "".join(each.lower()[0] for each in text)


def position(value: str, text: str) -> Span | None:
    """Its first place, where it is no part of a longer Latin word or number."""
    value, text = lowered(value), lowered(text)
    start = text.find(value) if value else -1
    while start >= 0:
        end = start + len(value)
        if not (is_joined(text[max(start - 1, 0) : start], value[0]) or is_joined(value[-1], text[end : end + 1])):
            return start, end
        start = text.find(value, start + 1)
    return None


def is_joined(left: str, right: str) -> bool:
    return bool(left and right) and (left + right).isascii() and (left + right).isalnum()


def blanked(text: str, span: Span) -> str:
    return text[: span[0]] + BLANK * (span[1] - span[0]) + text[span[1] :]


def without_names(text: str, names: Iterable[str]) -> tuple[str, dict[Span, str]]:
    """The text with these blanked, the longest first, and where each stood."""
    found, low = {}, lowered(text)
    for name in sorted({each for each in names if lowered(each) in low}, key=lambda each: (-len(each), each)):
        while BLANK not in name and (span := position(name, text)):
            text, found[span] = blanked(text, span), name
    return text, found


@lru_cache(maxsize=4096)
def numerals_in(text: str) -> tuple[Mention, ...]:
    return tuple(mentions_in(lowered(text)))


def amounts_in(text: str) -> list[Amount]:
    return [each.amounts[0] for each in numerals_in(text) if each.amounts and each.kind != "moment"]


def is_same(one: Amount, other: Amount) -> bool:
    """To the last digit of the coarser."""
    return one.percent == other.percent and abs(one.value - other.value) <= max(one.step, other.step) * 0.500001


def plain(text: str, known: Mapping[str, JsonValue]) -> str:
    """Without Markdown's emphasis, and with each date of the data written as the data write it."""
    text = MARKUP.sub("", text).strip()
    for value in {each for _path, each in leaves(dict(known)) if isinstance(each, str) and DAY.fullmatch(each)}:
        try:
            day = date.fromisoformat(value)
        except ValueError:
            continue
        month = rf"{day:%b}[a-z]*\.?"
        chinese = rf"(?:{day.year}年|(?<![\d年]))0?{day.month}月0?{day.day}[日号]"
        english = rf"\b(?:{month} {day.day}(?:st|nd|rd|th)?|{day.day} {month})\b(?:,? {day.year})?"
        text = re.sub(f"{chinese}|{english}", value, text)
    return text
