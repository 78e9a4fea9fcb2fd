"""Restricted words, and where a line has them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel, TypeAdapter

from apps.advisor.copy.screen.reasons import Category
from apps.advisor.copy.screen.spelt import Range, Spelt, expression, literal, spelt


class Group(BaseModel):
    words: list[str]
    pattern: str = ""
    safer: str = ""
    exceptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Term:
    text: str
    category: Category
    safer: str = ""
    exceptions: tuple[str, ...] = ()
    pattern: re.Pattern[str] | None = None
    is_on: bool = True


def key_of(text: str) -> str:
    """Two terms with one key are the same term. A pattern's name keeps its ellipsis, to differ from the bare word."""
    return spelt(text.replace("…", "")).text + "…" * ("…" in text)


@cache
def shipped() -> dict[str, Term]:
    data = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    return {
        key_of(text): Term(
            text,
            category,
            group.safer,
            tuple(each for each in group.exceptions if group.pattern or literal(text).search(spelt(each).text)),
            expression(group.pattern) if group.pattern else None,
        )
        for category, groups in TypeAdapter(dict[Category, list[Group]]).validate_python(data).items()
        for group in groups
        for text in group.words
    }


def terms_in(line: Spelt, terms: Sequence[Term]) -> list[tuple[Range, Term]]:
    """By their places in the typed line. Of two that overlap, the longer, or else the one that is no pattern."""
    found = [(span, term) for term in terms for span in spans_of(term, line)]
    # Otherwise 最佳, switched off, would still be found by 最….
    allowed = [span for span, term in found if not (term.is_on or term.pattern)]
    allowed += [span for term in terms if not term.pattern for span in spans_of(term, line, excepted=True)]
    kept: list[tuple[Range, Term]] = []
    for span, term in sorted(found, key=lambda each: (each[0][0] - each[0][1], bool(each[1].pattern))):
        is_allowed = not term.is_on or (term.pattern and any(covers(each, span) for each in allowed))
        if not is_allowed and not any(overlap(span, other) for other, _term in kept):
            kept.append((span, term))
    return [(line.source(*span), term) for span, term in kept]


def spans_of(term: Term, line: Spelt, excepted: bool = False) -> Iterator[Range]:
    for found in (term.pattern or literal(term.text)).finditer(line.text):
        if is_excepted(found.span(), term, line) == excepted:
            yield found.span()


def is_excepted(span: Range, term: Term, line: Spelt) -> bool:
    # In "口感第一 天然原料" the space says that no 第一天 was meant.
    stands_apart = line.has_gap(span[1]) and not any(map(line.has_gap, range(span[0] + 1, span[1])))
    return any(
        covers(found.span(), span) and not (stands_apart and found.end() > span[1] and not found[0].isascii())
        for words in term.exceptions
        for found in literal(words).finditer(line.text)
    )


def covers(outer: Range, inner: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]
