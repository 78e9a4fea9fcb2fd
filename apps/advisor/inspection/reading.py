"""What other parts may ask of inspection."""

from datetime import date

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.inspection.looking import look_at
from apps.advisor.inspection.models import IN_STATE, Finding, Inspection, State
from apps.advisor.inspection.reports import Report


def open_findings(member: Member, account: AdAccount | None = None) -> list[Finding]:
    """Those not muted, the most money first.

    Each has a `title`, `text`, `action`, `stake` (money a day) and `stake_words`, and the `question` that diagnoses it.
    """
    found = Finding.visible_to(member).filter(IN_STATE[State.OPEN])
    return list(found.filter(account=account) if account else found)


def report_of(member: Member, inspection: Inspection) -> Report:
    findings = list(Finding.visible_to(member).filter(account=inspection.account, closed_at=None))
    return Report.of(inspection.account, inspection.until, findings, inspection.gaps)


def report_as_of(member: Member, account: AdAccount, today: date) -> Report:
    """For a question whose date is pinned. Nothing is stored, since the findings are those of the real today."""
    look = look_at(account, today)
    held = {each.key: each for each in Finding.visible_to(member).filter(account=account)}
    findings = []
    for sign in look.signs:
        findings.append(held.get(sign.key) or Finding(account=account))
        findings[-1].closed_at = None
        findings[-1].show(sign, None)
    return Report.of(account, look.until, findings, look.gaps)
