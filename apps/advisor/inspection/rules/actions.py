from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.advisor.inspection.actions import inspect, locked
from apps.advisor.inspection.models import LONGEST_RULE, MOST_RULES, Finding, Rule
from apps.advisor.inspection.rules.judging import judge
from apps.advisor.inspection.rules.reading import read_rule
from apps.core.errors import Conflict, Problem


@transaction.atomic
def add_rule(member: Member, account: AdAccount, text: str) -> Rule:
    """A rule that the member already has, in whatever words, is resumed and not added twice."""
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_RULE:
        raise Problem(_("A rule needs 1 to %(limit)d characters.") % {"limit": LONGEST_RULE})
    catalog, today = catalog_of(account), account.today()
    watch = read_rule(text, catalog, today)
    verdict = judge(watch, catalog, today)
    locked(account)
    own = Rule.objects.filter(account=account, member=member)
    if same := next((each for each in own if each.watched.is_like(watch)), None):
        return set_paused(member, same, False)
    if own.count() >= MOST_RULES:
        raise Conflict(_("You can have %(limit)d rules in an account. Delete one first.") % {"limit": MOST_RULES})
    rule = Rule.objects.create(
        organisation_id=account.organisation_id,
        account=account,
        member=member,
        number=own.aggregate(last=Max("number", default=0))["last"] + 1,
        text=text,
        watch=watch.model_dump(mode="json"),
        verdict=verdict.model_dump(mode="json"),
    )
    audit.record(member, "rule.add", rule)
    inspect(account, watching=member)
    return rule


@transaction.atomic
def set_paused(member: Member, rule: Rule, paused: bool) -> Rule:
    locked(rule.account)
    if not Rule.objects.filter(id=rule.id).update(paused=paused, verdict=None):
        raise Conflict(_("That rule has been deleted."))
    if paused != rule.paused:
        audit.record(member, "rule.pause" if paused else "rule.resume", rule)
    if paused:
        Finding.objects.filter(rule=rule, closed_at=None).update(closed_at=timezone.now())
    else:
        inspect(rule.account, watching=member)
    rule.refresh_from_db()
    return rule


@transaction.atomic
def delete_rule(member: Member, rule: Rule) -> None:
    locked(rule.account)
    audit.record(member, "rule.delete", rule)
    Rule.objects.filter(id=rule.id).delete()
