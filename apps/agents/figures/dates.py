"""Dates and times, however written, as keys that are equal when they say the same."""

import re
from itertools import product
from typing import NamedTuple

from apps.phrases.numerals import CHINESE_DIGITS, match_number

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAME = (
    r"(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
SMALL = "(?:[0-9]{1,2}|[一二三四五六七八九十]{1,3})"
YEAR = "(?P<y>(?:19|20)[0-9]{2})"
CHINESE_YEAR = "(?P<y>(?:19|20)[0-9]{2}|[一二][九〇零][〇零一二三四五六七八九]{2}) ?年 ?"
DAY = "(?P<d>[0-9]{1,2})(?:st|nd|rd|th)?"
DAY_ENDS = f"(?: ?[日号]|(?= ?[-~–至到] ?{SMALL} ?[日号]))"
ENDS = r"(?![0-9%]|[.,][0-9])"

# Each with whether it might be plain numbers instead: 3-5, 近7日, 1:30.
FORMS = [
    (re.compile(pattern), is_doubtful)
    for pattern, is_doubtful in [
        (rf"{YEAR}([-/.])(?P<m>[0-9]{{1,2}})\2(?P<d>[0-9]{{1,2}})(?![0-9])(?:t(?=[0-9]))?", False),
        (rf"(?P<m>[0-9]{{1,2}})/(?P<d>[0-9]{{1,2}})/{YEAR}", False),
        (rf"{YEAR}[-/](?P<m>0[1-9]|1[0-2]){ENDS}", False),
        (rf"(?:{CHINESE_YEAR})?(?P<m>{SMALL}) ?月(?: ?(?P<d>{SMALL}){DAY_ENDS})?", False),
        (CHINESE_YEAR.removesuffix(" ?"), False),
        (rf"{NAME} {YEAR}{ENDS}", False),
        (rf"{NAME} {DAY}(?:,? {YEAR})?{ENDS}", False),
        (rf"{DAY} (?:of )?{NAME}(?:,? {YEAR})?", True),
        (rf"{DAY}(?= ?(?:[-–—]|to|and) ?[0-9]{{1,2}}(?:st|nd|rd|th)? (?:of )?{NAME})", True),
        (r"(?P<h>[0-9]{1,2}):(?P<n>[0-9]{2})(?::(?P<s>[0-9]{2})(?:\.[0-9]+)?)?(?![0-9])"
         r"(?:z|\+[0-9]{2}:?[0-9]{2}| ?(?P<half>[ap])\.?m(?![a-z]))?", True),
        (r"(?P<h>[0-9]{1,2}) ?(?P<half>[ap])\.?m(?![a-z])", False),
        (rf"(?P<h>{SMALL})[点时](?P<n>{SMALL})分", False),
        (r"(?P<h>[0-9]{1,2}) ?[点时](?![0-9击])", True),
        (rf"(?P<m>1[0-2]|0?[1-9])(?:/|(?<=[0-9]{{2}})-)(?P<d>3[01]|[0-2]?[0-9]){ENDS}", True),
        (r"(?P<d>[0-9]{1,2}) ?[日号](?![元内])", True),
    ]
]  # fmt: skip
MAY_BE_ONE = re.compile(
    r"[0-9〇零一二三四五六七八九十]{1,4} ?[-/.:年月日号点时a-z]|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
)
AFTERNOON = re.compile(r"(?:下午|晚上|傍晚) ?\Z")


class Moment(NamedTuple):
    end: int
    key: str
    # The keys of whatever says less of it: 2月1日 and 2026年 of 2026-02-01.
    implied: list[str]
    is_doubtful: bool


def moment_at(text: str, at: int) -> Moment | None:
    if not MAY_BE_ONE.match(text, at):
        return None
    for pattern, is_doubtful in FORMS:
        if found := pattern.match(text, at):
            said = found.groupdict()
            if said.get("h"):
                is_late = said.get("half") == "p" or AFTERNOON.search(text, max(0, at - 3), at)
                hour = int(numeral(said["h"]) or 0)
                hour = hour % 12 + 12 if is_late else hour % 12 if said.get("half") else hour
                parts = [str(hour), *(numeral(said[each]) for each in "ns" if said.get(each))]
                keys = [f"at {':'.join(parts[:size])}" for size in range(len(parts), 0, -1)]
            else:
                parts = [numeral(said.get(each) or "") for each in "ymd"]
                keys = [f"on {'-'.join(each)}" for each in product(*((part, "") for part in parts))]
            return Moment(found.end(), keys[0], keys, is_doubtful)
    return None


def numeral(words: str) -> str:
    if not words or words.isdigit():
        return words and str(int(words))
    if words.isascii():
        return str(MONTHS.index(words[:3]) + 1)
    if len(words) == 4:
        return "".join(str(CHINESE_DIGITS[each]) for each in words)
    number = match_number(words, 0)
    return str(number.value) if number else ""
