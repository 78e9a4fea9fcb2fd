"""Figures as people read them. Sentences, tables and tiles all use this, so they agree to the digit."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from babel.numbers import get_currency_symbol

from apps.cards.blocks import Cell, Format

MISSING = "—"


@cache
def symbol(currency: str) -> str:
    if currency == "CNY":
        return "¥"
    sign = get_currency_symbol(currency, "en") if currency else ""
    return f"{sign} " if sign.isalpha() else sign


def show(value: Cell, format: Format, currency: str = "", signed: bool = False) -> str:
    if value is None:
        return MISSING
    if isinstance(value, str) or format in ("text", "date"):
        return str(value)
    number = Decimal(str(value)) * (100 if format == "percent" else 1)
    digits = f"{(abs(number) * 100).to_integral_value(ROUND_HALF_UP).scaleb(-2):,.2f}"
    sign = "" if digits == "0.00" else "-" if number < 0 else "+" if signed else ""
    match format:
        case "money":
            return f"{sign}{symbol(currency)}{digits}"
        case "percent":
            return f"{sign}{digits}%"
        case "count":
            return sign + digits.removesuffix(".00")
    return sign + digits
