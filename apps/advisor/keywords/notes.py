"""What the bids rest on, and what the reports cannot show."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from apps.ads.vocabulary import Metric
from apps.advisor.keywords.history import Words
from apps.advisor.keywords.judging import Judge
from apps.advisor.keywords.valuing import MAX_STEP
from apps.cards.formats import show


def basis_of(judge: Judge) -> Iterator[str]:
    stick = judge.yardstick
    if stick.measure == "roi":
        yield (
            _("A click is worth the revenue expected of it, divided by your target ROI of %(roi)s.")
            if stick.is_target_given
            else _(
                "No target ROI is set, so a click is worth the revenue expected of it, divided by the account's own "
                "ROI of %(roi)s."
            )
        ) % {"roi": show(stick.target, "number")}
    elif stick.measure == "cpa":
        yield _(
            "The reports show no revenue, so no target ROI can be used. A click is worth its chance of an order, times "
            "the account's own cost per order of %(cost)s."
        ) % {"cost": judge.money(stick.target)}
    count = show(max(round(stick.prior.trials), 1), "count")
    yield (
        _("Each word's click rate is drawn toward the mean, which counts as %(count)s impressions.")
        if stick.measure == "ctr"
        else _("Each word's conversion is drawn toward the mean, which counts as %(count)s clicks.")
    ) % {"count": count}
    yield _(
        "A bid is within %(step)d%% of the word's average click price. If your bid differs from that price, move it by "
        "the same share."
    ) % {"step": round(MAX_STEP * 100)}


def gaps_in(keywords: Words, terms: Words, judge: Judge | None) -> Iterator[str]:
    if not (keywords.count or terms.count):
        yield _("There are no keyword or search-term figures for this period, so no word has evidence or a bid.")
        return
    if not judge:
        yield _("The reports show too little of clicks and their cost to work out a bid.")
    elif not judge.has_sales:
        yield (
            _("No word has a sale in this period: check that sales are tracked. Words are judged by click rate alone.")
            if judge.words.metrics & {Metric.ORDERS, Metric.REVENUE}
            else _(
                "The reports have no orders or revenue, so words are judged by click rate alone, and none is excluded."
            )
        )
    if not terms.count:
        yield _("Upload a search-term report to see which searches sell, and which only spend.")
    if not keywords.count:
        yield _("There are no keyword figures for this period: you may already bid on some of these words.")
    for words in (keywords, terms):
        if words.is_cut:
            counts = {"listed": show(len(words.listed), "count"), "count": show(words.count, "count")}
            yield _("Of %(count)s words, the %(listed)s that spent most were weighed.") % counts
