"""Tests that would come out the same whatever the data, since their two sides cannot be compared."""

import re

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.tools.plans import Test
from apps.tools.references import paths_in
from apps.tools.rows.table import ORDERINGS, number_of

TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
# The only texts whose order is that of what they stand for.
MOMENT = re.compile(r"\d{4}-\d\d|\d\d:\d\d")


def mismatch_of(test: Test, declared: tuple[str, str]) -> str:
    """Blank when it can tell. `declared` has the type of each side that is a reference, where that is known."""
    sides = (test.left, test.right)
    left, right = (
        kind if any(paths_in(side)) else TYPES.get(type(side), "") for side, kind in zip(sides, declared, strict=True)
    )
    if test.operator in ORDERINGS:
        if quoted := next((each for each in sides if isinstance(each, str) and number_of(each) is not None), None):
            return _("“%(text)s” is a text. Write a number here, without quotes.") % {"text": quoted}
        if any(map(has_no_order, sides)) or {left, right} & {"boolean", "array", "object"}:
            return _("%(sign)s compares numbers, dates or times.") % {"sign": test.operator}
    elif test.operator in ("==", "!=") and left and right and left != right:
        return _("It compares %(left)s with %(right)s, which are never equal.") % {"left": left, "right": right}
    elif test.operator in ("in", "contains"):
        whole, kind = (test.right, right) if test.operator == "in" else (test.left, left)
        if whole is None or kind in ("number", "boolean"):
            return _("%(sign)s looks in a list or a text.") % {"sign": test.operator}
    return ""


def has_no_order(side: JsonValue) -> bool:
    return side is None or (isinstance(side, str) and not MOMENT.match(side))
