"""What diagnosis offers to plans."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.calendar.reading import Sale, sales_in
from apps.ads.language.wording import filter_words, listed
from apps.ads.query.catalog import Catalog, catalog_of
from apps.ads.query.cuts import extent, overlaps, suitable
from apps.ads.query.result import Unanswerable
from apps.ads.query.spec import Filter, Query
from apps.ads.vocabulary import TIME_DIMENSIONS, Metric
from apps.advisor.advice.figures import chosen
from apps.advisor.diagnosis.comparison import Comparison, history_for
from apps.advisor.diagnosis.drilling import FINER, drill
from apps.advisor.diagnosis.engine import ATTRIBUTED, ATTRIBUTION_DAYS, explain
from apps.advisor.diagnosis.result import Caveat, Diagnosis, Direction
from apps.advisor.noise import BLOCK
from apps.phrases.period import Period
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

DIAGNOSE_TOOL = "diagnose"
DAY = timedelta(1)
USUAL_DAYS = 7
DRILLED_CAUSES = 2
NAMES_SHOWN = 5


@built_in(DIAGNOSE_TOOL, gettext_lazy("Looking for the causes"), tags=[ADVISOR], title=gettext_lazy("Cause diagnosis"))
def diagnose(
    context: Context,
    metric: Metric,
    period: Period | None = None,
    against: Period | None = None,
    filters: tuple[Filter, ...] = (),
    direction: Direction | None = None,
) -> Diagnosis:
    """Why an advertising metric rose or fell: whether the change is real, and which campaigns and factors made it.

    `period` is by default the last 7 days that have figures, and `against` the period before it. `filters` narrow it
    to a campaign, product or keyword. `direction` is the way that the asker believes it moved.
    """
    account = chosen(context)
    if any(dimension in TIME_DIMENSIONS for each in filters for dimension in each.dimensions):
        raise Unanswerable(_("A diagnosis compares two whole periods, and cannot pick out days within them."))
    catalog, today = catalog_of(account), context.today
    period = period or last_week(catalog, metric, filters, today)
    # Half a day beside whole ones would look like a fall.
    without_today = period.start < today <= period.end
    if without_today:
        period = period.model_copy(update={"end": today - DAY})
    against = against or period.previous()
    if (against.start, against.end) == (period.start, period.end):
        raise Unanswerable(_("Name two different periods to compare."))

    history = history_for(catalog, metric, period, against, filters)
    sales = sales_in(account, history.period)
    comparison = Comparison(metric, history, period, against, [sale.period for sale in sales])
    diagnosis = explain(comparison, today, direction)
    for cause in diagnosis.causes[:DRILLED_CAUSES]:
        drill(catalog, comparison, cause, filters)
    diagnosis.scope = listed([filter_words(each, catalog.names, NAMES_SHOWN) for each in filters])
    diagnosis.currency = catalog.currency
    diagnosis.caveats = [*([Caveat(kind="today")] if without_today else []), *caveats_of(comparison, sales, today)]
    diagnosis.unreported = [dimension for dimension in FINER if dimension not in catalog.dimensions]
    return diagnosis


def last_week(catalog: Catalog, metric: Metric, filters: Sequence[Filter], today: date) -> Period:
    query = Query(period=Period(start=today, end=today), metrics=(metric,), filters=tuple(filters))
    holdings = suitable(catalog, query)
    if not any(holding.daily for holding in holdings):
        start, end = max(span for holding in holdings for span in holding.spans)
        return Period(start=start, end=end)
    end = min(today - DAY, extent(holding for holding in holdings if holding.daily).end)
    return Period(start=end - (USUAL_DAYS - 1) * DAY, end=end)


def caveats_of(comparison: Comparison, sales: Sequence[Sale], today: date) -> Iterator[Caveat]:
    history, period = comparison.history, comparison.period
    for name, days in sales:
        if any(overlaps((days.start, days.end), each) for each in (period, comparison.against)):
            yield Caveat(kind="sale", name=name, period=days)
    for each, count in zip((comparison.against, period), comparison.days, strict=True):
        if count < each.days:
            yield Caveat(kind="gap", period=each, days=count)
    if idle := int((comparison.after & ~history.total.active).sum()):
        yield Caveat(kind="idle", period=period, days=idle)
    if period.start == today:
        yield Caveat(kind="unfinished")
    last = max(day for day, counted in zip(history.days, comparison.after, strict=True) if counted)
    if (today - last).days <= ATTRIBUTION_DAYS and comparison.funnel.result in ATTRIBUTED:
        yield Caveat(kind="attribution", days=ATTRIBUTION_DAYS)
    if history.partial:
        yield Caveat(kind="partial")
    if not history.daily:
        yield Caveat(kind="undated")
    elif history.covered.sum() < BLOCK:
        yield Caveat(kind="short", days=int(history.covered.sum()))
