"""Findings and rules as blocks of a card."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.advisor.inspection import words
from apps.advisor.inspection.reports import FindingItem, Report, RuleItem
from apps.advisor.inspection.signs import Lack
from apps.advisor.inspection.tools import Change
from apps.advisor.prose import sentences
from apps.cards.blocks import Block, Buttons, Facts, Link, Links, Question, Text

SHOWN = 5


def report_blocks(report: Report, page: str, own_target: float | None) -> list[Block]:
    blocks: list[Block] = [Text(text=summary(report))] if report.until else []
    for place, finding in enumerate(report.findings[:SHOWN], 1):
        blocks += finding_blocks(place, finding)
    if report.count > SHOWN:
        blocks.append(Text(text=_("The Findings page has %(count)d more.") % {"count": report.count - SHOWN}))
    if report.gaps:
        blocks.append(Text(text=sentences(*(gap.text for gap in report.gaps)), tone="note"))
    if own_target and any(gap.lack == Lack.TARGET for gap in report.gaps):
        # Findings are shared, and what a member asked to have remembered is not. A rule is theirs alone.
        ask = _("Alert me if any campaign's ROI over the last 7 days is below %(target)g") % {"target": own_target}
        blocks.append(Buttons(items=[Question(label=ask, ask=ask)]))
    links = {page: _("Findings")} | {gap.url: gap.label for gap in report.gaps if gap.url}
    return [*blocks, Links(items=[Link(label=label, url=url) for url, label in links.items()])]


def summary(report: Report) -> str:
    found = ngettext(
        "In the reports up to %(until)s I found %(count)d thing to look at.",
        "In the reports up to %(until)s I found %(count)d things to look at, the most money first.",
        report.count,
    )
    nothing = _("The checks that I could make found nothing in the reports up to %(until)s.")
    muted = _("Muted, and not shown: %(count)d.") % {"count": report.muted} if report.muted else ""
    return sentences((found if report.count else nothing) % {"until": report.until, "count": report.count}, muted)


def finding_blocks(place: int, finding: FindingItem) -> list[Block]:
    amount = words.stake(finding.stake, finding.currency)
    stake = _("At stake: %(amount)s.") % {"amount": amount} if amount else ""
    return [
        Text(text=f"{place}. {finding.title}", tone="heading"),
        Text(text=sentences(finding.text, stake, finding.action)),
        *([Buttons(items=[Question(label=_("Diagnose"), ask=finding.question)])] if finding.question else []),
    ]


def button(change: Change, rule: RuleItem) -> Question:
    asks = {
        "pause": _("Pause rule %(number)d"),
        "resume": _("Resume rule %(number)d"),
        "delete": _("Delete rule %(number)d"),
    }
    ask = asks[change] % {"number": rule.number}
    return Question(label=ask, ask=ask)


def rule_blocks(rule: RuleItem) -> list[Block]:
    facts = [(_("Rule %(number)d") % {"number": rule.number}, rule.text), (_("Read as"), rule.reading)]
    return [
        Facts(items=[*facts, (_("State"), rule.standing)]),
        Buttons(items=[button("resume" if rule.paused else "pause", rule), button("delete", rule)]),
    ]


def deleted_blocks(rule: RuleItem) -> list[Block]:
    undo = Question(label=_("Undo"), ask=_("Add a rule: %(text)s") % {"text": rule.text})
    return [Text(text=_("I have deleted the rule: %(text)s") % {"text": rule.text}), Buttons(items=[undo])]


def rules_page() -> Links:
    return Links(items=[Link(label=_("Manage alert rules"), url=reverse("inspection:rules"))])
