"""Settles a query's period, and the one that it is compared against."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from apps.ads.language.clause import Clause
from apps.ads.language.draft import Draft
from apps.ads.language.tokens import Token
from apps.ads.language.unclear import Unclear, beyond_reports, not_understood
from apps.ads.query.spec import Filter
from apps.ads.vocabulary import Dimension
from apps.phrases.period import Period, Unit, shift

DAY = timedelta(1)
LONGEST_LEFT_OUT = 366  # days
UNITS: dict[Dimension, Unit] = {Dimension.DATE: "days", Dimension.WEEK: "week", Dimension.MONTH: "month"}


def last_week_of(end: date) -> Period:
    return Period(start=end - 6 * DAY, end=end)


def period_of(token: Token, today: date) -> Period:
    period: Period | None = token.value.period
    if not period:
        message = _("I cannot tell which days “%(word)s” means. Please give the dates.") % {"word": token.text}
        raise Unclear(message, token, [_("yesterday"), _("last 7 days"), _("last 30 days"), _("last month")])
    if period.start > today:
        raise beyond_reports(token.as_("cannot", "forecast"))
    return period if period.end <= today else period.model_copy(update={"end": today})


def common_unit(periods: list[Period]) -> Dimension | None:
    """The dimension that has each of these periods as one row."""
    for dimension, unit in UNITS.items():
        if all(period.days == 1 if unit == "days" else period.unit == unit for period in periods):
            return dimension
    return None


def moved(period: Period, unit: Unit) -> Period:
    """The same days, one unit earlier."""
    if unit == "year":
        return period.year_before()
    if unit == period.unit != "days":
        return period.previous()
    return Period(start=shift(period.start, -1, unit), end=shift(period.end, -1, unit))


def just_before(period: Period, said: Period) -> Period:
    """ "The previous week" and "the 7 days before", counted back from another period."""
    if said.unit == period.unit != "days" or abs(said.days - period.days) <= said.days // 10:
        return period.previous()
    if said.unit != "days":
        return Period.around(shift(period.start, -1, said.unit), said.unit)
    return Period(start=period.start - said.days * DAY, end=period.start - DAY)


def before(period: Period, token: Token, today: date, settled: bool = True) -> Period:
    """`settled` is false while the period is only the default."""
    if token.kind == "earlier":
        return period.previous() if token.value == "period" else moved(period, token.value)
    said = period_of(token, today)
    if "same dates" in token.marks:
        start = shift(period.start, 12 * (said.start.year - period.start.year), "month")
        if said.unit != "year":
            start = said.start + (period.start - Period.around(period.start, said.unit).start)
        return Period(start=start, end=max(start, min(said.end, start + (period.end - period.start))))
    if settled and said.unit not in ("days", period.unit) and 2 * period.days <= said.days:
        # "Is August up on last year?" means last August.
        like = moved(period, said.unit)
        return like if said.start <= like.start and like.end <= said.end and not token.text[0].isdigit() else said
    return just_before(period, said) if token.value.relative else said


def set_period(draft: Draft, clause: Clause, today: date, following: bool) -> None:
    """Call it once the draft has its dimensions: a comparison by day is with the day before."""
    old, old_against = draft.period, draft.against
    asked = clause.periods
    baselines = [token for token in clause.all("period", "earlier") if token not in asked]
    if not (clause.has("compare", "than") or clause.changes):
        baselines = [token for token in baselines if token.value != "same"]
    baselines = [token.as_("earlier", "period") if token.value == "same" else token for token in baselines]
    stated = [token for token in baselines if token.kind == "period" or token.value != "period"]
    baselines = stated or baselines[:1]
    among_rows = len(clause.metrics) > 1 or clause.has("group", "dim") or any(len(n.value) > 1 for n in clause.included)
    if not asked and baselines and "loosely" in baselines[0].marks and among_rows and not clause.changes:
        asked, baselines = baselines[:1], baselines[1:]
    if len(asked) == 2 and not baselines and clause.compares:
        asked, baselines = asked[:1], asked[1:]
    if len(baselines) == 2 and not asked and baselines[0].kind == "period":
        asked, baselines = baselines[:1], baselines[1:]
    if len(baselines) > 1 or (len(asked) > 1 and baselines):
        raise Unclear(_("I can compare one period with one other at a time."), baselines[-1], [""])

    if len(asked) > 1:
        side_by_side(draft, asked, today)
    elif asked:
        draft.period = period_of(asked[0], today)
        if following and asked[0].value.relative and draft.period.days == old.days:
            draft.period = old.previous()
    if baselines:
        compare(draft, clause, baselines[0], bool(asked), today, following)
    elif clause.has("uncompare"):
        draft.against = None
    elif old_against:
        draft.against = carried(old, old_against, draft.period)
    elif wants_comparison(clause, draft, among_rows):
        ends = asked[0].value.ends if asked else None
        if ends and not draft.time and ends[0].unit == ends[1].unit != "days":
            draft.against, draft.period = ends[0], ends[1].model_copy(update={"end": draft.period.end})
        else:
            draft.against = step_before(draft)
    if draft.period != old and len(asked) < 2:
        # Days that were chosen in another period mean nothing in this one.
        draft.filters = tuple(each for each in draft.filters if not set(each.dimensions) & set(UNITS))
    for token in clause.all("without period"):
        leave_out(draft, token, today)


def step_before(draft: Draft) -> Period:
    return moved(draft.period, UNITS[draft.time]) if draft.time else draft.period.previous()


def wants_comparison(clause: Clause, draft: Draft, among_rows: bool) -> bool:
    if not clause.changes:
        return clause.has("compare") and not among_rows and not draft.time and len(draft.chosen) < 2
    # The change over the days of a period is its trend, and the gap between two names needs no other period.
    between_names = any(len(token.value) > 1 for token in clause.included) and clause.has("than", "compare")
    return clause.selects or not (draft.time or between_names)


def carried(old: Period, against: Period, new: Period) -> Period:
    if new == old:
        return against
    return new.year_before() if against == old.year_before() != old.previous() else new.previous()


def compare(draft: Draft, clause: Clause, baseline: Token, dated: bool, today: date, following: bool) -> None:
    if baseline.kind == "earlier" or "same dates" in baseline.marks:
        comparing = clause.has("compare", "than") or clause.changes or (dated and clause.has("and", "sep"))
        earlier = before(draft.period, baseline, today)
        if comparing:
            draft.against = step_before(draft) if baseline.value == "period" else earlier
        elif dated or not following:
            raise not_understood(baseline)
        else:
            draft.period, draft.against = earlier, None
        return
    against = before(draft.period, baseline, today, settled=dated or following)
    if not dated and following and against == draft.period:
        # After a question about last month, "against last month" can only mean the one before.
        against = draft.period.previous()
    elif not dated and not following and not baseline.value.relative:
        # "More than last week" speaks of the week after it.
        if (against.unit == "days" and against.days > 1) or against.end >= today:
            raise Unclear(_("Which period should I compare with “%(word)s”?") % {"word": baseline.text})
        after = Period.around(against.end + DAY, against.unit)
        draft.period = after.model_copy(update={"end": min(after.end, today)})
    if against.start > draft.period.start and "stated" not in baseline.marks:
        draft.period, against = against, draft.period
    draft.against = against


def side_by_side(draft: Draft, tokens: list[Token], today: date) -> None:
    periods = [period_of(token, today) for token in tokens]
    unit = common_unit(periods)
    if not unit or draft.time not in (None, unit):
        raise Unclear(_("I can compare one period with one other at a time."), tokens[-1], [""])
    draft.period = Period(start=min(each.start for each in periods), end=max(each.end for each in periods))
    draft.filters = tuple(each for each in draft.filters if not set(each.dimensions) & set(UNITS))
    if sum(each.days for each in periods) < draft.period.days:
        draft.filters += (Filter(dimensions=(unit,), keys=tuple({unit: each.start} for each in periods)),)
    if not draft.time:
        draft.within += (unit,) * bool(draft.limit)
        draft.by = (unit, *draft.by)


def leave_out(draft: Draft, token: Token, today: date) -> None:
    period = period_of(token, today)
    if period.end < draft.period.start or period.start > draft.period.end:
        return
    if (
        period.days > LONGEST_LEFT_OUT
        or draft.against
        or (period.start <= draft.period.start <= draft.period.end <= period.end)
    ):
        raise not_understood(token)
    if period.end >= draft.period.end:
        draft.period = Period(start=draft.period.start, end=period.start - DAY)
    elif period.start <= draft.period.start:
        draft.period = Period(start=period.end + DAY, end=draft.period.end)
    else:
        days = tuple({Dimension.DATE: period.start + n * DAY} for n in range(period.days))
        draft.filters += (Filter(dimensions=(Dimension.DATE,), keys=days, exclude=True),)
