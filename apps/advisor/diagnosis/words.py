"""A diagnosis in sentences."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.ads.language.wording import listed, period_words
from apps.ads.vocabulary import FRACTIONS, RATIOS, Dimension, Metric
from apps.advisor import prose, remedies
from apps.advisor.diagnosis.result import MIX, Cause, Caveat, Diagnosis, Part
from apps.agents.data.columns import format_of
from apps.cards.formats import show


def sentences(*parts: str) -> str:
    return prose.sentences(*map(capfirst, parts))


def noun(named: Metric | Dimension) -> str:
    """As it is written within a sentence: "conversion rate", but "ROI"."""
    label = str(named.label)
    return label.lower() if label[1:].islower() else label


def amount(diagnosis: Diagnosis, metric: Metric, value: float | None, signed: bool = False) -> str:
    return show(prose.rounded(metric, value), format_of(metric), diagnosis.currency, signed)


def percent(share: float | None) -> str:
    size = abs(share or 0)
    return f"{size:,.1%}" if size < 0.1 else f"{size:,.0%}"


def metric_words(diagnosis: Diagnosis, metric: Metric) -> str:
    averaged = diagnosis.per_day and metric not in RATIOS
    return _("%(metric)s a day") % {"metric": noun(metric)} if averaged else noun(metric)


def factor_words(part: Part) -> str:
    if part.state != "running":
        return pgettext("campaign", "started") if part.state == "started" else pgettext("campaign", "stopped")
    if part.factor == MIX:
        return _("share of %(metric)s") % {"metric": noun(part.per or Metric.SPEND)}
    if part.per:
        return _("%(metric)s ÷ %(per)s") % {"metric": noun(part.factor), "per": noun(part.per)}
    return noun(part.factor)


def factor_value(diagnosis: Diagnosis, part: Part, value: float | None) -> str:
    if part.factor == MIX or (part.per and part.factor != Metric.REVENUE):
        return show(value, "percent")
    return amount(diagnosis, part.factor, value)


def headline(diagnosis: Diagnosis) -> str:
    metric, change = diagnosis.metric, diagnosis.change
    name = metric_words(diagnosis, metric)
    words = {
        "metric": _("%(metric)s of %(scope)s") % {"metric": name, "scope": diagnosis.scope}
        if diagnosis.scope
        else name,
        "period": period_words(diagnosis.period),
        "against": period_words(diagnosis.against),
        "before": amount(diagnosis, metric, diagnosis.before),
        "after": amount(diagnosis, metric, diagnosis.after),
        "rate": percent(diagnosis.change_rate),
    }
    if change is None:
        words["column"] = noun(RATIOS[metric][1])
        words["period"] = words["period" if diagnosis.after is None else "against"]
        return _("%(metric)s cannot be compared: the reports show no %(column)s in %(period)s.") % words
    if not change:
        return _("%(metric)s did not change: %(after)s in %(period)s, as in %(against)s.") % words
    if diagnosis.change_rate is None:
        return _("%(metric)s was %(after)s in %(period)s, against none in %(against)s.") % words
    if change > 0:
        said = _("%(metric)s rose %(rate)s: %(after)s in %(period)s, against %(before)s in %(against)s.")
        return sentences(_("In fact it did not fall.") * (diagnosis.asked == "down"), said % words)
    said = _("%(metric)s fell %(rate)s: %(after)s in %(period)s, against %(before)s in %(against)s.")
    return sentences(_("In fact it did not rise.") * (diagnosis.asked == "up"), said % words)


def verdict(diagnosis: Diagnosis) -> str:
    swing, few = diagnosis.usual_swing, diagnosis.few
    usual = ""
    # The swing is a rough figure for people, and is left out where it would seem to contradict the test.
    if swing and swing < 1 and (abs(diagnosis.change_rate or 0) > swing) == diagnosis.total_is_real:
        usual = _("By chance alone it moves by up to about %(swing)s.") % {"swing": percent(swing)}
    if diagnosis.total_is_real:
        began = _("It began around %(day)s.") % {"day": diagnosis.began} if diagnosis.began else ""
        back = _("It is the earlier period that stands out, though: before it, the usual level was %(level)s.")
        back = back % {"level": amount(diagnosis, diagnosis.metric, diagnosis.back_to)} if diagnosis.back_to else ""
        return sentences(_("This is a real change."), usual, "" if diagnosis.causes else began, back)
    said = ""
    if few and diagnosis.change:
        counts = {"before": show(few.before, "count"), "after": show(few.after, "count"), "metric": noun(few.metric)}
        said = _("There is too little to tell it from chance (%(metric)s: %(before)s before, %(after)s now).") % counts
    elif diagnosis.change:
        said = sentences(_("That is within the usual ups and downs."), usual)
    return sentences(said, _("Within the total, though, something did really change.") if diagnosis.causes else "")


def what_moved(diagnosis: Diagnosis, cause: Cause) -> str:
    words = {
        "factor": factor_words(cause),
        "metric": metric_words(diagnosis, diagnosis.metric),
        "before": factor_value(diagnosis, cause, cause.before),
        "after": factor_value(diagnosis, cause, cause.after),
        "own": amount(diagnosis, diagnosis.metric, cause.own_level),
        "whole": amount(diagnosis, diagnosis.metric, cause.whole_level),
        "effect": amount(diagnosis, diagnosis.metric, cause.contribution, signed=True),
        "share": percent(cause.share),
        "day": cause.began,
    }
    if diagnosis.metric in FRACTIONS:
        words["effect"] = _("%(count)s points") % {"count": show(cause.contribution * 100, "number", signed=True)}
    if cause.state == "stopped":
        moved = [_("It has not been shown since %(day)s.") if cause.began else _("It has stopped running.")]
    elif cause.state == "started":
        moved = [_("It began running on %(day)s.") if cause.began else _("It was not running before.")]
    else:
        if diagnosis.per_day and cause.factor != MIX and not cause.per:
            words["factor"] = metric_words(diagnosis, cause.factor)
        rose = (cause.after or 0) > (cause.before or 0)
        moved = [
            _("%(factor)s rose from %(before)s to %(after)s.")
            if rose
            else _("%(factor)s fell from %(before)s to %(after)s.")
        ]
        moved += [_("It began around %(day)s.")] if cause.began else []
    if cause.own_level is not None:
        moved.append(_("Its %(metric)s is %(own)s, against %(whole)s overall."))
    if not is_the_whole(diagnosis, cause):
        moved.append(effect_pattern(cause))
    return sentences(*(each % words for each in moved), *details(diagnosis, cause))


def is_the_whole(diagnosis: Diagnosis, cause: Cause) -> bool:
    """One campaign's own metric was asked about, so there is no larger figure for it to have moved."""
    return cause.factor == diagnosis.metric and len(diagnosis.rows) == 1


