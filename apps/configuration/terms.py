"""Finds an operator's blocked terms in a text, however it is spaced."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from apps.core.text import fold

# Besides control and format characters, these take no room or look blank: selectors, fillers and loose accents.
UNSEEN = re.compile(
    "[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Digits, and the letters of scripts that put spaces between words: Latin, Greek and Cyrillic.
SPACED = re.compile("(?=[^\\W_])[\x00-\u052f\u1e00-\u1fff]")


def runs_of(text: str) -> list[str]:
    """What is left between spaces and invisible characters."""
    seen = "".join(" " if unicodedata.category(each) in ("Cc", "Cf") else each for each in fold(text))
    return UNSEEN.sub(" ", seen).split()


@lru_cache(maxsize=32)
def squeezed(terms: tuple[str, ...]) -> frozenset[str]:
    return frozenset("".join(runs_of(term)) for term in terms) - {""}


def holds_any(texts: Sequence[str], terms: Sequence[str]) -> bool:
    if not terms:
        return False
    # No term has a line break, so none is found across two texts.
    runs = [run for text in texts for run in (*runs_of(text), "\n")]
    whole, gaps = "".join(runs), {0, *accumulate(map(len, runs))}

    def is_edge(at: int) -> bool:
        return at in gaps or not (SPACED.match(whole, at - 1) and SPACED.match(whole, at))

    for term in squeezed(tuple(terms)):
        at = -1
        while (at := whole.find(term, at + 1)) >= 0:
            if is_edge(at) and is_edge(at + len(term)):
                return True
    return False
