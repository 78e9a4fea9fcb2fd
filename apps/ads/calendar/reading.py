from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from apps.ads.calendar.models import OwnSale, SaleChange
from apps.ads.calendar.shipped import catalogue, shipped_for
from apps.ads.models import AdAccount
from apps.phrases.dates.festivals import names_of
from apps.phrases.dates.sales import Edition, Sales
from apps.phrases.period import Period, shift
from apps.phrases.spelling import normalise

FIRST_YEAR, LAST_YEAR = 2010, 2100


class Sale(NamedTuple):
    name: str
    period: Period


@dataclass(frozen=True)
class Entry:
    """One year of one sale, as the account has it."""

    key: str
    year: int
    name: str
    # None while nobody knows this year's dates.
    period: Period | None
    own: bool = False
    yearly: bool = True
    enabled: bool = True
    moved: bool = False


def sales_in(account: AdAccount, period: Period) -> list[Sale]:
    """The sales that are on and touch the period, earliest first, each with all of its days."""
    return [Sale(entry.name, entry.period) for entry in touching(account, period) if entry.period]


def touching(account: AdAccount, period: Period) -> list[Entry]:
    return [
        entry
        for entry in entries(account, period.start.year - 1, period.end.year + 1)
        if entry.enabled and entry.period and entry.period.start <= period.end and period.start <= entry.period.end
    ]


def entries(account: AdAccount, first_year: int, last_year: int) -> list[Entry]:
    changes = {(change.key, change.year): change for change in SaleChange.objects.filter(account=account)}
    found = []
    for entry in _unchanged(account, range(max(first_year, FIRST_YEAR), min(last_year, LAST_YEAR) + 1)):
        for change in filter(None, [changes.get((entry.key, None)), changes.get((entry.key, entry.year))]):
            if change.enabled is not None:
                entry = replace(entry, enabled=change.enabled)
            if change.start and change.end:
                entry = replace(entry, period=Period(start=change.start, end=change.end), moved=True)
        found.append(entry)
    return sorted(found, key=lambda entry: (entry.year, not entry.period, entry.period and entry.period.start))


def _unchanged(account: AdAccount, years: range) -> Iterator[Entry]:
    for key, shipped in shipped_for(account.platform, account.currency).items():
        yield from (Entry(key, year, shipped.name, shipped.period(year)) for year in years)
    for own in OwnSale.objects.filter(account=account).order_by("created_at"):
        for year in years:
            if (later := year - own.start.year) == 0 or (own.yearly and later > 0):
                period = Period(start=shift(own.start, later, "year"), end=shift(own.end, later, "year"))
                yield Entry(str(own.id), year, own.name, period, own=True, yearly=own.yearly)


def spellings_of(name: str) -> frozenset[str]:
    """An advertiser's own 双十一 is also their 双11."""
    said = normalise(name)
    known = next((sale.spellings for sale in catalogue().sales.values() if said in sale.spellings), None)
    return known or names_of(said) or frozenset([said])


def sales_by_name(account: AdAccount) -> Sales:
    """The calendar as the grammar of periods takes it. An own sale stands in for a shipped one of its name and year."""
    year = account.today().year
    named: dict[tuple[frozenset[str], int], list[Entry]] = defaultdict(list)
    spellings: dict[str, frozenset[str]] = {}
    for entry in entries(account, year - 10, year + 2):
        if entry.name not in spellings:
            spellings[entry.name] = spellings_of(entry.name)
        named[spellings[entry.name], entry.year].append(entry)
    editions: dict[str, list[Edition]] = defaultdict(list)
    for (names, _year), namesakes in named.items():
        for entry in [each for each in namesakes if each.own and each.enabled] or namesakes:
            for name in names:
                editions[name].append(Edition(entry.year, entry.period if entry.enabled else None))
    return {name: tuple(each) for name, each in editions.items()}
