"""Texts as sets of hashed character n-grams, in which every id, number and date looks alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from apps.core.text import fold

BITS = 18
BUCKETS = 1 << BITS
VALUE = re.compile(r"[a-z]*\d[a-z\d]*(?:[-_./:,]+[a-z]*\d[a-z\d]*)*")
PUNCTUATION = re.compile(r"[\W_]+")
MIXER = np.uint64(0x9E3779B97F4A7C15)

Integers = NDArray[np.int32]


def shape_of(text: str) -> str:
    return PUNCTUATION.sub(" ", VALUE.sub("0", fold(text))).strip()


@dataclass(frozen=True)
class Grams:
    """The n-grams of several texts, one text after another."""

    hashes: Integers
    counts: Integers


def grams_of(shapes: Sequence[str]) -> Grams:
    padded = [f" {shape} " for shape in shapes]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.uint64)
    rows = np.repeat(np.arange(len(padded)), [len(each) for each in padded])
    hashes, found = np.zeros(len(codes), np.uint64), []
    for size in range(3):
        hashes = (hashes[: len(codes) - size] + codes[size:]) * MIXER
        within = rows[size:] == rows[: len(hashes)]
        found.append((rows[size:] << BITS | (hashes >> np.uint64(64 - BITS)).astype(np.int64))[within])
    pairs = np.unique(np.concatenate(found))
    return Grams((pairs % BUCKETS).astype(np.int32), np.bincount(pairs >> BITS, minlength=len(shapes)).astype(np.int32))
