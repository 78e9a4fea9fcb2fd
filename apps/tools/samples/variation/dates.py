"""Dates and periods. A past one stays past, and a range stays a range."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from django.utils import timezone

from apps.tools.samples.variation.lexicon import lexicon
from apps.tools.samples.variation.seed import Seed, Spot
from apps.tools.slots.mentions import Question

DATE = re.compile(
    r"(?<![\w-])(?P<year>20\d\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?![\w-])"
    r"|(?<!\d)(?:(?P<nian>20\d\d)年)?(?P<yue>\d\d?)月(?P<ri>\d\d?)[日号]",
    re.ASCII,
)
LAST_DAYS = re.compile(r"(?i)(?:(?<=近)|(?<=过去)|(?<=last )|(?<=past ))(?:\d+|[三五七十]+)(?=\s?(?:天|日|days\b))")
RANGE_WORDS = re.compile(r"(?i)(?:\W|[从到至]|from|to|between|and|on)*")
# 昨天晚上 cannot become 上周晚上.
BOUND = re.compile(r"(?i)[早晚上中下][上午]|凌晨|['’]s|\s(?:of|morning|afternoon|evening|night)\b")
# Whole weeks keep the day of the week.
SHIFTS = [timedelta(weeks=each) for each in (-4, -2, -1, 1, 2)]


def dates(seed: Seed) -> Iterator[Spot]:
    """Exact dates move together. A phrase changes only when it is alone, as 昨天 in 昨天和前天比 is not."""
    said = [each.text for each in Question(seed.text).mentions(timezone.localdate(), ()) if each.kind == "period"]
    periods = [place for text in sorted(said, key=len, reverse=True) for place in seed.claim(re.escape(text))]
    if periods and all(RANGE_WORDS.fullmatch(DATE.sub("", each[0])) for each in periods):
        exact = [found for each in periods for found in DATE.finditer(seed.text, *each.span())]
        changes = [{each.span(): shifted(each, shift) for each in exact} for shift in SHIFTS]
        yield [change for change in changes if all(change.values())]
    elif len(periods) == 1 and (count := LAST_DAYS.search(seed.text, *periods[0].span())):
        yield seed.swaps([count], ["3", "7", "14", "30"] if count[0].isdigit() else ["三", "七", "十五", "三十"])
    elif len(periods) == 1 and not BOUND.match(seed.text, periods[0].end()):
        yield seed.swaps(periods, lexicon().periods.get(periods[0][0].lower(), ()))


def shifted(match: re.Match[str], shift: timedelta) -> str:
    """Spelt as it was. Nothing for a day that does not exist, or for a move into another year that it does not name."""
    year, month, day = match.group("year", "month", "day") if match["year"] else match.group("nian", "yue", "ri")
    try:
        old = date(int(year or 2001), int(month), int(day))
    except ValueError:
        return ""
    new = old + shift
    if not match["year"]:
        return (
            f"{f'{new.year}年' if year else ''}{new.month}月{new.day}{match[0][-1]}"
            if year or new.year == old.year
            else ""
        )
    width = min(len(month), len(day))
    return match[2].join((str(new.year), f"{new.month:0{width}}", f"{new.day:0{width}}"))
