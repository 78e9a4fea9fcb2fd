"""Loads the words in `words/`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from apps.ads.vocabulary import Dimension, Metric
from apps.phrases.spelling import squeeze

Meaning = tuple[tuple[str, Any], ...]

CHOICES = re.compile(r"\{([^}]*)\}")
# Shorter words are too near each other for a slip of one letter to be told from another word.
SHORTEST_MISSPELT = 6


@dataclass(frozen=True)
class Lexicon:
    # Words by their letters alone, and signs as they are written.
    words: dict[str, Meaning]
    signs: dict[str, Meaning]
    beginnings: frozenset[str]
    # A platform's word may serve several, as 淘宝 does.
    platforms: dict[str, set[str]]
    misspelt: dict[str, Meaning]

    def corrected(self, word: str) -> Meaning | None:
        """The metric or dimension that is one slip away: a letter added, lost, changed or swapped."""
        if len(word) < SHORTEST_MISSPELT or not word.isascii():
            return None
        found = {self.misspelt[form] for form in shortened(word) if form in self.misspelt}
        return found.pop() if len(found) == 1 else None


def shortened(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}


def spelt_out(pattern: str) -> Iterator[str]:
    pieces = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(CHOICES.split(pattern))]
    return ("".join(choice).strip() for choice in product(*pieces))


def meaning_of(key: str) -> Meaning:
    def token(kind: str, value: str) -> tuple[str, Any]:
        match kind:
            case "metric":
                return kind, Metric(value)
            case "vague" | "unclear":
                return kind, tuple(map(Metric, value.split(".")))
            case "ordinal":
                return kind, int(value)
            case "dim":
                return kind, Dimension(value)
        return kind, value or None

    return tuple(token(kind, value) for kind, _dot, value in (part.partition(".") for part in key.split()))


def entries() -> Iterator[tuple[str, Meaning]]:
    for path in sorted((Path(__file__).parent / "words").glob("*.yaml")):
        # The base loader reads "no" as a word, not as false.
        for key, patterns in yaml.load(path.read_text("utf-8"), yaml.BaseLoader).items():
            meaning = meaning_of(key)
            for pattern in patterns.split(","):
                yield from ((word, meaning) for word in spelt_out(pattern.strip().strip('"')) if word)


@cache
def lexicon() -> Lexicon:
    words: dict[str, Meaning] = {}
    signs: dict[str, Meaning] = {}
    platforms = defaultdict(set)
    misspelt: dict[str, Meaning] = {}
    for word, meaning in entries():
        kind, value = meaning[0]
        if is_sign(word):
            signs[word] = meaning
            continue
        words[squeeze(word)] = meaning
        if kind == "platform":
            platforms[squeeze(word)].add(value)
        if kind in ("metric", "dim") and word.isascii() and word.isalpha() and len(word) >= SHORTEST_MISSPELT:
            misspelt |= dict.fromkeys(shortened(word), meaning)
    beginnings = frozenset(word[:length] for word in words for length in range(1, len(word) + 1))
    return Lexicon(words, signs, beginnings, dict(platforms), misspelt)


def is_sign(word: str) -> bool:
    return not word.replace(" ", "").isalnum()
