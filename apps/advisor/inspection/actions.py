"""Inspecting an account, and muting what was found."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.inspection.looking import look_at
from apps.advisor.inspection.models import FOR_GOOD, Finding, Inspection, Rule
from apps.advisor.inspection.rules.judging import sign_of, verdict_of
from apps.advisor.inspection.signs import Sign
from apps.advisor.inspection.telling import tell
from apps.core.errors import Problem

LONGEST_MUTE = 365  # days
MUCH_WORSE = 2
# A fault on the edge of a threshold comes and goes. Coming back this soon is no news.
QUIET_TIME = timedelta(days=3)
INSPECTED = ("kind", "name", "stake", "stored_sign", "told_stake", "opened_at", "closed_at")


def locked(account: AdAccount) -> Inspection:
    Inspection.objects.get_or_create(organisation_id=account.organisation_id, account=account)
    return Inspection.objects.select_for_update().get(account=account)


@transaction.atomic
def inspect(account: AdAccount, watching: Member | None = None) -> Inspection:
    """Opens, updates and closes the account's findings. Whoever is `watching` sees them, and needs no notice."""
    inspection = locked(account)
    # An import may have ended while this run waited for the lock.
    account.refresh_from_db()
    today = account.today()
    look = look_at(account, today)
    found: dict[str, tuple[Sign, Rule | None]] = {sign.key: (sign, None) for sign in look.signs}
    is_judged = (inspection.day, inspection.revision) == (today, account.revision)
    for rule in Rule.objects.filter(account=account, paused=False):
        if not (is_judged and rule.verdict):
            judge_again(rule, account, today)
        if sign := sign_of(rule):
            found[str(rule.id)] = sign, rule
    tell(account, reconcile(account, found), watching)
    inspection.ran_at, inspection.day, inspection.revision = timezone.now(), today, account.revision
    inspection.until, inspection.stored_gaps = look.until, [gap.model_dump(mode="json") for gap in look.gaps]
    inspection.save()
    return inspection


def judge_again(rule: Rule, account: AdAccount, today: date) -> None:
    rule.verdict = verdict_of(rule, account, today).model_dump(mode="json")
    rule.save(update_fields=["watch", "verdict"])


def reconcile(account: AdAccount, found: dict[str, tuple[Sign, Rule | None]]) -> list[Finding]:
    """Returns the findings that are news."""
    now = timezone.now()
    held = {each.key: each for each in Finding.objects.filter(account=account)}
    # What members know already, even if it was told as a side of another finding.
    known = {
        (side.fault, each.sign.entity)
        for each in held.values()
        if not each.rule_id and (not each.closed_at or now - each.closed_at < QUIET_TIME)
        for side in (each.sign, *each.sign.also)
    }
    news = []
    for key, (sign, rule) in found.items():
        finding = held.get(key) or Finding(organisation_id=account.organisation_id, account=account, key=key)
        is_open = key in held and not finding.closed_at
        is_new = not is_open and (bool(rule) or (sign.fault, sign.entity) not in known)
        is_worse = 0 < MUCH_WORSE * finding.told_stake <= sign.stake
        if is_new or is_worse or not finding.told_stake:
            finding.told_stake = sign.stake
        if not is_open:
            finding.opened_at, finding.closed_at = now, None
        finding.show(sign, rule)
        # A mute does not take the lock, and must not be overwritten.
        finding.save(update_fields=INSPECTED if key in held else None)
        if (is_new or is_worse) and not finding.is_muted:
            news.append(finding)
    Finding.objects.filter(account=account, closed_at=None).exclude(key__in=found).update(closed_at=now)
    return news


@transaction.atomic
def mute(member: Member, finding: Finding, days: int | None) -> None:
    """For everyone who sees it. With no `days`, for good."""
    if days is not None and not 1 <= days <= LONGEST_MUTE:
        raise Problem(_("A finding can be muted for 1 to %(limit)d days, or for good.") % {"limit": LONGEST_MUTE})
    set_mute(finding, FOR_GOOD if days is None else timezone.now() + timedelta(days))
    audit.record(member, "finding.mute", finding, days=days)


@transaction.atomic
def unmute(member: Member, finding: Finding) -> None:
    set_mute(finding, None)
    audit.record(member, "finding.unmute", finding)


def set_mute(finding: Finding, until: datetime | None) -> None:
    finding.muted_until = until
    Finding.objects.filter(id=finding.id).update(muted_until=until)
