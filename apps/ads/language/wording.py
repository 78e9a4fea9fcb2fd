"""Queries in words of the active language. Reading them gives the same query again."""

from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.ads.query.names import Named, Names
from apps.ads.query.spec import Condition, Contains, Filter, Measure, Query
from apps.ads.vocabulary import FRACTIONS, Dimension, Metric
from apps.phrases.period import Period
from apps.phrases.spelling import normalise, squeeze

SIGNS = {">=": "≥", "<=": "≤", "!=": "≠"}


def period_words(period: Period) -> str:
    return period.start.isoformat() if period.days == 1 else f"{period.start} ~ {period.end}"


def name_words(entity: Named, names: Names) -> str:
    """Namesakes are told apart by their ids."""
    namesakes = names.whole.get(squeeze(normalise(entity.name)), [])
    alike = sum(
        each.dimension == entity.dimension and normalise(each.name) == normalise(entity.name) for each in namesakes
    )
    return f"「{entity.external_id if entity.external_id and (alike > 1 or '」' in entity.name) else entity.name}」"


def entity_words(entity: Named, names: Names) -> str:
    return f"{entity.dimension.label}{name_words(entity, names)}"


def listed(words: list[str]) -> str:
    return pgettext("list of words", " and ").join(words)


def metric_words(metrics: tuple[Metric, ...]) -> str:
    return listed([str(metric.label) for metric in metrics])


def measure_words(measure: Measure) -> str:
    patterns = {
        "previous": _("%(metric)s before"),
        "change": _("%(metric)s change"),
        "change_rate": _("%(metric)s change rate"),
        "share": _("%(metric)s share"),
        "per_day": _("%(metric)s daily average"),
    }
    return patterns.get(measure.aspect, "%(metric)s") % {"metric": measure.metric.label}


def condition_words(condition: Condition) -> str:
    than = condition.than
    if isinstance(than, Decimal):
        percent = condition.metric in FRACTIONS or condition.aspect in ("share", "change_rate")
        bound = f"{(than * 100).normalize():f}%" if percent else f"{than.normalize():f}"
    else:
        bound = str(than.label) if isinstance(than, Metric) else _("average")
    return f"{measure_words(condition)} {SIGNS.get(condition.operator, condition.operator)} {bound}"


def conditions_words(query: Query) -> str:
    words = [condition_words(condition) for condition in query.conditions]
    return pgettext("list of words", " or ").join(words) if query.any_condition else listed(words)


def filter_words(wanted: Filter | Contains, names: Names, most: int | None = None) -> str:
    if isinstance(wanted, Contains):
        words = _("%(dimension)s containing 「%(text)s」") % {"dimension": wanted.dimension.label, "text": wanted.text}
    else:
        rows = list(dict.fromkeys(tuple(key[dimension] for dimension in wanted.dimensions) for key in wanted.keys))
        words = listed([" ".join(value_words(value, names) for value in row) for row in rows[:most]])
        if most and len(wanted.dimensions) == 1 and rows and isinstance(rows[0][0], int):
            named = [f"「{names.name(row[0])}」" for row in rows[:most] if isinstance(row[0], int)]
            words = f"{wanted.dimensions[0].label}{''.join(named)}"
        if most and len(rows) > most:
            words = _("%(names)s and %(count)d more") % {"names": words, "count": len(rows) - most}
    return _("excluding %(names)s") % {"names": words} if wanted.exclude else words


def value_words(value: int | date, names: Names) -> str:
    if isinstance(value, date):
        return value.isoformat()
    return entity_words(names.by_id[value], names) if value in names.by_id else names.name(value)


def split_words(dimension: Dimension) -> str:
    return _("by %(dimension)s") % {"dimension": dimension.label}


def ranking_words(query: Query) -> str:
    if not query.order:
        return ""
    parts = {"measure": measure_words(query.order), "count": query.limit, "first": query.offset + 1}
    parts["last"] = query.offset + (query.limit or 0)
    if query.order.absolute:
        words = (_("biggest %(measure)s") if query.order.descending else _("smallest %(measure)s")) % parts
    else:
        words = (_("by %(measure)s high to low") if query.order.descending else _("by %(measure)s low to high")) % parts
    if query.limit:
        words += " " + (_("#%(first)d to #%(last)d") if query.offset else _("top %(count)d")) % parts
    return words


def query_words(query: Query, names: Names, most: int | None = None) -> str:
    """`most` shortens long lists of names, for people to read."""
    period = period_words(query.period)
    if query.against:
        period = _("%(period)s relative to %(before)s") % {"period": period, "before": period_words(query.against)}
    labelled = [
        each.dimensions for each in query.filters if not each.exclude and not query.order and not query.conditions
    ]
    rows = [
        _("each %(dimension)s") % {"dimension": dimension.label}
        if dimension in query.within
        else str(dimension.label)
        if query.order or query.conditions
        else split_words(dimension)
        for dimension in query.by
        if (dimension,) not in labelled or len(query.by) > 1
    ]
    whole = [_("all %(dimension)s") % {"dimension": dimension.label} for dimension in query.over]
    words = [
        period,
        *(filter_words(each, names, most) for each in query.choices),
        " ".join([*whole, *rows, conditions_words(query), ranking_words(query)]),
        " ".join(
            [
                metric_words(query.metrics),
                _("overview") * query.overview,
                _("share") * query.share,
                _("daily average") * query.per_day,
                _("in total") * bool(query.over or (labelled and not query.by)),
            ]
        ),
    ]
    return pgettext("list of words", ", ").join(" ".join(each.split()) for each in words if each.strip())