def effect_pattern(cause: Cause) -> str:
    if cause.share is None or cause.share > 1:
        return _("By itself, that moved the overall %(metric)s by %(effect)s.")
    if cause.share < 0:
        return _("That pulled the other way, and moved the overall %(metric)s by %(effect)s.")
    return _("That moved the overall %(metric)s by %(effect)s, or %(share)s of the change.")


def details(diagnosis: Diagnosis, cause: Cause) -> Iterator[str]:
    if cause.details and (metric := cause.detail_metric):
        named = [
            f"{noun(each.dimension)}「{each.name}」"
            f"({amount(diagnosis, metric, each.before)} → {amount(diagnosis, metric, each.after)})"
            for each in cause.details
        ]
        yield _("%(metric)s moved most in %(names)s.") % {"metric": metric.label, "names": listed(named)}
    if cause.spread_over:
        kinds = pgettext("list of words", " or ").join(map(noun, cause.spread_over))
        yield _("No single %(kinds)s stands out.") % {"kinds": kinds}


def remedy_of(diagnosis: Diagnosis, cause: Cause) -> remedies.Cause:
    rose = (cause.after or 0) > (cause.before or 0)
    if cause.state == "stopped":
        return "withdrawn" if cause.harmful is False else "stopped"
    if cause.is_new:
        return "started"
    if cause.factor == MIX:
        if not cause.harmful:
            return "gain" if rose else "withdrawn"
        # Cheap clicks are not worth moving money toward for their own sake.
        return "mix" if diagnosis.metric in (Metric.ROI, Metric.ACOS, Metric.CPA) else "shift"
    if cause.factor == Metric.CVR and cause.harmful and (cause.shared or not cause.after):
        return "tracking" if cause.shared else "no_orders"
    named = remedies.cause_of(cause.factor, rose)
    # More traffic is no gain to someone who asks why spend rose.
    return "spend" if named == "gain" and rose and cause.harmful is None else named


