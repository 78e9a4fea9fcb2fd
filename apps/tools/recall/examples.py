"""Questions and texts as arrays."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from apps.core.text import fold
from apps.search.bags import Hashes, contains, hashes_of
from apps.tools.recall.shapes import BLANK, grams_of, shape_of

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Question:
    folded: str
    shape: str
    grams: Hashes
    vector: Numbers | None

    @classmethod
    def of(cls, text: str, vector: Numbers | None) -> Self:
        folded = fold(text)
        shape = shape_of(folded)
        return cls(folded, shape, grams_of(folded, shape), vector)

    @property
    def is_worded(self) -> bool:
        """Or else its shape says nothing: 昨天呢 has that of `A1001呢`."""
        return len(self.shape.replace(BLANK, "").strip()) >= 2

    @property
    def weight(self) -> float:
        """What makes its grams a vector of unit length."""
        return 1 / math.sqrt(max(len(self.grams), 1))

    def without_vector(self) -> Self:
        return replace(self, vector=None)


class Examples:
    """Texts to compare a question with. One that has no vector yet has a row of zeros."""

    def __init__(self, texts: Sequence[str], vectors: Mapping[str, Numbers]) -> None:
        self.texts = texts
        folded = [fold(text) for text in texts]
        shapes = [shape_of(text) for text in folded]
        self.folded = {text: at for at, text in enumerate(folded)}
        self.shapes = {shape: at for at, shape in enumerate(shapes)}
        grams = list(map(grams_of, folded, shapes))
        self.sizes = np.array([len(each) for each in grams], np.int64)
        self.ends = self.sizes.cumsum()
        # One text after another.
        self.grams = np.concatenate([hashes_of([]), *grams])
        # What makes each text's grams a vector of unit length.
        self.weights = self.sizes.clip(1).astype(np.float32) ** -0.5
        self.embedded = np.array([text in vectors for text in texts], bool)
        self.vectors = self.matrix(texts, vectors)

    @staticmethod
    def matrix(texts: Sequence[str], vectors: Mapping[str, Numbers]) -> Numbers:
        held = [at for at, text in enumerate(texts) if text in vectors]
        rows = np.zeros((len(texts), len(vectors[texts[held[0]]]) if held else 0), np.float32)
        rows[held] = [vectors[texts[at]] for at in held] or 0
        return rows

    def by_characters(self, question: Question) -> Numbers:
        """Each text's cosine to the question."""
        found = self.ends.searchsorted(np.flatnonzero(contains(question.grams, self.grams)), "right")
        return (np.bincount(found, minlength=len(self.texts)) * self.weights * question.weight).astype(np.float32)

    def grams_at(self, at: int) -> Hashes:
        return self.grams[self.ends[at] - self.sizes[at] : self.ends[at]]

    @cached_property
    def centroid(self) -> Numbers:
        total: Numbers = self.vectors.sum(axis=0)
        return total / max(float(np.linalg.norm(total)), 1e-9)

    @cached_property
    def gram_length(self) -> float:
        """The length of the sum of the texts' gram vectors."""
        places = np.unique(self.grams, return_inverse=True)[1]
        return max(float(np.linalg.norm(np.bincount(places, self.weights.repeat(self.sizes)))), 1e-9)
