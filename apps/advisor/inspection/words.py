"""Signs and gaps in words of the active language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.ads.language.wording import period_words
from apps.ads.vocabulary import RATIOS, Metric
from apps.advisor.inspection.signs import Gap, Kind, Lack, Sign
from apps.advisor.prose import rounded, sentences
from apps.advisor.purposes import is_for_reach
from apps.agents.data.columns import format_of
from apps.agents.data.summary import in_sentence
from apps.cards.formats import show
from apps.phrases.period import Period

NAMES_SHOWN = 5


def figure(value: float | None, metric: Metric, currency: str) -> str:
    return show(rounded(metric, value), format_of(metric), currency)


def some(names: list[str], count: int = 0) -> str:
    words = "".join(f"「{name}」" for name in names[:NAMES_SHOWN])
    more = max(count, len(names)) - NAMES_SHOWN
    return _("%(names)s and %(count)d more") % {"names": words, "count": more} if more > 0 else words


def days(sign: Sign) -> str:
    return period_words(Period(start=sign.since, end=sign.until))


def headline(sign: Sign) -> str:
    patterns = {Kind.DROP: _("%(metric)s dropped"), Kind.SPIKE: _("%(metric)s spiked")}
    return patterns[sign.kind] % {"metric": sign.metric.label} if sign.kind in patterns else str(sign.kind.label)


def title(sign: Sign) -> str:
    if sign.kind == Kind.STALE:
        return headline(sign)
    return titled(subject(sign), headline(sign))


def titled(subject: str, fault: str) -> str:
    return pgettext("finding", "%(subject)s: %(fault)s") % {"subject": subject, "fault": fault}


def subject(sign: Sign) -> str:
    """Of several campaigns, the one with the most at stake is named."""
    if sign.names and sign.count > 1:
        return _("%(names)s and %(count)d more") % {"names": sign.names[0], "count": sign.count - 1}
    return sign.name or next(iter(sign.names), _("The whole account"))


def evidence(sign: Sign, currency: str) -> str:
    parts = [sentence(sign, currency)]
    if sign.names:
        parts.insert(0, _("It concerns %(names)s.") % {"names": some(sign.names, sign.count)})
    if sign.names and sign.kind != Kind.RULE:
        parts.insert(1, _("In the first of them:"))
    if sign.also:
        others = pgettext("list of words", ", ").join(map(headline, sign.also))
        parts.append(_("Seen with it: %(signs)s.") % {"signs": others})
    return sentences(*parts)


def sentence(sign: Sign, currency: str) -> str:
    facts = {
        "days": days(sign),
        "until": sign.until,
        "metric": sign.metric.label,
        "value": figure(sign.value, sign.metric, currency),
        "usual": figure(sign.usual, sign.metric, currency),
    }
    if sign.kind == Kind.RULE and (sign.names or sign.value is None):
        return _("It held for %(days)s.") % facts
    patterns = {
        Kind.STOPPED: _("No delivery for %(days)s. %(metric)s had been about %(usual)s a day."),
        Kind.NO_ORDERS: _("%(value)s was spent over %(days)s, with no order. An order usually costs %(usual)s."),
        Kind.LOW_ROI: _("ROI was %(value)s for %(days)s, against a target of %(usual)s."),
        Kind.BUDGET: _("%(value)s was spent on %(until)s, of a daily budget of %(usual)s."),
        Kind.STALE: _("The reports end on %(until)s. Every other finding is as of that day."),
        Kind.RULE: _("It held for %(days)s. %(metric)s was %(value)s."),
    }
    if sign.kind == Kind.NO_ORDERS and sign.usual is None:
        return _("%(value)s was spent over %(days)s, with no order.") % facts
    ratio = _("%(metric)s was %(value)s for %(days)s, against a usual %(usual)s.")
    total = _("%(metric)s averaged %(value)s a day for %(days)s, against a usual %(usual)s.")
    return patterns.get(sign.kind, ratio if sign.metric in RATIOS else total) % facts


def action(sign: Sign) -> str:
    if sign.kind == Kind.NO_ORDERS and is_for_reach(sign.name):
        return _("If it is meant to bring views or visits, as its name suggests, mute this. If not, lower its bid.")
    by_kind = {
        Kind.STOPPED: _("Unless you paused it, check the balance, the review status, the schedule and the bid."),
        Kind.NO_ORDERS: _("Check stock, price and order tracking. If they are in order, lower the bid or pause it."),
        Kind.DEAR_CLICKS: _("Check for a raised bid or wider matching, and lower the bids on the dearest clicks."),
        Kind.FADING_CTR: _("Try a new picture or title, and check whether the targeting has widened."),
        Kind.LOW_ROI: _("Lower its bids, or move some of its budget to a campaign that is above the target."),
        Kind.BUDGET: _("If its ROI is good, raise the budget. If not, lower the bid so that the budget lasts the day."),
        Kind.STALE: _("Upload a newer report, or ask an operator to pull reports on a schedule."),
        Kind.RULE: _("Open the diagnosis to see what moved."),
    }
    if sign.kind in by_kind:
        return by_kind[sign.kind]
    if sign.metric in (Metric.CVR, Metric.AOV, Metric.ORDERS, Metric.REVENUE):
        if sign.rose:
            return _("Check that orders are not counted twice. If they are real, consider a larger budget.")
        return _("Check stock, price, coupons and recent reviews, and that orders are still being tracked.")
    if sign.metric == Metric.CPC:
        return _("Check for a lowered bid, and that the cheaper clicks still bring orders.")
    if sign.rose:
        return _("Check for a changed budget, bid or targeting, and that the extra traffic brings orders.")
    return _("Check for a lowered bid or budget, narrower targeting or a rejected creative.")


def question(sign: Sign) -> str:
    if sign.kind == Kind.STALE:
        return ""
    # Being under a target, or past a rule's bound, says nothing of which way the figure has moved.
    if sign.kind in (Kind.LOW_ROI, Kind.BUDGET, Kind.RULE, Kind.NO_ORDERS):
        pattern = _("Diagnose %(subject)s %(metric)s for %(days)s")
    elif sign.rose:
        pattern = _("Why did %(subject)s %(metric)s rise in %(days)s?")
    else:
        pattern = _("Why did %(subject)s %(metric)s fall in %(days)s?")
    metric = Metric.ORDERS if sign.kind == Kind.NO_ORDERS else sign.metric
    mention = f"{in_sentence(sign.dimension.label)}{sign.mention}" if sign.dimension else sign.mention
    return " ".join((pattern % {"subject": mention, "metric": in_sentence(metric.label), "days": days(sign)}).split())


def stake(amount: float, currency: str) -> str:
    return _("%(amount)s a day") % {"amount": show(amount, "money", currency)} if amount else ""


def gap_words(gap: Gap) -> str:
    if gap.lack == Lack.COLUMN:
        columns = pgettext("list of words", ", ").join(str(Metric(name).label) for name in gap.names)
        return _("The reports have no column for %(columns)s, so the checks that need one were not made.") % {
            "columns": columns
        }
    patterns = {
        Lack.REPORTS: _("This account has no reports yet, so nothing was checked."),
        Lack.DAYS: _("No report gives the whole account day by day, so only the age of the data was checked."),
        Lack.HISTORY: _(
            "Changes are judged against at least a week of earlier days, which the reports do not hold yet."
        ),
        Lack.TARGET: _("No target ROI is set, so ROI was not checked against one."),
        Lack.BUDGETS: _("No daily budget is set for %(names)s, so I cannot tell whether it is running out."),
        Lack.SALE: _("Changes were judged with the sale %(names)s in mind."),
        Lack.NEW_PLANS: _("Not judged during their first three days: %(names)s."),
        Lack.ATTRIBUTION: _("Orders of the latest days may still be coming in, which was allowed for."),
    }
    return patterns[gap.lack] % {"names": some(gap.names)}
