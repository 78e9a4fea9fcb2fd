"""The answer to "how can I improve?"."""

from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.vocabulary import RATIOS, Dimension, Metric
from apps.advisor.advice.delivery_card import settings_link
from apps.advisor.advice.improving import BUDGET_USED, CRAFTS, Gap, Improvement
from apps.advisor.advice.sizing import BID_STEP, BUDGET_STEP, ELASTICITY
from apps.advisor.prose import rounded, sentences
from apps.advisor.remedies import action_for, cause_of, link_for, remedy_for
from apps.agents.data.columns import format_of
from apps.agents.data.summary import in_sentence, joined
from apps.cards.blocks import Block, Cell, Column, Link, Links, Table, Text
from apps.cards.formats import show

NAMED = 3
# How the return on money is usually stated, for each thing that it buys.
RETURNS = {
    Metric.REVENUE: Metric.ROI,
    Metric.ORDERS: Metric.CPA,
    Metric.CLICKS: Metric.CPC,
    Metric.IMPRESSIONS: Metric.CPM,
}


def blocks_for(found: Improvement, member: Member, account: AdAccount) -> list[Block]:
    blocks: list[Block] = [Text(text=standing(found)), *(Text(text=text, tone="warning") for text in warnings(found))]
    links = []
    if found.moves:
        blocks += [Text(text=_("Move budget"), tone="heading"), Text(text=moves_words(found)), moves_table(found)]
        blocks += [Text(text=text, tone="note") for text in slack_words(found)]
        links.append(link_for(member, "budget"))
    if found.bids:
        blocks += [Text(text=_("Change bids"), tone="heading"), Text(text=bids_words(found)), bids_table(found)]
        links.append(link_for(member, "bidding"))
    if found.gaps:
        blocks.append(Text(text=_("Where it trails the account"), tone="heading"))
        causes = [cause_of(gap.metric, gap.value > gap.usual) for gap in found.gaps]
        for cause in dict.fromkeys(causes):
            remedy = remedy_for(member, cause)
            blocks += [
                Text(text=gap_words(gap, found)) for gap, each in zip(found.gaps, causes, strict=True) if each == cause
            ]
            blocks.append(Text(text=remedy.action))
            links.append(remedy.link)
    if not links:
        nothing = _(
            "The figures support no change for now: nothing differs clearly enough from the rest, "
            "or can take more money."
        )
        blocks.append(Text(text=nothing))
        links.append(link_for(member, found.goal.value if found.goal in (Metric.CTR, Metric.CVR) else "testing"))
    blocks += [Text(text=text, tone="note") for text in notes(found)]
    if found.goal not in CRAFTS and found.roi and not found.target_roi:
        unset = _("No target ROI is set, so the account's own ROI is the yardstick, and no bid is raised.")
        blocks.append(Text(text=unset, tone="note"))
        links.append(Link(label=_("Set a target ROI"), url=reverse("ads:settings", args=[account.id])))
    if found.moves and any(each.budget is None for each in found.moves):
        unset = _(
            "Where no budget is set, I cannot tell whether a campaign would spend more, and start from its daily spend."
        )
        blocks.append(Text(text=unset, tone="note"))
        links.append(settings_link(account))
    return [*blocks, Links(items=list({link.url: link for link in links}.values()))]


def money(found: Improvement, value: float) -> str:
    return show(value, "money", found.currency)


def amount(found: Improvement, metric: Metric, value: float, signed: bool = False) -> str:
    return show(rounded(metric, value), format_of(metric), found.currency, signed)


def quoted(names: list[str]) -> str:
    words = joined([_("“%(name)s”") % {"name": name} for name in names[:NAMED]])
    return _("%(names)s and %(count)d more") % {"names": words, "count": len(names) - NAMED} if names[NAMED:] else words


def standing(found: Improvement) -> str:
    said = [_("From %(start)s to %(end)s the account spent %(spend)s a day.")]
    if found.roi:
        said.append(
            _("Its ROI was %(roi)s, against your target of %(target)s.")
            if found.target_roi
            else _("Its ROI was %(roi)s.")
        )
    if found.own_roi is not None:
        said.append(_("The ROI of “%(name)s” was %(own)s."))
    return sentences(*said) % {
        "start": found.period.start,
        "end": found.period.end,
        "spend": money(found, found.daily_spend),
        "roi": show(found.roi, "number"),
        "target": show(found.target_roi, "number"),
        "name": found.name,
        "own": show(found.own_roi, "number"),
    }


def warnings(found: Improvement) -> list[str]:
    said = []
    if found.is_stale:
        stale = _("The reports end on %(day)s, so I cannot see what has happened since.") % {"day": found.period.end}
        said.append(f"{stale} {action_for('stale')}")
    if found.sales_included:
        text = _("These days fall in a sale (%(sales)s), so they may not hold for ordinary days.")
        said.append(text % {"sales": joined(found.sales_included)})
    if found.sales_ahead:
        text = _(
            "A sale (%(sales)s) is on or begins within a week. These sizes are for ordinary days, so be slow to cut."
        )
        said.append(text % {"sales": joined(found.sales_ahead)})
    return said


def moves_words(found: Improvement) -> str:
    gain = sum(each.gain for each in found.moves)
    text = _(
        "Move %(amount)s a day from %(givers)s to %(takers)s, which leaves total spend as it is. "
        "Expected effect on %(outcome)s: %(gain)s a day (%(share)s)."
    )
    return text % {
        "amount": money(found, sum(each.move for each in found.moves if each.move > 0)),
        "givers": quoted([each.name for each in reversed(found.moves) if each.move < 0]),
        "takers": quoted([each.name for each in found.moves if each.move > 0]),
        "outcome": in_sentence(found.outcome.label),
        "gain": amount(found, found.outcome, gain, signed=True),
        "share": show(gain / found.daily_outcome, "percent", signed=True),
    }


