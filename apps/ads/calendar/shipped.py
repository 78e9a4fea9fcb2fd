"""The sales of sales.yaml."""

from datetime import date, timedelta
from functools import cache
from pathlib import Path

import yaml
from django.utils.translation import get_language
from pydantic import BaseModel, ConfigDict, Field

from apps.phrases.dates.festivals import FESTIVALS, names_of
from apps.phrases.period import Period
from apps.phrases.spelling import normalise


class Shipped(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    zh: str
    en: str
    audience: str = Field(alias="for")
    festival: str = ""
    before: str = ""
    days: tuple[int, int] = (0, 0)
    years: dict[int, tuple[date, date]] = {}
    also: list[str] = []

    @property
    def name(self) -> str:
        return self.zh if (get_language() or "").startswith("zh") else self.en

    @property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(normalise, [self.zh, self.en, *self.also])) | names_of(self.festival)

    def period(self, year: int) -> Period | None:
        """None in a year whose dates are not known."""
        if year in self.years:
            return Period(start=self.years[year][0], end=self.years[year][1])
        if not (festival := self.festival or self.before):
            return None
        day = FESTIVALS[festival](year)
        return Period(start=day + timedelta(self.days[0]), end=day + timedelta(self.days[1]))


class Catalogue(BaseModel):
    markets: dict[str, list[str]]
    sales: dict[str, Shipped]


@cache
def catalogue() -> Catalogue:
    return Catalogue.model_validate(yaml.safe_load(Path(__file__).with_name("sales.yaml").read_bytes()))


def shipped_for(platform: str, currency: str) -> dict[str, Shipped]:
    by_currency = "china" if currency in ("", "CNY") else "world"
    market = next((name for name, platforms in catalogue().markets.items() if platform in platforms), by_currency)
    return {key: sale for key, sale in catalogue().sales.items() if sale.audience in (market, platform)}
