"""A span of days, and the spans that it is compared with."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

Unit = Literal["days", "week", "month", "quarter", "year"]

FIRST_DAY = date(1900, 1, 1)
LAST_DAY = date(2200, 12, 31)
MONTHS_IN: dict[Unit, int] = {"month": 1, "quarter": 3, "year": 12}


def shift(day: date, count: int, unit: Unit) -> date:
    """The same day `count` units later, or the last day of a month that is too short to have it."""
    if unit not in MONTHS_IN:
        return day + timedelta(count * 7 if unit == "week" else count)
    year, month = divmod(day.year * 12 + day.month - 1 + count * MONTHS_IN[unit], 12)
    return date(year, month + 1, day.day if day.day <= 28 else min(day.day, monthrange(year, month + 1)[1]))


def _bounds(day: date, unit: Unit) -> tuple[date, date]:
    if unit in MONTHS_IN:
        day = date(day.year, day.month - (day.month - 1) % MONTHS_IN[unit], 1)
    elif unit == "week":
        day -= timedelta(day.weekday())
    return day, shift(day, 1, unit) - timedelta(1)


class Period(BaseModel):
    """Both ends are included. `unit` is the calendar unit that it was named as, whole or to date."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: date
    end: date
    unit: Unit = "days"

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if self.start > self.end:
            raise ValueError("a period cannot end before it starts")
        if self.start < FIRST_DAY or self.end > LAST_DAY:
            raise ValueError(f"a period must lie within the years {FIRST_DAY.year} to {LAST_DAY.year}")
        return self

    @classmethod
    def around(cls, day: date, unit: Unit) -> Self:
        """The whole calendar unit that holds the day. Weeks start on Monday."""
        start, end = _bounds(day, unit)
        return cls(start=start, end=end, unit=unit)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    def previous(self) -> "Period":
        """环比: the calendar unit before a whole one, the same days of it before a partial one, else as many days."""
        return self._earlier(self.days if self.unit == "days" else 1, self.unit, named=self.unit)

    def year_before(self) -> "Period":
        """同比: the same dates a year earlier, which for a week are no longer a calendar week."""
        return self._earlier(1, "year", named="days" if self.unit == "week" else self.unit)

    def _earlier(self, count: int, step: Unit, named: Unit) -> "Period":
        start, end = shift(self.start, -count, step), shift(self.end, -count, step)
        if self.end == _bounds(self.end, named)[1]:
            end = _bounds(end, named)[1]
        # Stopping at the first day gives every valid period a valid predecessor.
        return Period(start=max(start, FIRST_DAY), end=max(end, FIRST_DAY), unit=named)
