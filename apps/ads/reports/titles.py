"""What the lines above the header, and the file's name, say about a report."""

import re
from dataclasses import dataclass
from itertools import pairwise

from apps.ads.reports.currencies import currencies_of
from apps.ads.reports.dates import WHOLE_MONTHS, Order, Span, between, day_of, days_in, month_of
from apps.core.tables.table import INSIDE
from apps.core.text import fold

MAX_LENGTH = 500
MADE_ON = re.compile(r"generat|export|download|creat|updat|print|(?:生成|导出|下载|更新|制表)(?:时间|日期|于)")
PERIOD_LABEL = re.compile(r"(?:(?:report time|date range|date|period|时间范围|日期范围|统计日期|日期|时间) ?:? ?)?")
ALL_TIME = re.compile(r"^(?:date range: ?)?(?:all time|lifetime|所有时间|全部时间)$", re.MULTILINE)
GRAIN = re.compile(r"(?:aggregation|时间单位) ?: ?[分按]?(?:(?P<week>weekly|周)|(?P<month>monthly|月))")
CURRENCY = re.compile(r"(?:currency(?: code)?|币种|货币) ?: ?(\S+)")


@dataclass(frozen=True)
class Title:
    lines: list[str]
    # The sheet's, the file's and the archive's, the nearest first.
    names: list[str]

    @classmethod
    def of(cls, name: str, rows: list[list[str]]) -> "Title":
        # A merged title is repeated in each of its cells, and an unquoted one is split at its commas.
        lines = [fold(" ".join(dict.fromkeys(row))[:MAX_LENGTH]) for row in rows]
        return cls([line for line in lines if line], [fold(part[:MAX_LENGTH]) for part in name.split(INSIDE)][::-1])

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def all_time(self) -> bool:
        return bool(ALL_TIME.search(self.text))

    @property
    def grain(self) -> str | None:
        """Says "week" or "month" when each date stands for one."""
        return match.lastgroup if (match := GRAIN.search(self.text)) else None

    @property
    def currency(self) -> str:
        return match[1] if (match := CURRENCY.search(self.text)) and currencies_of(match[1]) else ""

    def period(self, order: Order) -> Span | None:
        """A lone date counts only as a line of its own: elsewhere it is the day of the export."""
        if self.all_time:
            return None
        spans = ranges(self.text, order)
        for line in self.lines:
            days = days_in(line)
            if len(days) == 1 and days[0].end() == len(line) and PERIOD_LABEL.fullmatch(line, 0, days[0].start()):
                spans.append(between(days[0], days[0], order))
        spans += [span for name in self.names for span in ranges(name, order)]
        return next(filter(None, spans), None)

    def dates_read(self, order: Order) -> int:
        """Even the day of the export shows how the file writes its dates."""
        return sum(day_of(match, order) is not None for match in days_in(self.text))

    def month(self) -> Span | None:
        """The one month that a title such as "Ads, May 2026" names."""
        for text in [*self.lines, *self.names]:
            months = [match for pattern in WHOLE_MONTHS for match in pattern.finditer(text) if not match[0].isdigit()]
            if len(months) == 1 and not days_in(text) and not MADE_ON.search(text):
                return month_of(months[0])
        return None


def ranges(text: str, order: Order) -> list[Span | None]:
    return [between(first, last, order) for first, last in pairwise(days_in(text))]
