"""The answer to "why no impressions?"."""

from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.vocabulary import Metric
from apps.advisor.advice.delivery import FEW_IMPRESSIONS, Delivery, Limits
from apps.advisor.remedies import Cause, remedy_for
from apps.agents.data.columns import format_of
from apps.agents.data.summary import in_sentence, joined
from apps.cards.blocks import Block, Chart, Link, Links, Series, Text
from apps.cards.formats import show


def blocks_for(found: Delivery, member: Member, account: AdAccount, is_plan: bool) -> list[Block]:
    """`is_plan` is false for a product or a keyword, which have no settings here."""
    blocks: list[Block] = [Text(text=verdict(found))]
    if found.is_stale:
        stale = _("The reports end on %(day)s, so I cannot see what has happened since.")
        blocks.append(Text(text=stale % {"day": found.day}, tone="warning"))
    if len(found.days) > 1:
        values: list[int | float | None] = [value for _day, value in found.days]
        series = Series(
            label=str(found.metric.label), values=values, format=format_of(found.metric), currency=found.currency
        )
        blocks.append(
            Chart(kind="bar", labels=[str(day) for day, _value in found.days], label_format="date", series=[series])
        )
    blocks += [Text(text=text) for text in evidence(found)]
    remedies = [remedy_for(member, cause) for cause in causes(found)]
    if remedies:
        blocks += [Text(text=_("What to do"), tone="heading"), *(Text(text=each.action) for each in remedies)]
    unseen = _(
        "Only the platform can tell whether an ad is paused, in review or rejected, whether the balance has run out, "
        "and whether its targeting or schedule is too narrow."
    )
    blocks.append(Text(text=unseen, tone="note"))
    links = list({each.link.url: each.link for each in remedies}.values())
    if is_plan and not (any(each.budget for each in found.limits) and any(each.bid for each in found.limits)):
        unset = _("Budgets or bids are missing from the account's settings, so I could not check them all.")
        blocks.append(Text(text=unset, tone="note"))
        links.append(settings_link(account))
    return [*blocks, Links(items=links)] if links else blocks


def settings_link(account: AdAccount) -> Link:
    return Link(label=_("Set budgets and bids"), url=reverse("ads:plans", args=[account.id]))


def amount(found: Delivery, value: float) -> str:
    return show(
        value if found.metric == Metric.SPEND or value < 10 else round(value), format_of(found.metric), found.currency
    )


def verdict(found: Delivery) -> str:
    match found.state:
        case "never":
            text = _("%(subject)s shows no %(metric)s on any day from %(since)s to %(day)s.")
        case "stopped":
            text = _(
                "%(subject)s has had no %(metric)s since %(since)s. In the week before, it averaged %(usual)s a day."
            )
        case "low" if found.since:
            text = _(
                "%(subject)s has not stopped, but its %(metric)s fell sharply from %(since)s: "
                "%(value)s on %(day)s, against %(usual)s a day before."
            )
        case "low":
            text = _(
                "%(subject)s is shown, but rarely: %(usual)s impressions a day up to %(day)s, which is under %(few)d."
            )
        case _:
            text = _("%(subject)s does have %(metric)s: %(value)s on %(day)s, and %(usual)s a day over the last week.")
    return text % {
        "subject": _("“%(name)s”") % {"name": found.name} if found.name else _("The account"),
        "metric": in_sentence(found.metric.label),
        "value": amount(found, found.value),
        "usual": amount(found, found.usual),
        "day": found.day,
        "since": found.since,
        "few": FEW_IMPRESSIONS,
    }


def evidence(found: Delivery) -> list[str]:
    said = []
    if found.since and found.others:
        said.append(
            _("The rest of the account was delivering on %(day)s, so the cause lies with this one.")
            % {"day": found.day}
        )
    elif found.since and found.others is not None:
        said.append(_("Nothing else in the account delivered that day either, so check the balance first."))
    if found.impressions:
        shown = _("Since then it has still had %(count)s impressions, so it is being shown.")
        said.append(shown % {"count": show(found.impressions, "count")})
    if found.since and found.is_partial:
        said.append(_("This report lists only part of the account, so a missing row may just have been left out."))
    if found.stopped:
        each = _("“%(name)s” (usually %(usual)s a day)")
        plans = joined([each % {"name": plan.name, "usual": amount(found, plan.usual)} for plan in found.stopped])
        said.append(_("These campaigns had none on %(day)s: %(plans)s.") % {"day": found.day, "plans": plans})
    return said + [text for each in found.limits for text in limit_words(each, found.currency, bool(found.name))]


def limit_words(limits: Limits, currency: str, in_full: bool) -> list[str]:
    """Of a whole account's campaigns, only what is wrong is told."""
    figures = {"name": limits.name} | {
        key: show(value, "money", currency) for key, value in limits.model_dump(exclude={"name"}).items()
    }
    said = []
    if limits.is_capped:
        said.append(
            _(
                "“%(name)s” spent %(daily_spend)s a day of its %(budget)s budget, "
                "so it probably ran out before the day did."
            )
        )
    elif in_full and limits.budget:
        said.append(_("It spent %(daily_spend)s a day of its %(budget)s budget, so the budget was not the limit."))
    if limits.is_outbid:
        said.append(_("“%(name)s” bids %(bid)s, well under the %(going_cpc)s that a click has been costing."))
    elif in_full and limits.bid and limits.going_cpc:
        said.append(_("Its bid of %(bid)s is not far under the %(going_cpc)s that a click has been costing."))
    return [text % figures for text in said]


def causes(found: Delivery) -> list[Cause]:
    is_silent = found.state in ("stopped", "never")
    applies: dict[Cause, object] = {
        "stale": found.is_stale,
        "bid": any(each.is_outbid for each in found.limits),
        "budget": any(each.is_capped for each in found.limits),
        "ctr": found.impressions and is_silent,
        "stopped": (is_silent and not found.impressions) or found.stopped,
        "impressions": not (is_silent or found.stopped),
    }
    return [cause for cause, holds in applies.items() if holds]
