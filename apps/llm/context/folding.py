"""Takes out of a result what would be read twice or to no purpose. The variable keeps all of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from pydantic import JsonValue

from apps.core.text import fold, width
from apps.llm.context.dumps import error_code, is_stack
from apps.llm.context.sizes import written

# Only the start of a list can be shown, so only that is compared.
COMPARED = 40
PROSE, LONGEST = 40, 2000  # the width of a text, and the characters of it that are compared
ALIKE = 0.8
DEPTH = 4
# Copies of one text differ in these.
LABELS = frozenset({"id", "title", "heading", "url", "source", "score"})
# Texts that differ in one of these say different things, however alike they are.
TELLING = re.compile(r"\d+(?:\.\d+)?|[不未没无非否禁]|\b(?:no|not|never|cannot)\b|n't")

# Gives the groups of texts that say the same, by their places.
Grouper = Callable[[list[str]], list[list[int]] | None]


@dataclass(frozen=True)
class Item:
    place: int
    prose: str
    # Its other values, and the figures in its prose. Only items that agree in these are ever folded.
    facts: str


@dataclass
class Folder:
    # Asked about one list of a result at most. When it has no answer, code decides.
    grouper: Grouper | None = None
    repeats: int = 0
    dumps: int = 0
    _asked: bool = field(default=False, init=False)

    @property
    def notes(self) -> list[str]:
        counts = {"near-duplicates folded": self.repeats, "stack traces cut to their codes": self.dumps}
        return [f"{words}: {count}" for words, count in counts.items() if count]

    def folded(self, value: JsonValue, depth: int = 0) -> JsonValue:
        if isinstance(value, str) and is_stack(value):
            self.dumps += 1
            return error_code(value)
        if depth > DEPTH or not isinstance(value, dict | list):
            return value
        if isinstance(value, dict):
            return {key: self.folded(item, depth + 1) for key, item in value.items()}
        repeats = self._repeats([item for each in enumerate(value[:COMPARED]) if (item := item_of(*each))])
        self.repeats += len(repeats)
        kept = [self.folded(each, depth + 1) for place, each in enumerate(value[:COMPARED]) if place not in repeats]
        return kept + value[COMPARED:]

    def _repeats(self, items: list[Item]) -> set[int]:
        kinds: dict[str, list[Item]] = {}
        for item in items:
            kinds.setdefault(item.facts, []).append(item)
        rivals = [item for item in items if len(kinds[item.facts]) > 1]
        if rivals and self.grouper and not self._asked:
            self._asked = True
            if (groups := self.grouper([item.prose for item in rivals])) is not None:
                return {place for group in groups for place in later([rivals[number] for number in sorted(group)])}
        return {place for kind in kinds.values() if len(kind) > 1 for place in alike(kind)}


def item_of(place: int, value: JsonValue) -> Item | None:
    fields = value if isinstance(value, dict) else {"": value}
    fields = {key: each for key, each in fields.items() if key not in LABELS}
    texts = {key: each for key, each in fields.items() if isinstance(each, str) and width(each[:PROSE]) >= PROSE}
    # An address or a hash is long, and no prose.
    texts = {key: text for key, text in texts.items() if " " in text or not text.isascii()}
    if not texts or len(prose := " ".join(texts.values())) > LONGEST:
        return None
    others = {key: each for key, each in fields.items() if key not in texts}
    return Item(place, prose, written([others, TELLING.findall(fold(prose))]))


def later(group: list[Item]) -> list[int]:
    return [item.place for item in group if item.place != group[0].place and item.facts == group[0].facts]


def alike(items: list[Item]) -> list[int]:
    kept: list[set[tuple[str, str]]] = []
    repeats = []
    for item in items:
        pairs = set(pairwise(re.sub(r"\W+", "", fold(item.prose))))
        if any(len(pairs & other) > ALIKE * len(pairs | other) for other in kept):
            repeats.append(item.place)
        else:
            kept.append(pairs)
    return repeats
