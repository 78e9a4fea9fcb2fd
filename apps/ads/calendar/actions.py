from datetime import date

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.calendar.models import NAME_LENGTH, OwnSale, SaleChange
from apps.ads.calendar.reading import FIRST_YEAR, LAST_YEAR, Entry, entries, spellings_of
from apps.ads.imports.store import lock
from apps.ads.models import AdAccount
from apps.ads.questions import has_meaning
from apps.core.errors import Conflict, Problem
from apps.core.text import storable
from apps.phrases.period import Period

MAX_DAYS = 92
MAX_OWN = 200


def find_entry(account: AdAccount, key: str, year: int) -> Entry:
    if entry := next((entry for entry in entries(account, year, year) if entry.key == key), None):
        return entry
    raise Http404


@transaction.atomic
def add_sale(member: Member, account: AdAccount, name: str, start: date, end: date, yearly: bool = False) -> Entry:
    lock(account)
    name, period = checked_name(name), checked_period(start, end)
    if OwnSale.objects.filter(account=account).count() >= MAX_OWN:
        raise Problem(_("An account can add at most %(limit)d sales.") % {"limit": MAX_OWN})
    for entry in entries(account, start.year, start.year):
        if entry.own and entry.period == period and spellings_of(entry.name) == spellings_of(name):
            raise Conflict(_("That sale is already on the calendar."))
    own = OwnSale.objects.create(
        organisation_id=account.organisation_id, account=account, name=name, start=start, end=end, yearly=yearly
    )
    changed(member, account, "sale.add", name, start=str(start), end=str(end), yearly=yearly)
    return find_entry(account, str(own.id), start.year)


@transaction.atomic
def change_sale(
    member: Member,
    account: AdAccount,
    entry: Entry,
    *,
    name: str | None = None,
    start: date | None = None,
    end: date | None = None,
    enabled: bool | None = None,
    every_year: bool = False,
) -> Entry:
    """Dates change for the entry's year alone, as does `enabled` unless `every_year`. None leaves a thing as it is."""
    lock(account)
    changes = SaleChange.objects.filter(account=account, key=entry.key)

    def note(year: int | None, **values: object) -> None:
        changes.update_or_create(
            organisation_id=account.organisation_id, account=account, key=entry.key, year=year, defaults=values
        )

    if name is not None and name != entry.name:
        if not entry.own:
            raise Problem(_("Only a sale that you added can be renamed."))
        OwnSale.objects.filter(account=account, id=entry.key).update(name=checked_name(name))
    if start or end:
        now = entry.period
        period = checked_period(start or now.start, end or now.end) if now else checked_period(start, end)
        if entry.year not in (period.start.year, period.end.year):
            raise Problem(_("These dates are not in %(year)s.") % {"year": entry.year})
        if period != now:
            note(entry.year, start=period.start, end=period.end)
    if enabled is not None and every_year:
        changes.update(enabled=None)
        note(None, enabled=enabled)
    elif enabled is not None and enabled != entry.enabled:
        note(entry.year, enabled=enabled)
    after = find_entry(account, entry.key, entry.year)
    dates = after.period.model_dump(mode="json", include={"start", "end"}) if after.period else {}
    changed(member, account, "sale.change", after.name, enabled=after.enabled, **dates)
    return after


@transaction.atomic
def reset_sale(member: Member, account: AdAccount, entry: Entry) -> None:
    """Delete an own sale, in every year. A shipped one gets back its usual dates in the entry's year."""
    lock(account)
    changes = SaleChange.objects.filter(account=account, key=entry.key)
    if entry.own:
        OwnSale.objects.filter(account=account, id=entry.key).delete()
        changes.delete()
    else:
        changes.filter(year=entry.year).update(start=None, end=None)
    changed(member, account, "sale.delete" if entry.own else "sale.reset", entry.name)


def changed(member: Member, account: AdAccount, action: str, name: str, **details: object) -> None:
    # Each process keeps an account's calendar with its names, until the revision changes.
    account.revision += 1
    account.save(update_fields=["revision"])
    audit.record(member, action, account, sale=name, **details)


def checked_name(name: str) -> str:
    name = " ".join(storable(name).split())
    if not 2 <= len(name) <= NAME_LENGTH or not any(each.isalnum() for each in name):
        raise Problem(_("A sale's name needs 2 to %(limit)d characters.") % {"limit": NAME_LENGTH})
    if len(spellings_of(name)) == 1 and has_meaning(name):
        raise Problem(_("“%(name)s” already means something in a question. Choose another name.") % {"name": name})
    return name


def checked_period(start: date | None, end: date | None) -> Period:
    if not start or not end:
        raise Problem(_("Give both the first and the last day."))
    if not (start.year >= FIRST_YEAR and start <= end and end.year <= LAST_YEAR):
        raise Problem(_("Check the years, and that the first day is not after the last."))
    if (period := Period(start=start, end=end)).days > MAX_DAYS:
        raise Problem(_("A sale can last at most %(limit)d days.") % {"limit": MAX_DAYS})
    return period
