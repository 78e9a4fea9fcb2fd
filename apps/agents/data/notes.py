"""What a reader must know before trusting a result."""

from collections.abc import Iterator
from datetime import date

from django.utils.translation import gettext as _

from apps.ads.language.wording import period_words
from apps.ads.query.result import Result, Source
from apps.ads.query.spec import MAX_ROWS
from apps.ads.vocabulary import RATIOS, Dimension
from apps.cards.blocks import Text
from apps.phrases.period import Period


def notes(result: Result, today: date) -> list[Text]:
    return [
        *(Text(text=text, tone="warning") for text in warnings(result, today) if text),
        *(Text(text=text, tone="note") for text in remarks(result)),
    ]


def warnings(result: Result, today: date) -> Iterator[str]:
    query, source, earlier = result.query, result.source, result.earlier_source
    if not source:
        if result.available:
            yield _("The data run from %(start)s and end on %(end)s.") % dict(result.available)
        return
    yield coverage(query.period, source)
    if source.last == today:
        yield _("Today is not over, so its figures are incomplete.")
    if source.partial:
        yield _("The report lists only part of the account.")
    if query.against and earlier:
        yield coverage(query.against, earlier)
        # Whole calendar months differ in length too, but nobody needs telling.
        whole = (source.days, earlier.days) == (query.period.days, query.against.days)
        by_calendar = whole and query.against == query.period.previous()
        if source.days != earlier.days and not by_calendar and any(metric not in RATIOS for metric in result.metrics):
            days = {"now": source.days, "before": earlier.days}
            yield _("The periods differ in length: %(now)d days of data against %(before)d.") % days
    if len(result.rows) == MAX_ROWS < result.matched:
        yield _("Only the first %(shown)d of %(count)d rows are listed.") % {"shown": MAX_ROWS, "count": result.matched}


def coverage(period: Period, source: Source) -> str:
    words = {"period": period_words(period), "first": source.first, "last": source.last, "days": source.days}
    if source.days == period.days:
        return ""
    if source.days == (source.last - period.start).days + 1:
        return _("The data end on %(last)s, before the end of %(period)s.") % words
    if source.days == (period.end - source.first).days + 1:
        return _("The data begin on %(first)s, after the start of %(period)s.") % words
    return _("The data cover only %(days)d days of %(period)s, between %(first)s and %(last)s.") % words


def remarks(result: Result) -> Iterator[str]:
    query = result.query
    if result.ended and query.by:
        yield _("%(count)d had figures only in the earlier period, and are not listed.") % {"count": result.ended}
    if query.time in (Dimension.WEEK, Dimension.MONTH) and result.rows:
        unit = "week" if query.time == Dimension.WEEK else "month"
        first, last = (Period.around(day, unit) for day in result.period)  # type: ignore[arg-type]
        if (first.start, last.end) != result.period:
            yield _("The first or last row holds only the days that fall within the period.")
