"""A line as it is compared, and the way back to the characters that were typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from apps.phrases.spelling import normalise

# These end a clause or carry meaning. Any other mark is decoration, which can be put inside a word to hide it.
KEPT = frozenset(",;:!?。、\n%#$¥€£+°")
SPELT_OUT = re.compile(r"(?<![a-z0-9])[a-z](?: [a-z]){2,}(?![a-z0-9])")
LATIN = re.compile("[a-z]{2}|[0-9]{2}")

Range = tuple[int, int]


@dataclass(frozen=True)
class Spelt:
    typed: str
    text: str
    # For each character of `text`, its place in `typed`.
    places: tuple[int, ...]

    def source(self, start: int, end: int) -> Range:
        return self.places[start], self.places[end - 1] + 1

    def has_gap(self, at: int) -> bool:
        """Something was dropped just before this character."""
        return 0 < at < len(self.places) and self.places[at] - self.places[at - 1] > 1


@lru_cache(maxsize=20_000)
def plain(character: str) -> str:
    return "" if unicodedata.category(character) in ("Cf", "Mn") else normalise(character)


def aligned(text: str) -> str:
    """In one spelling, with each character still in its place."""
    return "".join(spelling if len(spelling := plain(each)) == 1 else each for each in text)


def spelt(typed: str) -> Spelt:
    """A gap stays, as one space, only between two Latin words or two numbers."""
    kept: list[tuple[str, int]] = []
    gap = ""
    for at, character in enumerate(typed):
        for each in plain(character):
            if not (each.isalnum() or each in KEPT):
                gap += each
                continue
            if gap and kept and LATIN.fullmatch(kept[-1][0] + each):
                kept.append(("." if gap == "." and each.isdigit() else " ", at - 1))
            kept.append((each, at))
            gap = ""
    text = "".join(each for each, _at in kept)
    inner = {at for found in SPELT_OUT.finditer(text) for at in range(found.start() + 1, found.end(), 2)}
    kept = [each for at, each in enumerate(kept) if at not in inner]
    return Spelt(typed, "".join(each for each, _at in kept), tuple(at for _each, at in kept))


@lru_cache(maxsize=8192)
def literal(words: str) -> re.Pattern[str]:
    """Finds these words in spelt text. A Latin word or a number must be whole."""
    text = spelt(words).text
    before = "(?<![a-z])" if "a" <= text[0] <= "z" else r"(?<![\d.])" if text[0].isdigit() else ""
    after = "(?![a-z])" if "a" <= text[-1] <= "z" else r"(?!\.?\d)" if text[-1].isdigit() else ""
    return re.compile(before + re.escape(text) + after)


def expression(pattern: str) -> re.Pattern[str]:
    """A shipped pattern, which may not begin or end inside a Latin word."""
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}(?:{pattern}){edge}")
