"""The demo account, which always has simulated figures up to yesterday."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Max, Min
from django_scopes import scope, scopes_disabled

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.ads import simulation
from apps.ads.imports.store import lock, store
from apps.ads.models import AdAccount, Import

DAYS = 120
DAY = timedelta(days=1)


@transaction.atomic
def create_demo_account(organisation: Organisation, members: Iterable[Member]) -> AdAccount:
    with scope(organisation=organisation):
        account = AdAccount.objects.create(organisation=organisation, name="青禾女装 (Demo)", simulated=True)
        account.members.set(members)
        audit.record(organisation, "ad_account.create", account)
        fill(account)
    return account


def top_up() -> None:
    for account in accounts_behind():
        with scope(organisation=account.organisation):
            fill(account)


@scopes_disabled()
def accounts_behind() -> list[AdAccount]:
    accounts = AdAccount.objects.filter(simulated=True).select_related("organisation")
    return [account for account in accounts if first_missing_day(account) < account.today()]


def first_missing_day(account: AdAccount) -> date:
    last: date | None = account.reports.aggregate(last=Max("end"))["last"]
    return last + DAY if last else account.today() - DAYS * DAY


@transaction.atomic
def fill(account: AdAccount) -> None:
    """There is one import a month, stored again as it grows, so daily top-ups do not pile up."""
    lock(account)
    day, today = first_missing_day(account), account.today()
    while day < today:
        source, _new = Import.objects.get_or_create(
            organisation_id=account.organisation_id, account=account, name=f"{day:%Y-%m}", uploaded_by=None, size=0
        )
        start = source.reports.aggregate(first=Min("start"))["first"] or day
        day = min((day.replace(day=1) + 31 * DAY).replace(day=1), today)
        store(source, simulation.reports(start, day - DAY))
