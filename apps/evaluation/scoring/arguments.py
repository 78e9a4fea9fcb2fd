"""Whether a call's arguments are those that were expected."""

from decimal import Decimal, InvalidOperation

from pydantic import JsonValue

from apps.core.text import fold
from apps.evaluation.scoring.phrases import is_masked, says


def fits(wanted: JsonValue, given: JsonValue) -> bool:
    """An object may have more keys. A list has the same items in the same order."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(fits(value, given.get(key)) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(given, list) and len(wanted) == len(given) and all(map(fits, wanted, given))
    if isinstance(wanted, str) and isinstance(given, str):
        return fold(wanted) == fold(given) or (is_masked(wanted) and says(given, wanted))
    if wanted is None or isinstance(wanted, bool) or isinstance(given, bool):
        return wanted is given
    try:
        return Decimal(str(wanted)) == Decimal(str(given))
    except InvalidOperation:
        return False
