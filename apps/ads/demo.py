"""The demo account, which always has simulated figures up to yesterday, with faults in their last week."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Max, Min
from django_scopes import scope, scopes_disabled

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.ads import simulation
from apps.ads.calendar.models import SaleChange
from apps.ads.calendar.reading import touching
from apps.ads.goals.models import PlanGoal
from apps.ads.imports.store import lock, store
from apps.ads.models import AdAccount, Import
from apps.ads.signals import imported
from apps.phrases.period import Period

DAYS = 120
DAY = timedelta(days=1)


@transaction.atomic
def create_demo_account(organisation: Organisation, members: Iterable[Member]) -> AdAccount:
    with scope(organisation=organisation):
        shop = simulation.shop()
        account = AdAccount.objects.create(
            organisation=organisation, name="青禾女装 (Demo)", simulated=True, target_roi=shop.target_roi
        )
        PlanGoal.objects.bulk_create(
            PlanGoal(
                organisation=organisation,
                account=account,
                external_id=plan.id,
                names=[plan.name],
                budget=plan.budget,
                bid=plan.bid,
            )
            for plan in shop.plans
        )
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
    if day >= today:
        return
    if first := account.reports.aggregate(first=Min("start"))["first"]:
        # The faults move along with today, so the days that had them are made again.
        day = max(first, day - simulation.FAULT_DAYS * DAY)
    sit_out_sales(account, Period(start=today - 2 * simulation.FAULT_DAYS * DAY, end=today))
    while day < today:
        source, _new = Import.objects.get_or_create(
            organisation_id=account.organisation_id, account=account, name=f"{day:%Y-%m}", uploaded_by=None, size=0
        )
        start = source.reports.aggregate(first=Min("start"))["first"] or day
        day = min((day.replace(day=1) + 31 * DAY).replace(day=1), today)
        store(source, simulation.reports(start, day - DAY, today))
    imported.send(Import, account=account)


def sit_out_sales(account: AdAccount, period: Period) -> None:
    """The simulation knows no sales, and one on the calendar would explain the faults away."""
    for entry in touching(account, period):
        if not entry.own:
            SaleChange.objects.get_or_create(
                organisation_id=account.organisation_id,
                account=account,
                key=entry.key,
                year=entry.year,
                defaults={"enabled": False},
            )
