"""The tools that a question is matched against, laid out so that all of them are scored at once."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from apps.core.text import fold
from apps.search.bags import hashes_of
from apps.tools.recall.examples import Examples, Numbers, Question
from apps.tools.tool import Grants

# Such a name is no ordinary word, so a question that holds it means the tool.
DISTINCTIVE = re.compile(r"[A-Za-z\d][_-]+[A-Za-z\d]|[a-z]{2}[A-Z]")
WORD = re.compile(r"[a-z\d_-]+")


@dataclass(frozen=True)
class Profile:
    id: UUID
    name: str
    grants: Grants
    # What it says of itself comes first, in as many texts as `described`, and then its positive samples.
    positive: Examples
    described: int
    negative: Examples


class Catalogue:
    """It never changes, so threads share it. Tools are known by their places in `tools`."""

    def __init__(self, tools: Sequence[Profile]) -> None:
        self.tools = sorted(tools, key=lambda tool: tool.name)
        positives = [tool.positive for tool in self.tools]
        self.counts = np.array([len(each.texts) for each in positives], np.int64)
        self.starts = self.counts.cumsum() - self.counts
        self.size = int(self.counts.sum()) + sum(len(tool.negative.texts) for tool in tools)

        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_shape: dict[str, set[int]] = defaultdict(set)
        self._by_negative: dict[str, list[int]] = defaultdict(list)
        for at, tool in enumerate(self.tools):
            for text in tool.negative.folded:
                self._by_negative[text].append(at)
            self._by_name[fold(tool.name)].add(at)
            for shape in tool.positive.shapes:
                self._by_shape[shape].add(at)

        self.embedded = np.array([each.embedded.any() for each in positives])
        self._centroids = np.zeros((len(tools), max((len(each.centroid) for each in positives), default=0)), np.float32)
        for at in np.flatnonzero(self.embedded).tolist():
            self._centroids[at] = positives[at].centroid
        self._gram_lengths = np.array([each.gram_length for each in positives], np.float32)

        # An inverted index. A gram and its text share one integer, because sorting is far quicker than arg-sorting.
        self._weights = np.concatenate([np.zeros(0, np.float32), *(each.weights for each in positives)])
        sizes = np.concatenate([np.zeros(0, np.int64), *(each.sizes for each in positives)])
        grams = np.concatenate([hashes_of([]), *(each.grams for each in positives)])
        pairs = np.sort(grams.astype(np.int64) << 32 | np.arange(len(sizes)).repeat(sizes))
        self._grams, self._texts = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)

    def named(self, question: Question) -> set[int]:
        return self._by_name.get(question.folded, set())

    def mentioned(self, question: Question) -> set[int]:
        found = {at for word in WORD.findall(question.folded) for at in self._by_name.get(word, ())}
        return {at for at in found if DISTINCTIVE.search(self.tools[at].name)}

    def refusing(self, question: Question) -> list[int]:
        """Those that have this very question as a negative sample."""
        return self._by_negative.get(question.folded, [])

    def shaped_like(self, question: Question) -> set[int]:
        return self._by_shape.get(question.shape, set())

    def by_characters(self, question: Question) -> tuple[Numbers, Numbers]:
        """The question's cosine to each positive text, one tool after another, and to each tool's centroid."""
        spans = zip(
            *(self._grams.searchsorted(question.grams, side).tolist() for side in ("left", "right")), strict=True
        )
        found = np.concatenate([self._texts[:0], *(self._texts[start:end] for start, end in spans)])
        shared = np.bincount(found, minlength=len(self._weights)).astype(np.float32)
        cosines = shared * self._weights * question.weight
        return cosines, (np.add.reduceat(cosines, self.starts) / self._gram_lengths).astype(np.float32)

    def by_meaning(self, vector: Numbers) -> Numbers:
        """The cosine to each tool's centroid."""
        return self._centroids @ vector
