"""An account's entities, findable by whole name, by id and by any part of a name."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import accumulate

from apps.ads.vocabulary import Dimension
from apps.phrases.spelling import normalise, squeeze

SEPARATOR = "\n"
WORD_EDGES = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Named:
    id: int
    dimension: Dimension
    name: str
    external_id: str = ""


class Names:
    def __init__(self, entities: Iterable[Named]) -> None:
        self.entities = sorted(entities, key=lambda entity: entity.id)
        self.by_id = {entity.id: entity for entity in self.entities}
        self.dimensions = {entity.dimension for entity in self.entities}
        # One conversion of all names is a hundred times quicker than one for each.
        spelt = normalise(SEPARATOR.join(" ".join(entity.name.split()) for entity in self.entities)).split(SEPARATOR)
        squeezed = [squeeze(name) for name in spelt]
        self.whole: dict[str, list[Named]] = defaultdict(list)
        self.by_external_id: dict[str, list[Named]] = defaultdict(list)
        for entity, name in zip(self.entities, squeezed, strict=False):
            self.whole[name].append(entity)
            if entity.external_id:
                self.by_external_id[squeeze(normalise(entity.external_id))].append(entity)
        # For each first two characters, the lengths worth trying: scanning a question then costs the same
        # however many names there are.
        lengths: dict[str, set[int]] = defaultdict(set)
        for name in (*self.whole, *self.by_external_id):
            lengths[name[:2]].add(len(name))
        self.lengths = dict(lengths)
        self.text = SEPARATOR.join(squeezed)
        self.starts = [0, *accumulate(len(name) + 1 for name in squeezed)]
        self.pairs = {self.text[at : at + 2] for at in range(len(self.text))}

    def name(self, id: int) -> str:
        return self.by_id[id].name if id in self.by_id else f"#{id}"

    def holds(self, part: str) -> bool:
        return all(part[at : at + 2] in self.pairs for at in range(len(part) - 1)) and part in self.text

    def containing(self, part: str) -> list[Named]:
        """Entities whose squeezed name holds this squeezed text."""
        found: list[Named] = []
        at = self.text.find(part) if part and self.holds(part) else -1
        while at >= 0:
            index = bisect_right(self.starts, at) - 1
            found.append(self.entities[index])
            at = self.text.find(part, self.starts[index + 1])
        return found

    def with_words(self, part: str) -> list[Named]:
        """Like `containing`, but a Latin part must begin and end where the name's words do: "men" is not in "women"."""
        found = self.containing(part)
        if not (part[:1].isascii() or part[-1:].isascii()):
            return found
        return [entity for entity in found if on_edges(part, entity.name)]

    def resembling(self, part: str, most: int = 3) -> list[Named]:
        """Names that a misspelt one may mean. Only those that share its beginning, middle or end are compared."""
        size = 3 if part.isascii() else 2
        pieces = {part[at : at + size] for at in (0, (len(part) - size) // 2, len(part) - size)} if part[size:] else ()
        near = {entity.name: entity for piece in pieces for entity in self.containing(piece)[:200]}
        spelt = {squeeze(normalise(name)): entity for name, entity in near.items()}
        return [spelt[name] for name in get_close_matches(part, spelt, most, 0.5)]


def on_edges(part: str, name: str) -> bool:
    words = [squeeze(word) for word in normalise(SEPARATOR.join(WORD_EDGES.findall(name))).split(SEPARATOR)]
    text, edges = "".join(words), {0, *accumulate(map(len, words))}
    ends = edges | {edge - 1 for edge in edges if text[edge - 1 : edge] == "s"}
    return any(text.startswith(part, edge) and edge + len(part) in ends for edge in edges)