def expected_effect(diagnosis: Diagnosis, cause: Cause) -> str:
    metric = diagnosis.metric
    words = {
        "metric": metric_words(diagnosis, metric),
        "factor": factor_words(cause),
        "before": factor_value(diagnosis, cause, cause.before),
        "restored": amount(diagnosis, metric, cause.restored),
        "after": amount(diagnosis, metric, diagnosis.after),
        "money": amount(diagnosis, Metric.REVENUE, abs(cause.revenue_at_stake or 0)),
    }
    if cause.restored is None or words["restored"] == words["after"]:
        return ""
    if not cause.harmful or cause.state == "started":
        return (
            _("Without this change, the overall %(metric)s would be about %(restored)s instead of %(after)s.") % words
        )
    if cause.state == "stopped":
        said = _("Expected effect: running as before, it would bring the overall %(metric)s to about %(restored)s.")
    elif is_the_whole(diagnosis, cause):
        said = _("Expected effect: %(metric)s back at about %(restored)s.")
    else:
        said = _(
            "Expected effect: with %(factor)s back at %(before)s, the overall %(metric)s would be about %(restored)s."
        )
    money = _("That is about %(money)s more revenue a day.") if (cause.revenue_at_stake or 0) > 0 else ""
    return sentences(said % words, money % words)


def caveat_words(caveat: Caveat) -> str:
    said = {
        "sale": _("The sale %(name)s (%(period)s) falls in these periods, and may itself explain the change."),
        "gap": _("The reports cover only %(days)d days of %(period)s."),
        "idle": _("Nothing was shown on %(days)d of the days in %(period)s, or the report lacks those days."),
        "today": _("Today is not over, so it is left out."),
        "unfinished": _("Today is not over, so its figures are incomplete."),
        "attribution": _("Sales of the last %(days)d days are still being counted, and will probably rise."),
        "partial": _("The report lists only part of the account."),
        "undated": _("Only totals could be compared, so the usual variation is assumed and no first day can be named."),
        "short": _("With only %(days)d days of figures, the usual variation is a rough estimate."),
    }
    period = period_words(caveat.period) if caveat.period else ""
    return said[caveat.kind] % {"name": caveat.name, "period": period, "days": caveat.days}


def limits(diagnosis: Diagnosis) -> Iterator[str]:
    """What the reports cannot show, whatever the cause."""
    yield _("Reports show where a figure moved; they cannot prove why.")
    if diagnosis.missing:
        columns = listed([noun(column) for column in diagnosis.missing])
        yield _("These have no %(columns)s column, which would split the change further.") % {"columns": columns}
    if diagnosis.unreported and diagnosis.causes:
        kinds = pgettext("list of words", " or ").join(map(noun, diagnosis.unreported))
        yield _("Upload a %(kinds)s report to look inside a campaign.") % {"kinds": kinds}
