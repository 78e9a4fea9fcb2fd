"""Terms as they are stored: 32-bit hashes, with how often each occurs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.int32]
MOST_REPEATS = 255


def hashes_of(terms: Iterable[str]) -> Hashes:
    return np.fromiter(map(crc32, map(str.encode, terms)), np.uint32).view(np.int32)


def salted(hashes: Hashes, collection_id: UUID) -> Hashes:
    """Salting twice gives the hashes back."""
    return hashes ^ np.int32(collection_id.int & 0x7FFFFFFF)


def contains(held: Hashes, wanted: Hashes) -> NDArray[np.bool_]:
    """Whether each that is wanted is among those held, which are sorted."""
    return held.searchsorted(wanted) < held.searchsorted(wanted, "right")


@dataclass(frozen=True)
class Bag:
    hashes: Hashes  # sorted
    counts: NDArray[np.uint8]

    @classmethod
    def of(cls, parts: Sequence[Hashes]) -> Self:
        hashes, counts = np.unique(np.concatenate(parts), return_counts=True)
        return cls(hashes, np.minimum(counts, MOST_REPEATS).astype(np.uint8))

    @classmethod
    def load(cls, data: bytes | memoryview) -> Self:
        size = len(data) // 5
        return cls(np.frombuffer(data, "<i4", size), np.frombuffer(data, np.uint8, size, 4 * size))

    def dump(self) -> bytes:
        return self.hashes.astype("<i4").tobytes() + self.counts.tobytes()

    def count(self, hashes: Hashes) -> NDArray[np.uint8]:
        if not len(self.hashes):
            return np.zeros(len(hashes), np.uint8)
        places = self.hashes.searchsorted(hashes)
        return np.where(self.hashes.take(places, mode="clip") == hashes, self.counts.take(places, mode="clip"), 0)
