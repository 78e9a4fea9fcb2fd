"""A rule as data: a query whose period moves with the reports."""

from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from pydantic import BaseModel

from apps.ads.language.wording import conditions_words, filter_words, listed
from apps.ads.query.names import Names
from apps.ads.query.spec import Query
from apps.ads.vocabulary import Dimension
from apps.advisor.inspection.words import NAMES_SHOWN, figure, some
from apps.phrases.period import Period, shift

DAY = timedelta(1)


class Watch(BaseModel):
    # Only the length or the calendar unit of its period counts.
    query: Query
    # The days in a row on which it must hold.
    streak: int = 1
    # How many days earlier the figures that a change is measured from lie. Without it, the period before.
    lag: int | None = None

    def ending(self, day: date) -> Query:
        unit = self.query.period.unit
        start = day - (self.query.period.days - 1) * DAY if unit == "days" else Period.around(day, unit).start
        period = Period(start=start, end=day, unit=unit)
        against = period.previous() if self.query.against else None
        if against and self.lag:
            against = Period(start=shift(start, -self.lag, "days"), end=shift(day, -self.lag, "days"))
        return self.query.model_copy(update={"period": period, "against": against})

    def is_like(self, other: "Watch") -> bool:
        day = self.query.period.end
        return (self.streak, self.ending(day)) == (other.streak, other.ending(day))

    def words(self, names: Names) -> str:
        query = self.query
        chosen = [filter_words(each, names, NAMES_SHOWN) for each in query.choices]
        rows = [_("any %(dimension)s") % {"dimension": str(each.label).lower()} for each in query.by]
        whole = [] if rows or any(not each.exclude for each in query.choices) else [_("The whole account")]
        parts = [listed([*whole, *rows]), *chosen, self.when(), conditions_words(query)]
        if query.against:
            parts.append(self.baseline())
        text = pgettext("list of words", ", ").join(filter(None, parts))
        return text[:1].upper() + text[1:]

    def when(self) -> str:
        period = self.query.period
        if self.streak > 1:
            return _("on each of %(count)d days in a row") % {"count": self.streak}
        if period.unit != "days":
            so_far = {"week": _("this week so far"), "month": _("this month so far")}
            return so_far[period.unit]
        return _("in one day") if period.days == 1 else _("over the latest %(count)d days") % {"count": period.days}

    def baseline(self) -> str:
        if self.lag is None:
            return _("against the period before")
        return (
            _("against the day before") if self.lag == 1 else _("against %(count)d days earlier") % {"count": self.lag}
        )


class Verdict(BaseModel):
    """Whether a rule holds on the reports' last day. `holds` is None when they cannot tell."""

    holds: bool | None = None
    period: Period | None = None
    # The first condition's figure on the last day, when the rule is about one thing.
    value: float | None = None
    # The rows that meet it, the biggest spenders first, and the first as a question names it.
    names: list[str] = []
    count: int = 0
    mention: str = ""
    dimension: Dimension | None = None
    daily_spend: float = 0

    def words(self, watch: Watch, currency: str) -> str:
        if self.holds is None or not self.period:
            return _("The reports lack the days or the figures to tell whether it holds now.")
        facts: dict[str, object] = {"day": self.period.end, "names": some(self.names, self.count)}
        first = watch.query.conditions[0]
        if self.value is None:
            held = _("As of %(day)s it holds for %(names)s.") if self.names else _("As of %(day)s it holds.")
            return (held if self.holds else _("As of %(day)s it does not hold.")) % facts
        facts |= {"metric": first.metric.label, "value": figure(self.value, first.metric, currency)}
        if self.holds:
            return _("As of %(day)s it holds: %(metric)s was %(value)s.") % facts
        return _("As of %(day)s it does not hold: %(metric)s was %(value)s.") % facts
