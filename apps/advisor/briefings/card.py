"""A briefing in words, tiles and a chart."""

from collections import defaultdict

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from apps.ads.language.wording import period_words
from apps.ads.models import AdAccount
from apps.ads.vocabulary import LOWER_IS_BETTER, Metric
from apps.advisor.briefings.digest import Digest, KeyFigure, Mover, Number, OpenFinding, Sale
from apps.advisor.briefings.gathering import overlap
from apps.advisor.inspection.words import titled
from apps.advisor.prose import sentences
from apps.agents.data.columns import format_of
from apps.cards.blocks import Block, Buttons, Chart, Figure, Figures, Link, Links, Question, Series, Text
from apps.cards.formats import show

MOST_ACTIONS = 3


def blocks_for(digest: Digest, account: AdAccount) -> list[Block]:
    blocks: list[Block] = [*warnings(digest)]
    if digest.period:
        blocks += [Text(text=headline(digest)), *(Text(text=each, tone="note") for each in remarks(digest))]
        blocks.append(Figures(items=[tile(each, digest.currency) for each in digest.figures]))
    elif digest.until and not digest.is_stale:
        blocks.append(Text(text=_("There are no figures for today yet.")))
    blocks += [Text(text=sale_words(each, digest), tone="note") for each in digest.sales]
    blocks += charts(digest)
    blocks += section(_("Biggest movers"), [mover_words(each, digest) for each in digest.movers])
    if digest.period:
        blocks += section(_("Open findings"), finding_lines(digest))
    headings = {"morning": _("What to do today"), "evening": _("Still to do"), "weekly": _("What to do this week")}
    blocks += section(headings[digest.kind], actions(digest))
    if questions := [Question(label=each.question, ask=each.question) for each in digest.findings if each.question]:
        blocks.append(Buttons(items=list({each.ask: each for each in questions}.values())[:MOST_ACTIONS]))
    links = [Link(label=_("Upload a report"), url=account.get_absolute_url())] if digest.is_stale else []
    if digest.findings:
        links.append(Link(label=_("All findings"), url=reverse("inspection:findings")))
    return [*blocks, Links(items=links)] if links else blocks


def section(heading: str, lines: list[str]) -> list[Text]:
    """As text, which unlike a list is part of what the API and the channels say."""
    return [Text(text=heading, tone="heading"), *(Text(text=line) for line in lines)] if lines else []


def warnings(digest: Digest) -> list[Text]:
    if not digest.is_stale:
        return []
    if not digest.has_reports:
        text = _("This account has no reports yet, so there is nothing to brief you on.")
    elif not digest.until:
        text = _("A briefing needs daily figures of the whole account, and the reports have none for its days.")
    else:
        text = stale_words(digest.until.isoformat())
    return [Text(text=text, tone="warning")]


def stale_words(until: str) -> str:
    return _("The data is out of date: the figures end on %(day)s, and nothing later is known.") % {"day": until}


def amount(value: Number | None, metric: Metric, digest: Digest, signed: bool = False) -> str:
    return show(value, format_of(metric), digest.currency, signed)


def listed(words: list[str]) -> str:
    return pgettext("list of words", ", ").join(words)


def headline(digest: Digest) -> str:
    assert digest.period
    if digest.is_stale:
        pattern = _("The latest figures (%(period)s): %(figures)s.")
    else:
        pattern = {
            "morning": _("Yesterday (%(period)s): %(figures)s."),
            "evening": _("Today so far (%(period)s): %(figures)s."),
            "weekly": _("Last week (%(period)s): %(figures)s."),
        }[digest.kind]
    figures = [figure_words(each, digest) for each in digest.figures if each.value is not None][:4]
    return pattern % {"period": period_words(digest.period), "figures": listed(figures)}


def figure_words(figure: KeyFigure, digest: Digest) -> str:
    words = f"{figure.metric.label} {amount(figure.value, figure.metric, digest)}"
    if figure.previous is None or figure.previous == figure.value:
        return words
    if figure.change_rate is None or not figure.value:
        change = _("was %(previous)s") % {"previous": amount(figure.previous, figure.metric, digest)}
    else:
        change = show(figure.change_rate, "percent", signed=True)
    return _("%(figure)s (%(change)s)") % {"figure": words, "change": change}


