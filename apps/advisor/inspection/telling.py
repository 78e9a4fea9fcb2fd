"""Notices of findings that have opened, or have become much worse."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS
from apps.accounts.models import Member, Role
from apps.accounts.notices import notify
from apps.ads.models import AdAccount
from apps.advisor.inspection.models import Finding
from apps.advisor.prose import sentences
from apps.agents.languages import language_of

MOST_NOTICES = 3


def tell(account: AdAccount, news: list[Finding], watching: Member | None) -> None:
    if not news:
        return
    askers = Member.objects.filter(is_active=True, role__in=ASKERS)
    # Operators see every account, but hear only of their own, and of those that have nobody else.
    owners = set(askers.filter(ad_accounts=account)) or set(askers.filter(role=Role.OPERATOR))
    authors = set(askers.filter(role=Role.OPERATOR, id__in=[each.rule.member_id for each in news if each.rule]))
    for member in (owners | authors) - {watching}:
        with translation.override(language_of(member)):
            found = [each for each in news if not each.rule and member in owners]
            if len(found) > MOST_NOTICES:
                message = _("%(account)s has %(count)d new findings. The largest: %(title)s")
                facts = {"account": account.name, "count": len(found), "title": found[0].title}
                notify(member, message % facts, f"{reverse('inspection:findings')}?account={account.id}")
                found = []
            for each in found + [each for each in news if each.rule and each.rule.member_id == member.id]:
                heading = _("%(account)s · %(title)s.") % {"account": account.name, "title": each.title}
                notify(member, sentences(heading, each.text), each.get_absolute_url())
