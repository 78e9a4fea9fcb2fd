"""What a campaign's name says that it is for. Reports seldom have a column for that."""

import re


def named(chinese: str, english: str) -> re.Pattern[str]:
    # Names are often joined by underscores, at which \b sees no boundary.
    return re.compile(rf"{chinese}|(?<![a-z0-9])(?:{english})(?![a-z0-9])", re.IGNORECASE)


# "Sales" is a platform's objective, and no promotion.
PROMOTION = named(
    r"大促|促销|秒杀|预售|年货节|双(?:11|12|十一|十二)",
    r"sale|promo(?:tion)?|eofy|bfcm|618|black[ _-]?friday|cyber[ _-]?monday|prime[ _-]?day|x-?mas|christmas",
)
REACH = named(r"品宣|种草|曝光|涨粉", r"awareness|reach|traffic|engagement|video[ _-]?views?")


def is_promotion(name: str) -> bool:
    return bool(PROMOTION.search(name))


def is_for_reach(name: str) -> bool:
    """It buys views or visits, and may never have been meant to sell."""
    return bool(REACH.search(name))