def remarks(digest: Digest) -> list[str]:
    assert digest.period
    if digest.period.end == digest.today:
        return [_("The day may not be over, so it is compared with no other.")]
    if digest.days_covered < digest.period.days:
        words = _("The reports cover only %(covered)d of these %(days)d days, so nothing is compared.")
        return [words % {"covered": digest.days_covered, "days": digest.period.days}]
    if not digest.against:
        return [_("The reports do not cover the period before, so nothing is compared.")]
    lines = [_("Changes are against %(period)s.") % {"period": period_words(digest.against)}]
    if usual := [
        f"{each.metric.label} {amount(each.usual, each.metric, digest)}"
        for each in digest.figures[:3]
        if each.usual is not None
    ]:
        lines.append(_("An average day of the 7 before: %(figures)s.") % {"figures": listed(usual)})
    if digest.has_few_orders:
        lines.append(_("With so few orders, some perhaps not yet counted, do not judge by these results alone."))
    elif (roi := digest.figure(Metric.ROI)) and roi.value is not None and digest.target_roi:
        is_met = roi.value >= digest.target_roi
        words = _("ROI meets your target of %(target)s.") if is_met else _("ROI is under your target of %(target)s.")
        lines.append(words % {"target": show(digest.target_roi, "number")})
    return [sentences(*lines)]


def tile(figure: KeyFigure, currency: str) -> Figure:
    metric = figure.metric
    return Figure(
        label=str(metric.label),
        value=figure.value,
        format=format_of(metric),
        currency=currency,
        previous=figure.previous,
        change_rate=figure.change_rate,
        better=None if metric == Metric.SPEND else "lower" if metric in LOWER_IS_BETTER else "higher",
    )


def sale_words(sale: Sale, digest: Digest) -> str:
    if sale.period.start > digest.today:
        words = _("Coming up: %(sale)s, %(period)s.")
    elif any(overlap(sale.period, each) for each in (digest.period, digest.against) if each):
        words = _("%(sale)s (%(period)s) touches these days, so they may not compare with ordinary ones.")
    else:
        words = _("On now: %(sale)s, %(period)s.")
    return words % {"sale": sale.name, "period": period_words(sale.period)}


def charts(digest: Digest) -> list[Chart]:
    present = [each.metric for each in digest.figures if any(day.figures.get(each.metric) for day in digest.trend)]
    bars = [each for each in (Metric.SPEND, Metric.REVENUE) if each in present]
    line = [each for each in (Metric.ROI, Metric.ORDERS, Metric.CLICKS) if each in present][:1]
    if len(digest.trend) < 2 or not bars + line:
        return []
    series = [
        Series(
            label=str(metric.label),
            values=[day.figures[metric] for day in digest.trend],
            format=format_of(metric),
            currency=digest.currency,
            axis="right" if bars and metric in line else "left",
            kind="line" if metric in line else None,
        )
        for metric in bars + line
    ]
    title = _("%(count)d days to %(day)s") % {"count": len(digest.trend), "day": digest.trend[-1].day}
    labels = [each.day.isoformat() for each in digest.trend]
    return [Chart(kind="bar", title=title, labels=labels, label_format="date", series=series)]


def mover_words(mover: Mover, digest: Digest) -> str:
    return _("• %(name)s: %(metric)s %(previous)s → %(value)s (%(change)s)") % {
        "name": mover.name,
        "metric": mover.metric.label,
        "previous": amount(mover.previous, mover.metric, digest),
        "value": amount(mover.value, mover.metric, digest),
        "change": amount(mover.change, mover.metric, digest, signed=True),
    }


def finding_lines(digest: Digest) -> list[str]:
    lines = ["• " + " · ".join(filter(None, [each.title, each.stake_words])) for each in digest.findings]
    if more := digest.finding_count - len(lines):
        lines.append(
            ngettext("%(count)d more finding is open.", "%(count)d more findings are open.", more) % {"count": more}
        )
    return lines


def actions(digest: Digest) -> list[str]:
    steps = [_("Upload the latest daily report.")] if digest.is_stale else []
    alike: dict[str, list[OpenFinding]] = defaultdict(list)
    for each in digest.findings:
        alike[each.action].append(each)
    for action, findings in list(alike.items())[: MOST_ACTIONS if digest.period else None]:
        steps.append(f"{title_of(findings)} — {action}")
    if not steps and digest.is_inspected:
        return [_("Inspection has no open finding.")]
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def title_of(findings: list[OpenFinding]) -> str:
    fault = findings[0].fault
    if fault and all(each.fault == fault for each in findings):
        return titled(listed([each.subject for each in findings]), fault)
    return listed([each.title for each in findings])
