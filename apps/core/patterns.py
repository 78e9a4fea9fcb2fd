"""Regular expressions that operators wrote. One that backtracks without end must not hold a thread."""

import math
import re

import regex

SECONDS = 0.25
# `regex` writes counted repeats out, which `re` does not.
MAX_REPEATS = 100_000
COUNT = re.compile(r"\{(\d{1,10})")


def finds(pattern: str, text: str) -> bool:
    """Whether `pattern` is found in `text`. To take too long is not to find it."""
    if math.prod(max(int(count), 1) for count in COUNT.findall(pattern)) > MAX_REPEATS:
        return bool(re.search(pattern, text))
    try:
        return bool(regex.search(pattern, text, timeout=SECONDS))
    except (TimeoutError, regex.error):
        return False
