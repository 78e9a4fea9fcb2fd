"""Which currency a file is in. A code names one; a sign such as $ leaves several possible."""

from collections.abc import Iterable
from functools import cache

from babel.numbers import list_currencies
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.punctuation import commas
from apps.core.text import fold

SIGNS = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP",
    "¥": "CNY JPY",
    "rs": "INR PKR LKR NPR",
    "kr": "SEK NOK DKK ISK",
    **dict.fromkeys(["元", "rmb", "人民币", "cn¥"], "CNY"),
    **dict.fromkeys(["us$", "美元", "美金"], "USD"),
    **dict.fromkeys(["€", "欧元"], "EUR"),
    **dict.fromkeys(["£", "英镑"], "GBP"),
    **dict.fromkeys(["jp¥", "円", "日元"], "JPY"),
    **dict.fromkeys(["hk$", "港币", "港元"], "HKD"),
    **dict.fromkeys(["a$", "au$"], "AUD"),
    **dict.fromkeys(["c$", "ca$"], "CAD"),
    **{"nz$": "NZD", "s$": "SGD", "nt$": "TWD", "mx$": "MXN", "r$": "BRL", "rp": "IDR", "rm": "MYR", "zł": "PLN"},
    **{"₹": "INR", "₩": "KRW", "₫": "VND", "฿": "THB", "₱": "PHP", "₺": "TRY", "₽": "RUB", "₪": "ILS", "₦": "NGN"},
}


@cache
def currencies_by_sign() -> dict[str, frozenset[str]]:
    codes = {code.lower(): code for code in list_currencies()}
    return {sign: frozenset(meant.split()) for sign, meant in (codes | SIGNS).items()}


def currencies_of(sign: str) -> frozenset[str]:
    """What a code or sign can mean: nothing, if it is not one."""
    return currencies_by_sign().get(fold(sign).rstrip("."), frozenset())


def possible_currencies(name: str, signs: Iterable[str]) -> frozenset[str]:
    """What all of a file's codes and signs allow: nothing, if it has none."""
    found = sorted({sign.upper() for sign in signs if sign})
    if not found:
        return frozenset()
    if possible := frozenset.intersection(*map(currencies_of, found)):
        return possible
    raise Problem(
        _("%(name)s mixes currencies (%(found)s). Export one file for each currency.")
        % {"name": name, "found": commas(found)}
    )
