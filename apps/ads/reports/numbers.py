"""Amounts and counts as exports and spreadsheets spell them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from apps.ads.reports.currencies import currencies_of
from apps.core.tables import Cell, cell_text
from apps.core.text import fold

DASHES = frozenset({"", "-", "--", "---", "—", "——", "–"})
UNKNOWNS = frozenset({"n/a", "null", "\\n"})
BLANKS = DASHES | UNKNOWNS
MULTIPLES = {"": 1, "k": 1000, "千": 1000, "万": 10_000, "w": 10_000, "亿": 100_000_000}
# What the database keeps. Anything finer is the noise of a float.
STEP = Decimal("0.000001")
LIMIT = 10**14

# Nearly every cell: a number that means the same everywhere and needs no rounding.
PLAIN = re.compile(r"-?\d{1,10}(?:\.\d\d?)?", re.ASCII)
NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[^-+\d.,]{1,4}(?:(?<=[a-z])\.)?)? ?(?P<inner>-?)"
    r"(?P<digits>[\d.,](?:[\d.,' ]*[\d.])?)(?P<exponent>e[-+]?\d\d?)?"
    r" ?(?P<multiple>[千万亿]|[kw]\b)? ?(?P<after>\D{0,4})",
    re.ASCII,
)
# Thousands in threes or, as in India, in twos before the last three.
GROUPED = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])(?:\d{{2,3}}\1)*\d{{3}})(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
MANTISSA = {mark: re.compile(rf"\d*(?:[{mark}]\d*)?") for mark in GROUPED}
COUNTERS = {"次", "个", "笔", "单"}


class Number(NamedTuple):
    # By decimal mark. The two differ for 1.234, and 1.5 has only one.
    readings: dict[str, Decimal]
    currency: str = ""

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def value(self, mark: str = ".") -> Decimal:
        return self.readings[mark] if mark in self.readings else next(iter(self.readings.values()))


def number_in(cell: Cell) -> Number | None:
    """Zero for a blank cell, and None for one that is no number."""
    if isinstance(cell, bool):
        return None
    if isinstance(cell, int | float):
        exact = Decimal(repr(cell).removesuffix(".0"))
        return Number(dict.fromkeys(GROUPED, exact)) if exact.is_finite() else None
    text = fold(cell_text(cell)).replace("−", "-").replace("’", "'").lstrip("'")
    if len(text) > 60:
        return None
    # Excel's accounting format shows zero as "$ -", and a negative amount in brackets.
    if text in BLANKS or currencies_of(text.removesuffix("-") if text.endswith("-") else ""):
        return Number(dict.fromkeys(GROUPED, Decimal(0)))
    if bracketed := re.fullmatch(r"(\D{0,4})\((.+)\)", text):
        text = "-" + bracketed[1] + bracketed[2]
    match = NUMBER.fullmatch(text)
    if not match or not match["digits"].strip(".,' ") or (match["sign"] and match["inner"]):
        return None
    signs = [sign for sign in ((match["before"] or "").strip(), match["after"]) if sign and sign not in COUNTERS]
    if not all(map(currencies_of, signs)):
        return None
    factor = MULTIPLES[match["multiple"] or ""] * (-1 if "-" in (match["sign"], match["inner"]) else 1)
    readings = {
        mark: Decimal(re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(mark, ".") + (match["exponent"] or ""))
        * factor
        for mark, pattern in GROUPED.items()
        if (MANTISSA[mark] if match["exponent"] else pattern).fullmatch(match["digits"])
    }
    return Number(readings, max(signs, key=len, default="")) if readings else None


def marks_shown(numbers: Iterable[Number], *, whole: bool) -> set[str]:
    """The decimal marks that these numbers prove. In a column of counts, 1,234 is not a fraction."""
    marks = set()
    for number in numbers:
        fitting = list(number.readings)
        if whole and number.ambiguous:
            fitting = [mark for mark, value in number.readings.items() if value == value.to_integral_value()]
        if len(fitting) == 1:
            marks.add(fitting[0])
    return marks


def rounded(value: Decimal) -> Decimal:
    kept = value.quantize(STEP)
    return value if value == kept else kept
