"""A result in plain sentences. Every figure in them comes from its rows."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from apps.ads.language.criteria import rising
from apps.ads.language.setting import Ask
from apps.ads.language.wording import conditions_words, measure_words, period_words
from apps.ads.query.result import Result, Row
from apps.ads.query.spec import COMPARED, Condition, Measure, unique
from apps.ads.vocabulary import FRACTIONS, RATIOS, Metric
from apps.agents.data.columns import figure, row_name, shown
from apps.cards.formats import show
from apps.tools.plans import TESTS

MOST_METRICS = 4
MOST_ROWS = 3


def summary(ask: Ask, result: Result) -> str:
    query = result.query
    if not result.rows:
        sentences = [nothing(ask, result)]
    elif not query.by or (len(result.rows) == 1 and not query.order and not query.conditions):
        sentences = [verdict(ask, result, result.rows[0]), *one_row(result)]
    elif query.order and not query.within:
        sentences = [counted(ask, result), *ranking(result)]
    else:
        sentences = [verdict(ask, result, result.listed), counted(ask, result), *breakdown(result)]
    # A Chinese full stop carries its own space.
    return " ".join(each for each in sentences if each).replace("。 ", "。").replace("： ", "：")


def in_sentence(label: StrOrPromise) -> str:
    """Spend loses its capital; ROI does not."""
    return str(label) if label[1:2].isupper() else label[:1].lower() + label[1:]


def joined(words: list[str]) -> str:
    return pgettext("list of words", ", ").join(words)


def nothing(ask: Ask, result: Result) -> str:
    words = {"period": period_words(result.query.period), "count": result.candidates}
    if not result.candidates:
        return (
            _("The reports have no row for this in %(period)s.")
            if result.source
            else _("There are no figures for %(period)s.")
        ) % words
    if result.matched:
        return _("There are only %(count)d rows to rank.") % {"count": result.matched}
    if result.query.conditions:
        return _("None of the %(count)d meets %(conditions)s.") % (
            words | {"conditions": conditions_words(result.query)}
        )
    return _("None of the %(count)d can be ranked, since each has nothing to divide by.") % words


def verdict(ask: Ask, result: Result, row: Row) -> str:
    query = result.query
    if query.conditions and not query.by:
        outcomes = [holds(condition, row) for condition in query.conditions]
        return "" if None in outcomes else _("Yes.") if (any if query.any_condition else all)(outcomes) else _("No.")
    if ask.expects in (None, "any") or query.conditions or not ask.expects:
        return ""
    answers = set()
    for metric in result.metrics if query.named_metrics else ():
        now, before = figure(row, metric), figure(row, f"{metric}_previous")
        if now is not None and before is not None:
            answers.add(now != before and (now > before) == rising(ask.expects, metric))
    return "" if not answers else _("Partly.") if len(answers) > 1 else _("Yes.") if answers.pop() else _("No.")


def holds(condition: Condition, row: Row) -> bool | None:
    value = figure(row, condition.key)
    bound = float(condition.than) if isinstance(condition.than, Decimal) else figure(row, condition.than)
    if value is None or bound is None:
        return None
    return TESTS["==" if condition.operator == "=" else condition.operator](value, bound)


def one_row(result: Result) -> list[str]:
    row, query = result.rows[0], result.query
    subject = joined([each for each in unique([row_name(result, row), period_words(query.period)]) if each])
    if query.against:
        lead = _("%(subject)s, against %(before)s:") % {"subject": subject, "before": period_words(query.against)}
        return [lead, *(change(result, row, metric) for metric in result.metrics[:MOST_METRICS])]
    figures = joined([stated(result, row, metric) for metric in result.metrics])
    return [_("%(subject)s: %(figures)s.") % {"subject": subject, "figures": figures}]


def stated(result: Result, row: Row, metric: Metric) -> str:
    words = f"{in_sentence(metric.label)} {shown(result, row[metric], metric)}"
    if (share := figure(row, f"{metric}_share")) is not None:
        whole = shown(result, result.share_of.get(metric), metric)
        words += _(" (%(share)s of %(whole)s)") % {"share": show(share, "percent"), "whole": whole}
    if (daily := figure(row, f"{metric}_per_day")) is not None:
        words += _(" (%(average)s a day)") % {"average": shown(result, daily, metric)}
    return words


def change(result: Result, row: Row, metric: Metric) -> str:
    now, before = figure(row, metric), figure(row, f"{metric}_previous")
    words = {"metric": metric.label, "now": shown(result, now, metric), "before": shown(result, before, metric)}
    if now is None or before is None:
        return _("%(metric)s went from %(before)s to %(now)s.") % words
    if now == before:
        return _("%(metric)s stayed at %(now)s.") % words
    difference = float(Decimal(str(now)) - Decimal(str(before)))
    points = _("%(points)s points") % {"points": show(difference * 100, "number", signed=True)}
    size = [
        points if metric in FRACTIONS else shown(result, difference, metric, "change"),
        *([show(difference / abs(before), "percent", signed=True)] if before else []),
    ]
    sentence = (
        _("%(metric)s rose from %(before)s to %(now)s (%(size)s).")
        if now > before
        else _("%(metric)s fell from %(before)s to %(now)s (%(size)s).")
    )
    return sentence % (words | {"size": joined(size)})


def counted(ask: Ask, result: Result) -> str:
    query = result.query
    if query.conditions:
        words = {"matched": result.matched, "count": result.candidates, "conditions": conditions_words(query)}
        return _("Matching %(conditions)s: %(matched)d of %(count)d.") % words
    return _("%(count)d had figures in this period.") % {"count": result.candidates} if ask.counting else ""


def ranking(result: Result) -> list[str]:
    order, first = result.query.order, result.rows[0]
    assert order
    words = {
        "name": row_name(result, first),
        "measure": in_sentence(measure_words(order)),
        "value": shown(result, first[order.key], order.metric, order.aspect),
        "place": result.query.offset + 1,
    }
    if result.query.offset:
        sentence = _("Number %(place)d by %(measure)s is %(name)s, at %(value)s.")
    elif order.aspect in COMPARED and not order.absolute:
        moved = figure(first, order.key) or 0
        if moved and (moved > 0) == order.descending:
            sentence = (
                _("%(name)s rose most (%(measure)s: %(value)s).")
                if order.descending
                else _("%(name)s fell most (%(measure)s: %(value)s).")
            )
        else:
            sentence = (
                _("None rose; %(name)s is nearest (%(measure)s: %(value)s).")
                if order.descending
                else _("None fell; %(name)s is nearest (%(measure)s: %(value)s).")
            )
    elif order.absolute:
        sentence = (
            _("%(name)s moved most (%(measure)s: %(value)s).")
            if order.descending
            else _("%(name)s moved least (%(measure)s: %(value)s).")
        )
    else:
        sentence = (
            _("%(name)s has the highest %(measure)s: %(value)s.")
            if order.descending
            else _("%(name)s has the lowest %(measure)s: %(value)s.")
        )
    tied = sum(row[order.key] == first[order.key] for row in result.rows[1:])
    others = [metric for metric in result.metrics if metric != order.metric][:MOST_METRICS]
    also = joined([stated(result, first, metric) for metric in others])
    return [
        sentence % words,
        _("%(count)d more have the same value.") % {"count": tied} if tied else "",
        _("Its other figures: %(figures)s.") % {"figures": also} if also and len(result.rows) == 1 else "",
        together(result, order.metric) if order.aspect not in COMPARED else "",
    ]


def together(result: Result, metric: Metric) -> str:
    part, whole = figure(result.listed, metric), figure(result.share_of or result.whole, metric)
    words = {"metric": in_sentence(metric.label), "part": shown(result, part, metric), "count": len(result.rows)}
    if part is None:
        return ""
    if metric in RATIOS or not whole or part == whole:
        return _("Together: %(metric)s %(part)s.") % words if len(result.rows) > 1 else ""
    words |= {"share": show(part / whole, "percent"), "whole": shown(result, whole, metric)}
    # A keyword report does not hold the account's whole spend, so the sentence says what the whole is.
    words["of"] = (_("the total of %(whole)s") if result.share_of else _("the %(whole)s of all %(all)d")) % (
        words | {"all": result.candidates}
    )
    if len(result.rows) == 1:
        return _("That is %(share)s of %(of)s.") % words
    return _("Together these %(count)d have %(part)s, or %(share)s of %(of)s.") % words


def breakdown(result: Result) -> list[str]:
    metric, rows = result.metrics[0], result.rows
    if result.query.against:
        moved = [row for row in rows if figure(row, f"{metric}_change")]
        top = max(moved, key=lambda row: abs(figure(row, f"{metric}_change") or 0), default=None)
        sentences = [_("Together:") * (len(rows) > 1), change(result, result.listed, metric)]
        if top and len(rows) > 1:
            size = shown(result, top[f"{metric}_change"], metric, "change")
            measure = in_sentence(measure_words(Measure(metric=metric, aspect="change")))
            words = {"name": row_name(result, top), "measure": measure, "value": size}
            sentences.append(_("%(name)s moved most (%(measure)s: %(value)s).") % words)
        return sentences
    if len(rows) <= MOST_ROWS:
        lines = [
            _("%(subject)s: %(figures)s.")
            % {
                "subject": row_name(result, row),
                "figures": joined([stated(result, row, each) for each in result.metrics[:MOST_METRICS]]),
            }
            for row in rows
        ]
        return [*lines, together(result, metric)]
    ranked = sorted((row for row in rows if row[metric] is not None), key=lambda row: figure(row, metric) or 0)
    if not ranked:
        return [
            _("%(metric)s is undefined for every row, since each has nothing to divide by.") % {"metric": metric.label}
        ]
    if figure(ranked[0], metric) == figure(ranked[-1], metric):
        return [together(result, metric)]
    words = {"metric": str(metric.label), "high": row_name(result, ranked[-1]), "low": row_name(result, ranked[0])}
    words |= {"highest": stated(result, ranked[-1], metric), "lowest": stated(result, ranked[0], metric)}
    return [
        together(result, metric),
        _("Highest is %(high)s, with %(highest)s; lowest is %(low)s, with %(lowest)s.") % words,
    ]
