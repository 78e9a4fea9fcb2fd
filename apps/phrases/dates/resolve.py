"""Turns the parts of a phrase into days. Whatever is impossible or ambiguous raises ValueError."""

from datetime import date, timedelta

from apps.phrases.dates.festivals import FESTIVALS
from apps.phrases.dates.parts import Chain, Part, Phrase
from apps.phrases.period import Period, Unit, shift

_DAY = timedelta(1)
_DAYS_IN: dict[Unit, int] = {"days": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}
_LEAP_GAP = 8  # the most years from one 29 February to the next


class NoSuchDay(ValueError):
    """This month has no such day, though an earlier one may."""


def resolve(phrase: Phrase, today: date) -> tuple[Period, tuple[Period, Period] | None]:
    """The period, and for a range its two ends. A period that has begun stops at today."""
    # 月底 is no particular day, except as the end of a range; likewise 月初 as its start.
    if phrase.first[-1].kind == "end" or (phrase.last or phrase.first)[-1].kind == "start":
        raise ValueError("no particular day")
    if not phrase.last:
        return _so_far(_latest(phrase.first, today), today), None
    first, last = _ends(phrase.first, phrase.last, today)
    if last.start < first.start and last.end < first.end:
        raise ValueError("a reversed range")
    period = Period(start=first.start, end=last.end, unit=first.unit if last.end <= first.end else "days")
    return _so_far(period, today), (_so_far(first, today), _so_far(last, today))


def _so_far(period: Period, today: date) -> Period:
    return Period(start=period.start, end=today, unit=period.unit) if period.start <= today < period.end else period


def _ends(first: Chain, last: Chain, today: date) -> tuple[Period, Period]:
    """An end that leaves out its year, month or week takes it from the other."""
    if (cycle := first[0].cycle) and any(part.cycle == cycle for part in last[1:]):
        end = _latest(last, today)
        start = _follow(first, end.start)
        if start.start > end.end:
            start = _follow(first, shift(end.start, -1, cycle))
            _check_crossing(start, end, cycle, today)
        return start, end
    start = _latest(first, today)
    if (cycle := last[0].cycle) and any(part.cycle == cycle for part in first):
        end = _follow(last, start.start)
        if end.end < start.start:
            end = _follow(last, shift(start.start, 1, cycle))
            _check_crossing(start, end, cycle, today)
        return start, end
    return start, _latest(last, today)


def _check_crossing(start: Period, end: Period, cycle: Unit, today: date) -> None:
    """12月20日到1月5日 crosses a year, but 6月10日到6月1日 is a slip."""
    days = (end.start - start.start).days
    over = cycle == "year" and end.start <= today and days < 300
    if not over and days > (_DAYS_IN[cycle] + 1) // 2:
        raise ValueError("a reversed range")


def _latest(chain: Chain, today: date) -> Period:
    """A date that comes round again is the latest that has begun."""
    if not (cycle := chain[0].cycle):
        return _follow(chain, today)
    if len(chain) > 1 and chain[-1].kind == "weekday" and chain[-2].unit == "days":
        # The weekday of "Tue May 9" confirms the day; it must not pick the year.
        return _narrow(_latest(chain[:-1], today), chain[-1])
    over = any(part.kind == "past" for part in chain)
    for back in range(_LEAP_GAP + 1):
        try:
            period = _follow(chain, shift(today, -back, cycle))
        except NoSuchDay:
            continue
        if period.end < today if over else period.start <= today:
            return period
    raise ValueError("no such day")


def _follow(chain: Chain, day: date) -> Period:
    """Narrows part by part, starting from the day, or from the year, month or week around it."""
    period = Period.around(day, chain[0].cycle or "days")
    for part in chain:
        if part.kind == "relative":
            day = shift(day, part.number, part.unit)
            period = Period.around(day, part.unit)
        else:
            period = _narrow(period, part)
    return period


def _span(start: date, stop: date, part: Part) -> Period:
    """From `start` to the day before `stop`, named as a calendar unit if it is exactly one."""
    whole = Period.around(start, part.unit)
    return whole if (whole.start, whole.end) == (start, stop - _DAY) else Period(start=start, end=stop - _DAY)


def _narrow(outer: Period, part: Part) -> Period:
    number, unit, start, stop = part.number, part.unit, outer.start, outer.end + _DAY
    match part.kind:
        case "rolling" | "rolling_to_today":
            days = number // 12 * 365 if unit == "month" and number % 12 == 0 else number * _DAYS_IN[unit]
            end = start - _DAY if part.kind == "rolling" else start
            return Period(start=end - timedelta(days - 1), end=end)
        case "completed":
            stop = Period.around(start, unit).start
            return _span(shift(stop, -number, unit), stop, part)
        case "year":
            return Period.around(date(number, 1, 1), "year")
        case "festival" | "sale":
            return _named(part, start.year)
        case "half" | "third" | "nth" | "first" | "last":
            return _slice(outer, part)
        case "before":
            return _span(shift(start, -number, unit), start, part)
        case "after":
            return _span(stop, shift(stop, number, unit), part)
        case "ending":
            return _span(shift(stop, -number, unit), stop, part)
        case "starting":
            return _span(start, shift(start, number, unit), part)
        case "moved":
            return Period.around(shift(start if number < 0 else outer.end, number, unit), "days")
        case "around":
            return Period.around(start, unit)
        case "weekday" | "weekend":
            day = start + timedelta(((number or 6) - start.isoweekday()) % 7)
            if outer.days > 7 or day > outer.end or number > 7:
                raise ValueError("not one such weekday")
            return Period(start=day, end=day + _DAY if part.kind == "weekend" else day)
        case "start" | "end" | "past":
            return outer
        case _:
            raise ValueError("vague")


def _named(part: Part, year: int) -> Period:
    """A sale's days in that year. A festival with no sale on the calendar is its one day."""
    editions = dict(part.editions)
    period = editions.get(year)
    if part.name in FESTIVALS and not (period and part.kind == "sale"):
        return Period.around(FESTIVALS[part.name](year), "days")
    if year not in editions:
        raise NoSuchDay
    if not period or (part.kind == "festival" and period.days > 1):
        raise ValueError("no particular days")
    return period


def _slice(outer: Period, part: Part) -> Period:
    """A part of the period. A month's weeks are counted from its 1st, and a year's are ISO weeks."""
    number, unit, start, stop = part.number, part.unit, outer.start, outer.end + _DAY
    if part.kind == "half":
        middle = shift(start, 6, "month") if outer.unit == "year" else start + timedelta(15)
        start, stop = (start, middle) if number == 1 else (middle, stop)
    elif part.kind == "third":
        start, stop = start + timedelta(10 * (number - 1)), stop if number == 3 else start + timedelta(10 * number)
    elif part.kind == "first":
        stop = shift(start, number, unit)
    elif part.kind == "last":
        start = shift(stop, -number, unit)
    elif unit == "week" and outer.unit == "year":
        return Period.around(date.fromisocalendar(start.year, number, 1), "week")
    else:
        start, stop = shift(start, number - 1, unit), min(stop, shift(start, number, unit))
    if not outer.start <= start < stop <= outer.end + _DAY:
        raise NoSuchDay
    return _span(start, stop, part)
