"""Finding names in text. Both are read as units: a Latin word, a Chinese character or a sign."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from apps.core.text import fold

HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# Spaces and hyphens only part words: "click-through rate" is "click through rate", and "ROI 目标" is "ROI目标".
UNIT = re.compile(rf"(?:[^\W_{HAN}]|[\u0300-\u036f])+|\n|[^\s_＿\-－‐‑]")
PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")

Owner = TypeVar("Owner")


@lru_cache(maxsize=50_000)
def folded(unit: str) -> str:
    return fold(unit) or "\n"


def units_of(text: str) -> list[str]:
    return list(map(folded, UNIT.findall(text)))


def key_of(name: str) -> str:
    return " ".join(units_of(name))


def distinct(names: Iterable[str]) -> list[str]:
    """The first spelling of each."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(key_of(name), name)
    return list(spellings.values())


def forms_of(name: str) -> list[tuple[str, ...]]:
    """The name, then its English plural."""
    units = units_of(name)
    last = units[-1] if units else ""
    plural = [(*units[:-1], f"{last}s")] if len(last) > 1 and last.isascii() and last.isalpha() else []
    return [tuple(units), *plural] if units else []


def heads_of(names: Iterable[str]) -> list[str]:
    return sorted({" ".join(form[:2]) for name in names for form in forms_of(name)})


def heads_in(text: str) -> list[str]:
    """The head of every name that the text could hold."""
    units = units_of(text)
    return sorted({*units, *map(" ".join, pairwise(units))})


@dataclass(frozen=True)
class Place(Generic[Owner]):
    start: int
    end: int
    # Several terms can share an abbreviation.
    owners: Sequence[Owner]


class Finder(Generic[Owner]):
    def __init__(self, names: Iterable[tuple[str, Owner]]) -> None:
        self.owners: dict[tuple[str, ...], list[Owner]] = defaultdict(list)
        self.plurals: dict[tuple[str, ...], list[Owner]] = defaultdict(list)
        self.lengths: dict[str, set[int]] = defaultdict(set)
        for name, owner in names:
            for form, table in zip(forms_of(name), (self.owners, self.plurals), strict=False):
                table[form].append(owner)
                self.lengths[form[0]].add(len(form))

    def places(self, text: str) -> list[Place[Owner]]:
        """In the order of the text. Of names that overlap, the longer wins, then the earlier."""
        written = UNIT.findall(text)
        units = tuple(map(folded, written))
        found = [
            (at, at + length, owners)
            for at, unit in enumerate(units)
            for length in self.lengths.get(unit, ())
            if at + length <= len(units)
            and (owners := self.owners_of(units[at : at + length], written[at + length - 1]))
        ]
        if not found:
            return []
        spans = [unit.span() for unit in UNIT.finditer(text)]
        taken: set[int] = set()
        places = []
        for first, end, owners in sorted(found, key=lambda each: (each[0] - each[1], each[0])):
            if taken.isdisjoint(range(first, end)):
                taken.update(range(first, end))
                places.append(Place(spans[first][0], spans[end - 1][1], owners))
        return sorted(places, key=lambda place: place.start)

    def owners_of(self, form: tuple[str, ...], last: str) -> list[Owner] | None:
        if form in self.owners:
            return self.owners[form]
        # "CPCs" is the plural of CPC, but "ROAS" and "roas" are not that of ROA.
        if form in self.plurals and (len(last) > 4 or PLURAL_ACRONYM.fullmatch(last)):
            return self.plurals[form]
        return None
