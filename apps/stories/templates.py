"""Plain substitution: `{parcel.city}`, `{total.spend|money}`, `{a.orders / a.clicks|.1%}`.

A placeholder holds paths and numbers, with `+ - * /` between spaces, and perhaps a format. `{{` is a brace. What is put
in is never read again, so a value stays text.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.cards.blocks import Format
from apps.cards.formats import show
from apps.core.errors import Problem
from apps.core.punctuation import commas
from apps.tools.inputs import as_text
from apps.tools.references import look_up
from apps.tools.rows.table import number_of

PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
SIGN = re.compile(r"\s+([-+*/])\s+")
NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")
DIGITS = re.compile(r"\+?,?\.\d[f%]")
NAMED: dict[str, tuple[Format, bool]] = {
    "count": ("count", False),
    "number": ("number", False),
    "money": ("money", False),
    "percent": ("percent", False),
    "change": ("percent", True),
}
OPERATIONS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
MAX_OPERANDS, MAX_ITEMS, MAX_VALUE = 5, 20, 2000


class BadTemplate(Problem):
    pass


class Unfilled(Problem):
    """The data does not give what the sentence states."""


@dataclass(frozen=True)
class Placeholder:
    operands: list[str]
    signs: list[str]
    format: str

    @classmethod
    def of(cls, inside: str | None) -> "Placeholder":
        expression, _bar, format = (each.strip() for each in (inside or "").partition("|"))
        terms = SIGN.split(expression)
        if not expression or len(terms[::2]) > MAX_OPERANDS:
            raise BadTemplate(_("Write a placeholder as {step.field}, with at most five terms, and a brace as {{."))
        if format and format not in (*NAMED, "size", "abs") and not DIGITS.fullmatch(format):
            raise BadTemplate(_("There is no format named %(name)s.") % {"name": format[:40]})
        return cls(terms[::2], terms[1::2], format)

    @property
    def paths(self) -> list[str]:
        return [each for each in self.operands if not NUMBER.fullmatch(each)]

    def filled(self, known: Mapping[str, JsonValue], currency: str) -> str:
        values = [each if NUMBER.fullmatch(each) else look_up(each, known) for each in self.operands]
        if self.format == "size" and isinstance(values[0], list | dict):
            return str(len(values[0]))
        if not (self.signs or self.format) and values[0] is not None:
            return worded(values[0])
        numbers = [number for each in values if (number := number_of(each)) is not None]
        try:
            if len(numbers) == len(values):
                return formatted(computed(numbers, self.signs), self.format, currency)
        except ArithmeticError:
            pass
        raise Unfilled(_("The data gives no value for %(path)s.") % {"path": commas(self.paths)})


def computed(numbers: list[Decimal], signs: list[str]) -> Decimal:
    """Products before sums."""
    terms = numbers[:1]
    for sign, number in zip(signs, numbers[1:], strict=True):
        terms.append(OPERATIONS[sign](terms.pop() if sign in "*/" else Decimal(0), number))
    return sum(terms, Decimal(0))


def formatted(number: Decimal, name: str, currency: str) -> str:
    if name in NAMED:
        return show(float(number), NAMED[name][0], currency, NAMED[name][1])
    with localcontext(rounding=ROUND_HALF_UP):
        if DIGITS.fullmatch(name):
            return format(number, name)
        return format(abs(number) if name == "abs" else number, ".2f").rstrip("0").removesuffix(".")


def worded(value: JsonValue) -> str:
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case list():
            return _(", ").join(map(worded, value[:MAX_ITEMS])) + ("…" if value[MAX_ITEMS:] else "")
        case {"start": str(start), "end": str(end)}:
            return start if start == end else f"{start} ~ {end}"
        case {"name": str(name), "filters": _filters}:
            return name
    text = as_text(value)
    return text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]}…"


def placeholders(template: str) -> Iterator[Placeholder]:
    return (Placeholder.of(each[1]) for each in PIECE.finditer(template) if each[0] not in ("{{", "}}"))


def render(template: str, known: Mapping[str, JsonValue], currency: str = "") -> str:
    def filled(piece: re.Match[str]) -> str:
        return piece[0][0] if piece[0] in ("{{", "}}") else Placeholder.of(piece[1]).filled(known, currency)

    return PIECE.sub(filled, template)


def literal(text: str) -> str:
    """The template that gives this very text."""
    return text.replace("{", "{{").replace("}", "}}")
