"""A column's header: its name, and the unit that may follow it."""

import re
from dataclasses import dataclass
from decimal import Decimal

from apps.ads.reports.currencies import currencies_of
from apps.core.text import fold

UNIT = re.compile(r"(.+?)(?: ?[(\[] ?(?:in |单位:)?([^()\[\]]+?) ?[)\]]|[ _/](?:in[ _])?([^ _/]+))")
SCALES = {
    "分": Decimal("0.01"),
    "cents": Decimal("0.01"),
    "fen": Decimal("0.01"),
    "micros": Decimal("0.000001"),
    "千": Decimal(1000),
    "万": Decimal(10_000),
    **dict.fromkeys(["#", "次", "个", "笔", "单", "count"], Decimal(1)),
}
# What a hand-kept sheet, a pivot table or an API's dump puts before a name.
PREFIX = re.compile(r"^(?:(?:#|no\.?|number|sum) of |求和项:|metrics\.|segments\.)")
MAX_LENGTH = 200


@dataclass(frozen=True)
class Header:
    text: str
    # The text without its unit.
    name: str
    scale: Decimal = Decimal(1)
    currency: str = ""

    @classmethod
    def of(cls, text: str) -> "Header":
        folded = fold(text[:MAX_LENGTH])
        if match := UNIT.fullmatch(folded):
            name, unit = match[1], match[2] or match[3]
            if unit in SCALES:
                return cls(text, name, SCALES[unit])
            if unit[0] in "千万" and currencies_of(unit[1:]):
                return cls(text, name, SCALES[unit[0]], unit[1:])
            # Clicks (all) are not counted in Albanian lek.
            if currencies_of(unit) and (unit != "all" or "ALL" in text):
                return cls(text, name, currency=unit)
        return cls(text, folded)


def spelling(name: str) -> str:
    """Tells CampaignName from Campaign name, as telling platforms apart must."""
    return re.sub(r" ?([()/]) ?", r"\1", fold(name))


def key(name: str) -> str:
    """The same for Campaign name, CampaignName and campaign_name."""
    return re.sub(r"[ _.\-]", "", PREFIX.sub("", fold(name)))
