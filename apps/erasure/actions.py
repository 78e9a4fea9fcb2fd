"""Each checks who may, and starts a job: what there is to delete grows without limit."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts import actions as members
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.core.errors import Conflict, Forbidden, Problem
from apps.core.text import fold
from apps.erasure import organisations, tasks
from apps.jobs.actions import enqueue
from apps.jobs.models import UNFINISHED, Job
from apps.jobs.registry import Work


def check_typed(typed: str, name: str) -> None:
    if fold(typed).split() != fold(name).split():
        raise Problem(_("Type “%(name)s” to confirm. Nothing was deleted.") % {"name": name})


@transaction.atomic
def delete_account(by: Member, account: AdAccount) -> Job:
    if not account.deletable_by(by):
        raise Forbidden(_("Others use this account too, so only an operator can delete it."))
    return _start(tasks.delete_account(account.id), by, reverse("ads:accounts"))


@transaction.atomic
def delete_member(by: Member, member: Member, *, with_accounts: bool = False) -> Job:
    """They are disabled at once."""
    members.set_active(member, False, by)
    if member == by:
        raise Conflict(_("You cannot delete yourself. Ask another operator."))
    return _start(tasks.delete_member(member.id, with_accounts), by, reverse("accounts:members"))


@transaction.atomic
def delete_organisation(by: Member, typed: str) -> None:
    check_typed(typed, by.organisation.name)
    organisations.close(by.organisation)
    enqueue(tasks.delete_organisation(), by.organisation)


def _start(work: Work, by: Member, link: str) -> Job:
    """A second click finds the first one's job. It has no subject, which would keep the name."""
    same = Job.objects.filter(kind=work.kind, arguments=work.arguments, started_by=by, state__in=UNFINISHED)
    return same.filter(cancel_requested=False).first() or enqueue(work, by, link=link)
