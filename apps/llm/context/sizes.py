"""Measures and cuts text in tokens, as it will stand in a request's body."""

import json
import re
from bisect import bisect_left

from apps.llm.calling import estimate

# `estimate` never puts more characters than this in a token.
CHARACTERS = 3
ELLIPSIS = "…"
# What is left of a figure that a cut went through would be a figure of its own.
BROKEN_FIGURE = re.compile(r"[\d.,]{1,40}$")
IN_FIGURE = re.compile(r"[\d.,%％万亿千kKM]")


def written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def size(value: object) -> int:
    return estimate(json.dumps(value, ensure_ascii=False))


def fits(value: object, tokens: float) -> bool:
    text = json.dumps(value, ensure_ascii=False)
    # Its length alone settles most cases, and far sooner.
    return len(text) <= tokens or (len(text) <= tokens * CHARACTERS and estimate(text) <= tokens)


def cut(text: str, characters: int) -> str:
    if len(text) <= characters:
        return text
    head = text[:characters]
    return (BROKEN_FIGURE.sub("", head) if IN_FIGURE.match(text[characters]) else head) + ELLIPSIS


def clip(text: str, tokens: float) -> str:
    if not text or fits(text, tokens):
        return text
    lengths = range(min(len(text), int(tokens * CHARACTERS)))
    too_long = bisect_left(lengths, True, key=lambda length: not fits(text[:length] + ELLIPSIS, tokens))
    return cut(text, max(too_long - 1, 0))


def leading(lines: list[str], tokens: float) -> list[str]:
    """As many of the first as fit."""
    for count, line in enumerate(lines):
        if (tokens := tokens - size(line)) < 0:
            return lines[:count]
    return lines
