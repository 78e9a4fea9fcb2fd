"""How a question was read, with follow-ups that change each part, and the questions likely to come next."""

from datetime import date

from django.utils.translation import gettext as _

from apps.ads.language import wording
from apps.ads.language.when import last_week_of
from apps.ads.query.catalog import Catalog
from apps.ads.query.result import Result
from apps.ads.query.spec import Query
from apps.ads.vocabulary import ENTITY_DIMENSIONS, TIME_DIMENSIONS, Dimension, Metric, sums_behind
from apps.cards.blocks import Chip, Chips, Question
from apps.phrases.period import Period

USUAL = (Metric.SPEND, Metric.CLICKS, Metric.ORDERS, Metric.REVENUE, Metric.ROI, Metric.CTR, Metric.CPC)
NAMES_SHOWN = 3


def chips(result: Result, catalog: Catalog, about: str) -> Chips:
    query = result.query

    def chip(label: str, value: str, *options: str, pattern: str = "%s") -> Chip:
        return Chip(
            label=label,
            value=value,
            options=[Question(label=each, ask=pattern % each, about=about) for each in options],
        )

    instead = _("switch to %s")
    periods = _("yesterday"), _("last 7 days"), _("last 30 days"), _("last week"), _("this month"), _("last month")
    period = chip(_("Period"), wording.period_words(query.period), *periods)
    period.dates, period.about = (query.period.start.isoformat(), query.period.end.isoformat()), about
    items = [period]
    if query.against:
        options = _("period over period"), _("year over year"), _("no comparison")
        items.append(chip(_("Against"), wording.period_words(query.against), *options))
    held = catalog.metrics
    others = [str(each.label) for each in USUAL if (each,) != result.metrics and held.issuperset(sums_behind(each))]
    items.append(chip(_("Metrics"), " · ".join(str(each.label) for each in result.metrics), *others, pattern=instead))
    if query.by:
        splits = [wording.split_words(each) for each in splits_of(query, catalog)]
        items.append(chip(_("Rows"), " · ".join(str(each.label) for each in query.by), *splits, pattern=instead))
    narrowing = [wording.filter_words(each, catalog.names, NAMES_SHOWN) for each in query.choices]
    narrowing += [wording.conditions_words(query)] if query.conditions else []
    if narrowing:
        items.append(chip(_("Filter"), " · ".join(narrowing), _("clear the filters")))
    if query.order:
        counts = [_("top %(count)d") % {"count": count} for count in (3, 5, 10) if count != query.limit]
        items.append(chip(_("Ranking"), wording.ranking_words(query), *counts, _("reverse order"), pattern=instead))
    return Chips(items=items)


def splits_of(query: Query, catalog: Catalog) -> list[Dimension]:
    filtered = {dimension for each in query.filters for dimension in each.dimensions} & set(ENTITY_DIMENSIONS)
    reports = [holding for holding in catalog.holdings if holding.dimensions >= filtered]
    found = [each for each in ENTITY_DIMENSIONS if any(each in holding.dimensions for holding in reports)]
    times = TIME_DIMENSIONS if any(holding.daily for holding in reports) else ()
    return [each for each in (*found, *times) if (each,) != query.by]


def next_questions(result: Result, catalog: Catalog, about: str, charted: bool, today: date) -> list[Question]:
    query, available = result.query, result.available
    daily = any(holding.daily for holding in catalog.holdings)
    if not result.source and available and available.start <= today:
        week = last_week_of(min(available.end, today))
        span = wording.period_words(
            Period(start=max(week.start, available.start), end=week.end) if daily else available
        )
        label = _("Show their last week (%(period)s)") if daily else _("Show %(period)s")
        return [Question(label=label % {"period": span}, ask=span, about=about)]
    if not result.rows or not available:
        return []
    entities = [dimension for dimension in query.by if dimension in ENTITY_DIMENSIONS]
    earns = catalog.metrics >= {Metric.SPEND, Metric.REVENUE} and Metric.ROI not in result.metrics
    offers = [
        (earns and entities and query.limit and len(result.rows) > 1, _("What is their ROI?")),
        (not query.by and Dimension.CAMPAIGN in splits_of(query, catalog), _("Split by campaign")),
        (daily and not query.time and query.period.days > 1 and len(result.rows) <= 10, _("Split by day")),
        (
            daily and not query.against and not query.time and available.start <= query.period.previous().start,
            _("Compare with the period before"),
        ),
        (not charted and len(result.rows) > 1, _("Draw a chart")),
    ]
    return [Question(label=text, ask=text, about=about) for fits, text in offers if fits]
