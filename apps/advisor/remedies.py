"""For each cause: what to do about it, what the reports cannot show, and where to read more."""

from dataclasses import dataclass, replace
from typing import Literal

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel

from apps.accounts.models import Member
from apps.ads.goals.reading import Goals, goals_of
from apps.ads.models import AdAccount
from apps.ads.vocabulary import Metric
from apps.agents.knowledge.quotes import link_to
from apps.agents.memory.targets import target_roi_of
from apps.cards.blocks import Link
from apps.knowledge import help
from apps.knowledge.candidates import Retrieval
from apps.knowledge.retrieval import retrieve, sources_of
from apps.knowledge.tools import scenario_for
from apps.tools.context import context_of

Cause = Literal[
    "cpc", "ctr", "cvr", "aov", "impressions", "mix", "spend", "stopped", "started", "gain", "noise",
    "no_orders", "roi", "budget", "bid", "stale", "sale", "withdrawn", "shift", "tracking",
]  # fmt: skip


@dataclass(frozen=True)
class Advice:
    # A name in fixtures/help.
    article: str
    action: StrOrPromise
    unseen: StrOrPromise = ""


class Remedy(BaseModel):
    action: str
    # What the reports cannot show of this cause. It may be blank.
    unseen: str
    link: Link


ADVICE: dict[Cause, Advice] = {
    "cpc": Advice(
        "rising-cpc",
        _("Lower the bids of its dearest keywords by about a tenth, and undo any recent widening of match types."),
        _("The reports do not show competitors' bids or quality scores."),
    ),
    "ctr": Advice(
        "creative-fatigue",
        _("Test a new image or title beside the present one, and exclude search terms that do not fit the product."),
        _("The reports do not show the ad's position, or what was shown next to it."),
    ),
    "cvr": Advice(
        "cvr",
        _("Check the product's stock, price, coupons and latest reviews, and hold its budget until orders recover."),
        _("The reports do not show stock, prices or reviews, and the last days' orders may still be coming in."),
    ),
    "aov": Advice(
        "order-value",
        _("Look for a price cut, a new coupon or a dearer variant out of stock, and offer a bundle or a threshold."),
        _("The reports do not show prices, discounts or what each order held."),
    ),
    "impressions": Advice(
        "impressions-drop",
        _("Check its status, budget and targeting on the platform, and undo any recent cut in its bids."),
        _("The reports do not show reviews of ads, changes to settings or search demand."),
    ),
    "mix": Advice(
        "budget",
        _("Move budget back toward the campaigns with the higher ROI, by at most a fifth at a time."),
        _("The reports do not show whether the money was moved on purpose, such as to win new customers."),
    ),
    "spend": Advice(
        "pacing",
        _("Check whether its budget, bids or targeting were changed, and cap its daily budget if that was not meant."),
        _("The reports do not show changes to settings."),
    ),
    "stopped": Advice(
        "impressions-drop",
        _("Check on the platform whether it is paused, in review, past its end date or out of funds, and restart it."),
        _("Only the platform shows an ad's status and the account's balance."),
    ),
    "started": Advice(
        "automatic-bidding",
        _("Leave its settings alone while it learns, cap its daily budget, and judge it after a full week."),
        _("A new campaign's first days say little about how it will do."),
    ),
    "gain": Advice(
        "budget",
        _("Keep its settings. If it uses all its budget at an ROI above your target, raise the budget by a tenth."),
        _("The reports do not show whether the gain will last."),
    ),
    "withdrawn": Advice(
        "budget",
        _("Leave it at its present level, unless it served another purpose, such as winning new customers."),
        _("The reports do not show sales that it helped other campaigns to make."),
    ),
    "shift": Advice(
        "budget",
        _("Check that the shift was meant, and compare the campaigns' ROI before you move any budget back."),
        _("The reports do not show changes to settings."),
    ),
    "tracking": Advice(
        "cvr",
        _("Compare with your shop's own orders. If they held, check the tracking; if not, stock, prices and checkout."),
        _("The reports cannot tell lost orders from orders that were not recorded."),
    ),
    "noise": Advice("testing", _("Change nothing for now, and look again after a few more days.")),
    "no_orders": Advice(
        "clicks-no-orders",
        _(
            "Check that the product can be bought, exclude search terms that do not fit, "
            "then lower its bid or pause it."
        ),
        _("The reports do not show stock or the product's page, and late orders may still be coming in."),
    ),
    "roi": Advice(
        "break-even",
        _("Lower its bids by about a tenth, or move part of its budget to a campaign that meets your target."),
        _("The reports do not show margins or repeat purchases."),
    ),
    "budget": Advice(
        "pacing",
        _("Raise its daily budget if its ROI meets your target; otherwise lower its bids, so that the money lasts."),
        _("Daily reports do not show the hour at which the budget ran out."),
    ),
    "bid": Advice(
        "bidding",
        _("Raise its bid toward the going price in steps of a tenth, as far as an order still pays for its clicks."),
        _("The reports do not show the auction's prices."),
    ),
    "stale": Advice("exporting-reports", _("Export the latest daily report from the platform, and upload it.")),
    "sale": Advice("big-sale", _("Compare with ordinary days before you change bids or budgets.")),
}
# Of each figure, the way that it moves when something is wrong, and the cause that names it.
FAULTS: dict[str, tuple[bool, Cause]] = {
    Metric.CPC: (True, "cpc"),
    Metric.CPM: (True, "cpc"),
    Metric.CTR: (False, "ctr"),
    Metric.CVR: (False, "cvr"),
    Metric.AOV: (False, "aov"),
    Metric.IMPRESSIONS: (False, "impressions"),
    Metric.CLICKS: (False, "impressions"),
    Metric.CARTS: (False, "cvr"),
    Metric.FAVORITES: (False, "cvr"),
    Metric.ORDERS: (False, "cvr"),
    Metric.REVENUE: (False, "cvr"),
    Metric.ROI: (False, "roi"),
    Metric.CPA: (True, "roi"),
    Metric.ACOS: (True, "roi"),
}


def cause_of(factor: str, rose: bool) -> Cause:
    """`factor` is a metric's key or "mix". For "mix", `rose` is whether the shift helped."""
    if factor == Metric.SPEND:
        return "spend" if rose else "impressions"
    harmful, cause = FAULTS.get(factor, (False, "mix"))
    return cause if rose == harmful else "gain"


def action_for(cause: Cause) -> str:
    return str(ADVICE[cause].action)


def remedy_for(member: Member, cause: Cause) -> Remedy:
    advice = ADVICE[cause]
    return Remedy(action=str(advice.action), unseen=str(advice.unseen), link=link_for(member, advice.article))


def link_for(member: Member, article: str) -> Link:
    """The organisation's own best document on the article's subject that the member may see, or else the article."""
    shipped = help_link(article)
    scenario = scenario_for(context_of(member)).first()
    own = [source for source in sources_of(scenario, member) if source.role != "help"] if scenario else []
    if not (scenario and own):
        return shipped
    cited = retrieve(member, shipped.label, own, Retrieval.model_validate(scenario.retrieval), 1).cited
    return link_to(cited[0]) if cited else shipped


def help_link(article: str) -> Link:
    language = "zh" if (get_language() or "").startswith("zh") else "en"
    return Link(label=help.by_key()[f"{language}/{article}"].title, url=reverse("help:read", args=[language, article]))


def goals_for(member: Member, account: AdAccount) -> Goals:
    """A target ROI that the member asked to be remembered comes before the account's."""
    goals = goals_of(account)
    return replace(goals, target_roi=target_roi_of(member) or goals.target_roi)
