"""Inspection after each import, and once in each of an account's days."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_scopes import scope, scopes_disabled

from apps.ads.models import AdAccount
from apps.ads.signals import goals_set, imported
from apps.advisor.inspection import actions
from apps.advisor.inspection.models import Finding, Inspection
from apps.jobs.actions import enqueue
from apps.jobs.models import Job, State
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic


@job("advisor.inspect", label=_("Inspect an account"))
def inspect_account(run: Run, account_id: UUID) -> None:
    with run.transaction():
        if account := AdAccount.objects.filter(id=account_id).first():
            actions.inspect(account)
        run.succeed({"findings": Finding.objects.filter(account=account_id, rule=None, closed_at=None).count()})


def start(account: AdAccount) -> None:
    """One that is still waiting will see the same figures."""
    work = inspect_account(account.id)
    with scope(organisation=account.organisation):
        if not Job.objects.filter(kind=work.kind, arguments=work.arguments, state=State.QUEUED).exists():
            link = f"{reverse('inspection:findings')}?account={account.id}"
            enqueue(work, account.organisation, subject=account.name, link=link)


@receiver([imported, goals_set])
def after_change(account: AdAccount, **_signal: object) -> None:
    # After the commit, so that nothing here can fail the import. The schedule makes up for a lost start.
    transaction.on_commit(partial(start, account), robust=True)


# Hourly, because the day begins at a different hour in each account's time zone.
@periodic("advisor.inspect", every=timedelta(hours=1))
def inspect_due() -> None:
    for account in accounts_due():
        start(account)


@scopes_disabled()
def accounts_due() -> list[AdAccount]:
    done = set(Inspection.objects.values_list("account", "day", "revision"))
    accounts = AdAccount.objects.filter(revision__gt=0).select_related("organisation")
    return [each for each in accounts if (each.id, each.today(), each.revision) not in done]
