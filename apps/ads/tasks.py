"""The jobs and periodic work of this app."""

from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from apps.ads import demo
from apps.ads.imports.job import import_file
from apps.ads.models import AdAccount
from apps.ads.pulls.actions import start_due
from apps.ads.pulls.job import pull_report
from apps.jobs.actions import enqueue
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic

__all__ = ["import_file", "pull_report", "top_up_demo"]

periodic("ads.pull", every=timedelta(minutes=1))(start_due)


@job("ads.top_up_demo", label=_("Top up the simulated figures"))
def top_up_demo(run: Run, account_id: UUID) -> None:
    with run.transaction():
        if account := AdAccount.objects.filter(id=account_id).first():
            demo.fill(account)


# Often, because midnight comes at a different hour in each account's time zone.
@periodic("ads.top_up_demo", every=timedelta(minutes=15))
def top_up_demos() -> None:
    for account in demo.accounts_behind():
        enqueue(top_up_demo(account.id), account.organisation, subject=account.name, link=account.get_absolute_url())