def slack_words(found: Improvement) -> list[str]:
    """Why a budget falls by far more than the money that is moved."""
    slack = [each.name for each in found.moves if each.move < 0 and each.spend < BUDGET_USED * (each.budget or 0)]
    text = _(
        "The present budget of %(names)s is far above what is spent, so trimming it would change nothing. "
        "The suggested budget is the daily spend, less the move."
    )
    return [text % {"names": quoted(slack)}] if slack else []


def money_column(found: Improvement, key: str, label: str, signed: bool = False) -> Column:
    return Column(key=key, label=label, format="money", currency=found.currency, signed=signed)


def effect_column(found: Improvement, key: str, metric: Metric) -> Column:
    label = _("Effect on %(metric)s") % {"metric": in_sentence(metric.label)}
    return Column(key=key, label=label, format=format_of(metric), currency=found.currency, signed=True)


def moves_table(found: Improvement) -> Table:
    metric = RETURNS.get(found.outcome)

    def stated(rate: float) -> float | None:
        return rate if metric in (None, Metric.ROI) else RATIOS[metric][2] / rate if metric and rate else None

    columns = [
        Column(key="name", label=str(Dimension.CAMPAIGN.label)),
        *(
            [Column(key="rate", label=str(metric.label), format=format_of(metric), currency=found.currency)]
            if metric
            else []
        ),
        money_column(found, "spend", _("Daily spend")),
        money_column(found, "move", _("Move by"), signed=True),
        *([money_column(found, "budget", _("Present budget"))] if found.has_budgets else []),
        money_column(found, "new_budget", _("Suggested budget")),
        effect_column(found, "gain", found.outcome),
    ]
    rows = [each.model_dump() | {"rate": stated(each.rate)} for each in found.moves]
    return sheet(_("Budget moves"), columns, rows)


def bids_words(found: Improvement) -> str:
    said = []
    for is_cut, text in (
        (
            True,
            _(
                "Lower the bids of %(names)s, whose ROI is clearly under %(yardstick)s. "
                "Expected effect a day: spend %(spend)s, revenue %(revenue)s."
            ),
        ),
        (
            False,
            _(
                "Raise the bids of %(names)s, whose ROI is clearly over %(yardstick)s. "
                "Expected effect a day: spend %(spend)s, revenue %(revenue)s."
            ),
        ),
    ):
        if bids := [each for each in found.bids if (each.change < 0) == is_cut]:
            figures = {
                "names": quoted([each.name for each in bids]),
                "yardstick": show(found.target_roi or found.roi, "number"),
                "spend": amount(found, Metric.SPEND, sum(each.spend_change for each in bids), signed=True),
                "revenue": amount(found, Metric.REVENUE, sum(each.revenue_change for each in bids), signed=True),
            }
            said.append(text % figures)
    return sentences(*said)


def bids_table(found: Improvement) -> Table:
    columns = [
        Column(key="name", label=str(found.dimension.label)),
        Column(key="likely_roi", label=_("Likely ROI"), format="number"),
        money_column(found, "bid", _("Present bid") if all(each.is_set for each in found.bids) else _("Bid, or CPC")),
        Column(key="change", label=_("Change by"), format="percent", signed=True),
        money_column(found, "new_bid", _("Suggested bid")),
        effect_column(found, "spend_change", Metric.SPEND),
        effect_column(found, "revenue_change", Metric.REVENUE),
    ]
    return sheet(_("Bid changes"), columns, [each.model_dump() for each in found.bids])


def sheet(title: str, columns: list[Column], rows: list[dict[str, Cell]]) -> Table:
    def cell(value: Cell, column: Column) -> Cell:
        return round(value, 4 if column.format == "percent" else 2) if isinstance(value, float) else value

    shown = [{column.key: cell(row[column.key], column) for column in columns} for row in rows]
    return Table(title=title, columns=columns, rows=shown, tickable=True)


def gap_words(gap: Gap, found: Improvement) -> str:
    outcome = RATIOS[gap.metric][0]
    text = _(
        "“%(name)s”: %(metric)s is %(value)s, against the account's %(usual)s. "
        "Closing half the gap would change %(outcome)s by %(gain)s a day."
    )
    return text % {
        "name": gap.name,
        "metric": in_sentence(gap.metric.label),
        "value": amount(found, gap.metric, gap.value),
        "usual": amount(found, gap.metric, gap.usual),
        "outcome": in_sentence(outcome.label),
        "gain": amount(found, outcome, -gap.gain if outcome == Metric.SPEND else gap.gain, signed=True),
    }


def notes(found: Improvement) -> list[str]:
    held_back = [
        (found.new, _("Left alone in their first week: %(names)s.")),
        (found.underspent, _("Given no more, since they do not spend their present budget: %(names)s.")),
        (found.under_target, _("Given no more, since they do not reach your target ROI: %(names)s.")),
        (found.sales_left_out, _("The days of a sale were left out: %(names)s.")),
    ]
    said = [text % {"names": quoted(names)} for names, text in held_back if names]
    if found.moves and found.bids:
        said.append(_("Change one thing at a time: budgets now, and bids a week later if they are still off."))
    if found.moves or found.bids:
        text = _(
            "These are estimates. They assume that 10%% more spend brings about %(gain)d%% more results, "
            "and pull small "
            "samples toward the account's average. A step is at most %(budget)d%% of spend or %(bid)d%% of a bid. "
            "The reports do not show margins, or what a campaign is for, such as winning new customers."
        )
        said.append(text % {"gain": 10 * ELASTICITY, "budget": 100 * BUDGET_STEP, "bid": 100 * BID_STEP})
    return said
