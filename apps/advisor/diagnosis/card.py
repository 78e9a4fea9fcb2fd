"""Lays a diagnosis out as a card."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.language.wording import period_words
from apps.ads.models import AdAccount
from apps.ads.vocabulary import RATIOS, Dimension, Metric, sums_behind
from apps.advisor.diagnosis import words
from apps.advisor.diagnosis.result import MIX, Cause, Diagnosis, Part, Trend
from apps.advisor.prose import rounded
from apps.advisor.remedies import Remedy, remedy_for
from apps.agents.data.card import better
from apps.agents.data.columns import format_of
from apps.cards.blocks import Block, Cell, Chart, Column, Figure, Figures, Links, Series, Table, Text

BARS = 6
# Of the largest bar: a smaller part joins the rest.
LEAST_BAR = 0.05
WARNINGS = frozenset({"sale", "gap", "idle", "unfinished", "partial"})


def blocks_for(diagnosis: Diagnosis, member: Member, account: AdAccount | None = None) -> list[Block]:
    blocks: list[Block] = [Text(text=words.sentences(words.headline(diagnosis), words.verdict(diagnosis)))]
    blocks += [
        Text(text=words.caveat_words(each), tone="warning") for each in diagnosis.caveats if each.kind in WARNINGS
    ]
    blocks.append(tiles(diagnosis))
    if diagnosis.significant and diagnosis.rows:
        blocks.append(waterfall(diagnosis))
    for number, cause in enumerate(diagnosis.causes, 1):
        said = finding(diagnosis, cause, remedy_for(member, words.remedy_of(diagnosis, cause)), number)
        blocks += [
            block for block in said if not (isinstance(block, Text) and block.tone == "note" and block in blocks)
        ]
    if not diagnosis.causes:
        blocks += without_cause(diagnosis, member)
    if diagnosis.trend and not (diagnosis.causes and diagnosis.causes[0].trend == diagnosis.trend):
        blocks.append(trend(diagnosis, diagnosis.trend, diagnosis.metric, diagnosis.scope))
    if diagnosis.significant and diagnosis.rows:
        blocks.append(table(diagnosis))
    notes = [words.caveat_words(each) for each in diagnosis.caveats if each.kind not in WARNINGS]
    if diagnosis.per_day and diagnosis.metric not in RATIOS:
        days = {"before": diagnosis.days[0], "now": diagnosis.days[1]}
        notes.append(_("With %(now)d days of data against %(before)d, sums are compared as daily averages.") % days)
    if diagnosis.significant:
        notes += words.limits(diagnosis)
    if account and account.simulated:
        notes.append(_("These figures are simulated."))
    return [*blocks, Text(text=words.sentences(*notes), tone="note")] if notes else blocks


def finding(diagnosis: Diagnosis, cause: Cause, remedy: Remedy, number: int) -> Iterator[Block]:
    who = _("Across the board") if cause.shared else cause.campaign
    yield Text(text=f"{number}. {who} · {words.factor_words(cause)}", tone="heading")
    yield Text(text=words.what_moved(diagnosis, cause))
    if number == 1 and cause.trend:
        yield trend(diagnosis, cause.trend, (cause.per or Metric.SPEND) if cause.factor == MIX else cause.factor, who)
    wait = _("It shows only in the last days, whose orders may still arrive: look again before you cut anything.")
    action = _("What to do: %(action)s") % {"action": remedy.action}
    meant = _("If you stopped it on purpose, leave it.") * (cause.state == "stopped" and cause.harmful is not False)
    yield Text(text=words.sentences(action, meant, wait * cause.unsettled, words.expected_effect(diagnosis, cause)))
    if remedy.unseen:
        yield Text(text=remedy.unseen, tone="note")
    yield Links(items=[remedy.link])


def without_cause(diagnosis: Diagnosis, member: Member) -> Iterator[Block]:
    is_nil = not (diagnosis.before or diagnosis.after)
    # An ROI of zero, unlike one that is missing, means that money was spent.
    is_unsold = is_nil and diagnosis.metric == Metric.ROI
    if diagnosis.change is None or (is_nil and not is_unsold):
        return
    if diagnosis.total_is_real and diagnosis.rows:
        first = diagnosis.rows[0]
        said = _(
            "No one cause is certain. The largest part is %(factor)s in 「%(name)s」, from %(before)s to %(after)s."
        )
        levels = {side: words.factor_value(diagnosis, first, getattr(first, side)) for side in ("before", "after")}
        yield Text(text=said % {"factor": words.factor_words(first), "name": first.campaign, **levels})
    remedy = remedy_for(member, "no_orders" if is_unsold else "noise")
    yield Text(text=_("What to do: %(action)s") % {"action": remedy.action})
    yield Links(items=[remedy.link])


def tiles(diagnosis: Diagnosis) -> Figures:
    """The metric, then what it is made of."""
    metric = diagnosis.metric
    factors = [factor for factor in diagnosis.factors if factor not in (MIX, metric)]
    wanted = [metric, *(factors if len(factors) > 1 else [*factors, *sums_behind(metric)])]
    found = sorted(
        (each for each in diagnosis.evidence if each.metric in wanted), key=lambda each: each.metric != metric
    )
    return Figures(
        items=[
            Figure(
                label=capfirst(words.metric_words(diagnosis, each.metric)),
                value=rounded(each.metric, each.after),
                format=format_of(each.metric),
                currency=diagnosis.currency,
                previous=rounded(each.metric, each.before),
                change_rate=each.change_rate,
                better=better(each.metric),
            )
            for each in found
        ]
    )


def waterfall(diagnosis: Diagnosis) -> Chart:
    largest = sorted(diagnosis.rows, key=lambda row: -abs(row.contribution))[:BARS]
    drawn = [
        row for row in diagnosis.rows if row in largest and abs(row.contribution / largest[0].contribution) >= LEAST_BAR
    ]
    bars = [(f"{row.campaign} · {words.factor_words(row)}", row.contribution) for row in drawn]
    if len(drawn) < len(diagnosis.rows):
        bars.append((_("Everything else"), (diagnosis.change or 0) - sum(row.contribution for row in drawn)))
    metric, name = diagnosis.metric, words.metric_words(diagnosis, diagnosis.metric)
    values = [rounded(metric, value) for value in (diagnosis.before, *(bar[1] for bar in bars), diagnosis.after)]
    return Chart(
        kind="waterfall",
        title=_("What moved %(metric)s") % {"metric": name},
        labels=[period_words(diagnosis.against), *(bar[0] for bar in bars), period_words(diagnosis.period)],
        series=[Series(label=name, values=values, format=format_of(metric), currency=diagnosis.currency)],
        better=better(metric),
    )


def trend(diagnosis: Diagnosis, days: Trend, metric: Metric, who: str) -> Chart:
    series = Series(label=str(metric.label), values=days.values, format=format_of(metric), currency=diagnosis.currency)
    return Chart(
        kind="line",
        title=" · ".join(filter(None, [who, _("%(metric)s day by day") % {"metric": metric.label}])),
        labels=[day.isoformat() for day in days.days],
        label_format="date",
        series=[series],
    )


def table(diagnosis: Diagnosis) -> Table:
    effect = _("Effect on %(metric)s") % {"metric": words.metric_words(diagnosis, diagnosis.metric)}
    return Table(
        title=_("Every part of the change"),
        columns=[
            Column(key="campaign", label=str((diagnosis.by or Dimension.CAMPAIGN).label)),
            Column(key="factor", label=_("Factor")),
            Column(key="moved", label=_("Before → now")),
            Column(
                key="effect", label=effect, format=format_of(diagnosis.metric), currency=diagnosis.currency, signed=True
            ),
        ],
        rows=[row_of(diagnosis, part) for part in diagnosis.rows],
    )


def row_of(diagnosis: Diagnosis, part: Part) -> dict[str, Cell]:
    moved = " → ".join(words.factor_value(diagnosis, part, value) for value in (part.before, part.after))
    return {
        "campaign": part.campaign,
        "factor": capfirst(words.factor_words(part)),
        "moved": moved,
        "effect": part.contribution,
    }
