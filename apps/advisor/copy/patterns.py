"""Lines composed with no model: the advertiser's own words, in frames that claim nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path

import yaml
from django.db import models
from django.utils.translation import pgettext_lazy
from pydantic import TypeAdapter

from apps.advisor.copy.facts import Product
from apps.advisor.copy.placements import Kind

SLOT = re.compile(r"\{(\w+)}")
# Not "iPhone", "ml" after a number, or the little words.
PLAIN_WORD = re.compile(r"(?<!\S)(?!(?:an?|and|f?or|in|of|on|the|to|with|ml|oz|kg|g|cm|mm)\b)[a-z][a-z'-]*(?![\w'-])")
FIRST_WORD = re.compile(r"^[a-z][a-z'-]*(?![\w'-])")


class Style(models.TextChoices):
    PLAIN = "plain", pgettext_lazy("copy", "Plain")
    KEYWORD = "keyword", pgettext_lazy("copy", "Keyword first")
    BENEFIT = "benefit", pgettext_lazy("copy", "Benefit first")
    QUESTION = "question", pgettext_lazy("copy", "Question")
    OFFER = "offer", pgettext_lazy("copy", "Offer")
    ACTION = "action", pgettext_lazy("copy", "Call to action")


@cache
def patterns() -> dict[str, dict[Kind, dict[Style, list[str]]]]:
    data = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return TypeAdapter(dict[str, dict[Kind, dict[Style, list[str]]]]).validate_python(data)


def candidates(product: Product, keywords: Sequence[str], kind: Kind) -> dict[Style, list[str]]:
    """Each style starts at another fact, so that a batch does not say one thing five times."""
    turns = max(len(product.points), len(product.offers), len(keywords), 1)
    return {
        style: [
            line
            for turn in range(place, place + turns)
            for line in filled(frames, slots_of(product, keywords, turn), product.language, kind)
        ]
        for place, (style, frames) in enumerate(patterns()[product.language][kind].items())
    }


def slots_of(product: Product, keywords: Sequence[str], turn: int) -> dict[str, str]:
    def from_turn(items: Sequence[str]) -> list[str]:
        return [items[(turn + step) % len(items)] for step in range(len(items))]

    return {
        "name": product.name,
        **dict(zip("abc", from_turn(product.points), strict=False)),
        **dict(zip(["offer"], from_turn(product.offers), strict=False)),
        **dict(zip(["keyword"], from_turn(keywords), strict=False)),
    }


def filled(frames: Sequence[str], slots: dict[str, str], language: str, kind: Kind) -> Iterator[str]:
    if language == "en":
        slots = {slot: capitalised(words, kind == "title" or slot == "name") for slot, words in slots.items()}
    return (frame.format_map(slots) for frame in frames if set(SLOT.findall(frame)) <= slots.keys())


def capitalised(words: str, each_word: bool) -> str:
    words = FIRST_WORD.sub(lambda found: found[0].capitalize(), words)
    return PLAIN_WORD.sub(lambda found: found[0].capitalize(), words) if each_word else words


def in_rounds(lines: dict[Style, list[str]]) -> Iterator[tuple[Style, str]]:
    """One of each style, and then another of each."""
    for row in zip_longest(*(dict.fromkeys(each) for each in lines.values())):
        yield from ((style, line) for style, line in zip(lines, row, strict=True) if line)
