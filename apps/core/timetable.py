"""When something that recurs is due. Nothing here is stored, so a change of time zone is in force at once."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

# How late it may still happen, as after downtime.
DAILY_GRACE, LONGER_GRACE = timedelta(hours=12), timedelta(days=3)


@dataclass(frozen=True)
class Timetable:
    at: time
    zone: ZoneInfo
    weekday: int | None = None
    # Of the month. A shorter month has it on its last day.
    day: int | None = None

    def moment_on(self, day: date) -> datetime:
        """A time that daylight saving repeats is the first of the two; one that it skips comes an hour later."""
        return datetime.combine(day, self.at, self.zone).astimezone(UTC)

    def due_day(self, now: datetime, since: datetime, last_day: date | None) -> date | None:
        """Only the latest time that has come counts."""
        day = next(day for day in self._days(now, -1) if self.moment_on(day) <= now)
        grace = DAILY_GRACE if self.weekday is None and self.day is None else LONGER_GRACE
        is_sent = last_day is not None and day <= last_day
        return day if not is_sent and self.moment_on(day) >= max(since, now - grace) else None

    def next_after(self, now: datetime, last_day: date | None) -> datetime:
        days = (day for day in self._days(now, 1) if not last_day or day > last_day)
        return next(moment for moment in map(self.moment_on, days) if moment > now)

    def _days(self, now: datetime, step: int) -> Iterator[date]:
        today = now.astimezone(self.zone).date()
        for day in (today + timedelta(offset) for offset in count(0, step)):
            is_its_day = self.day is None or day.day == min(self.day, monthrange(day.year, day.month)[1])
            if is_its_day and self.weekday in (None, day.weekday()):
                yield day
