"""Dates as exports and spreadsheets spell them."""

import calendar
import re
from datetime import date, timedelta
from typing import Literal, NamedTuple

from apps.core.text import fold

Order = Literal["day_first", "month_first"]
ORDERS: tuple[Order, ...] = ("day_first", "month_first")


class Span(NamedTuple):
    start: date
    end: date

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAME = (
    r"(?<![a-z])(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
YEAR, MONTH, DAY = r"(?P<year>20\d\d)", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
# Below 13, two digits might as well be a day or a month.
ANY_YEAR = r"(?P<year>20\d\d|1[3-9]|[2-9]\d)"
GAP = r"[-/.,_ ]{1,2}"
TIME = r"(?:(?:,? |t)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d(?![-\d])))?)?"
DAYS = [
    re.compile(rf"(?<!\d){pattern}{TIME}(?!\d)", re.ASCII)
    for pattern in (
        rf"{YEAR} ?[-/._年] ?{MONTH} ?[-/._月] ?{DAY}(?: ?[日号])?",
        rf"{YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d\d){{0,3}}",
        rf"{NAME}{GAP}{DAY}{GAP}{ANY_YEAR}",
        rf"{MONTH}月 ?{DAY}日?{GAP}{YEAR}",
        rf"{DAY}{GAP}{NAME}{GAP}{ANY_YEAR}",
        rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?{ANY_YEAR}",
    )
]
WHOLE_MONTHS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.ASCII)
    for pattern in (rf"{YEAR}[-/.年]{MONTH}月?", rf"{YEAR}(?P<month>\d\d)", rf"{NAME}{GAP}{YEAR}", rf"{MONTH}/{YEAR}")
]
ISO_WEEK = re.compile(r"(20\d\d)-?w(\d\d)")
WEEKDAY = re.compile(r"\(?(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,]*|(?:星期|周)[一二三四五六日天])\)?")
BETWEEN = re.compile(r"[ _,]*(?:-+|[–—~〜至到]|to|through|\n?(?:end date|结束日期|结束时间) ?:?)?[ _,]*")
# A whole number that a spreadsheet has dressed up: 20260801.0, 20,260,801.
NUMBER = re.compile(r"(\d{5,8}|\d\d([,. ])\d{3}\2\d{3})(?:[.,]\d+)?", re.ASCII)
EXCEL_EPOCH = date(1899, 12, 30)
EXCEL_DAYS = range(36526, 73051)


def span_of(text: str, order: Order) -> Span | None:
    """The day, month or range of days that a whole cell names."""
    text = WEEKDAY.sub("", fold(text[:100])).strip(" '")
    if number := NUMBER.fullmatch(text):
        digits = re.sub(r"\D", "", number[1])
        if int(digits) in EXCEL_DAYS:
            serial = EXCEL_EPOCH + timedelta(int(digits))
            return Span(serial, serial)
        text = text if len(digits) == 6 else digits
    found = days_in(text)
    if found and found[0].start() == 0 and found[-1].end() == len(text) and len(found) <= 2:
        return between(found[0], found[-1], order)
    if week := ISO_WEEK.fullmatch(text):
        try:
            monday = date.fromisocalendar(int(week[1]), int(week[2]), 1)
        except ValueError:
            return None
        return Span(monday, monday + timedelta(6))
    return next((month_of(match) for pattern in WHOLE_MONTHS if (match := pattern.fullmatch(text))), None)


def is_date(text: str) -> bool:
    return any(span_of(text, order) for order in ORDERS)


def days_in(text: str) -> list[re.Match[str]]:
    """The dates in folded text, from left to right."""
    found: list[re.Match[str]] = []
    position = 0
    while matches := [match for pattern in DAYS if (match := pattern.search(text, position))]:
        found.append(min(matches, key=lambda match: match.start()))
        position = found[-1].end()
    return found


def between(first: re.Match[str], last: re.Match[str], order: Order) -> Span | None:
    """The span from one date to another, if the text joins them as a range."""
    if first is not last and not BETWEEN.fullmatch(first.string, first.end(), last.start()):
        return None
    start, end = day_of(first, order), day_of(last, order)
    return Span(start, end) if start and end and start <= end else None


def day_of(match: re.Match[str], order: Order) -> date | None:
    parts = match.groupdict()
    if "first" in parts:
        parts["day"], parts["month"] = (parts["first"], parts["second"])[:: 1 if order == "day_first" else -1]
    month = MONTHS.index(parts["name"][:3]) + 1 if "name" in parts else int(parts["month"])
    try:
        return date(2000 + int(parts["year"][-2:]), month, int(parts.get("day", 1)))
    except ValueError:
        return None


def month_of(match: re.Match[str]) -> Span | None:
    first = day_of(match, "day_first")
    return Span(first, month_end(first)) if first else None


def month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])
