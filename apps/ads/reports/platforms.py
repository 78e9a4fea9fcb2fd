"""The platforms of platforms.yaml, and matching a row of headers against them."""

from functools import cache
from pathlib import Path

import yaml
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from apps.ads.reports.headers import Header, key, spelling


class Platform(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    label: str = ""
    currency: str = ""
    # A file is this platform's if it has all the headers of any one mark.
    marks: list[list[str]] = []
    # What stands in place of a name in a row that sums the rows below it.
    subtotal: str = ""
    # Columns that we do not keep, in which that word also marks such a row.
    breakdowns: list[str] = []
    # Common names that mean something else in its files.
    ignored: list[str] = []
    # Its Start date and End date always say when a campaign runs.
    campaign_dates: bool = False
    columns: dict[str, list[str]] = {}


class Catalogue(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    common: dict[str, list[str]]
    campaign_settings: list[str]
    bulk_sheets: list[list[str]]
    platforms: dict[str, Platform]


@cache
def catalogue() -> Catalogue:
    return Catalogue.model_validate(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def platform_named(platform: str) -> Platform:
    return catalogue().platforms.get(platform, Platform())


def platform_label(platform: str) -> str:
    return platform_named(platform).label or _("Spreadsheet")


def platform_of(headers: list[Header]) -> str:
    present = {spelling(text) for header in headers for text in (header.text, header.name)}
    return next((platform for platform, mark in marks() if mark <= present), "")


@cache
def marks() -> list[tuple[str, set[str]]]:
    return [(name, set(map(spelling, mark))) for name, entry in catalogue().platforms.items() for mark in entry.marks]


@cache
def keys_by_field(platform: str) -> dict[str, list[str]]:
    entry = platform_named(platform)
    return {
        field: [key(name) for name in entry.columns.get(field, []) + names if name not in entry.ignored]
        for field, names in catalogue().common.items()
    }


def is_bulk_sheet(headers: list[Header]) -> bool:
    present = {key(header.name) for header in headers}
    return any(present.issuperset(map(key, mark)) for mark in catalogue().bulk_sheets)


def match_columns(platform: str, headers: list[Header]) -> dict[str, int]:
    """The position of the most preferred column for each field."""
    positions: dict[str, int] = {}
    for position, header in enumerate(headers):
        positions.setdefault(key(header.name), position)
    columns = {}
    for field, keys in keys_by_field(platform).items():
        if found := [positions[name] for name in keys if name in positions]:
            columns[field] = found[0]
    entry = platform_named(platform)
    has_settings = any(key(name) in positions for name in catalogue().campaign_settings)
    if entry.campaign_dates or (has_settings and "start" not in entry.columns):
        columns.pop("start", None)
    return columns
