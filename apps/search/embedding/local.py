"""Runs a converted model in this process."""

import ctypes
import gc
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apps.jobs.priority import GROUP, NICENESS
from apps.search.weights.convert import Recipe

Vectors = NDArray[np.float32]

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
# Indexing runs at a lower priority than chat, and where there are cores to spare it leaves one alone.
BULK_THREADS = CORES if CORES <= 2 else min(CORES - 1, 8)
BATCH = 8
# So few are embedded at once, as somebody may be waiting for them.
FEW = 32
# Texts are sorted by length within a round, and jobs take turns by rounds.
ROUND = 256


def _step_back() -> None:
    # Linux gives each thread its own priority, which the threads that it starts inherit.
    if sys.platform == "linux":
        os.nice(NICENESS)


_bulk = ThreadPoolExecutor(BULK_THREADS, "embedding", _step_back)
_loading = threading.Lock()


class Model:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer, Truncation

        self.folder, self.recipe = folder, Recipe.load(folder)
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding, tokenizer.truncation = None, Truncation(self.recipe.tokens)
        self.tokenizer = tokenizer.compile()
        self._encoders: dict[bool, Any] = {}
        self._lock = threading.Lock()

    def query(self, text: str) -> Vectors:
        return self._forward([self._ids(self.recipe.query_prefix + text)], False)

    def texts(self, texts: Sequence[str], progress: Callable[[float], None] | None) -> Vectors:
        if len(texts) <= FEW:
            return self._texts(texts, progress, False)
        with GROUP.giving_way():
            vectors = self._texts(texts, progress, True)
        _trim()
        return vectors

    def _texts(self, texts: Sequence[str], progress: Callable[[float], None] | None, bulk: bool) -> Vectors:
        each = _bulk.map if bulk else map
        rounds = []
        for start in range(0, len(texts), ROUND):
            ids = [self._ids(self.recipe.text_prefix + text) for text in texts[start : start + ROUND]]
            order = sorted(range(len(ids)), key=lambda n: -len(ids[n]))
            batches = [[ids[n] for n in order[at : at + BATCH]] for at in range(0, len(ids), BATCH)]
            vectors = np.concatenate(list(each(lambda batch: self._forward(batch, bulk), batches)))
            rounds.append(vectors[np.argsort(order)])
            if progress:
                progress((start + len(ids)) / len(texts))
        return np.concatenate(rounds)

    def _ids(self, text: str) -> list[int]:
        text = text[: 20 * self.recipe.tokens]
        return self.tokenizer.encode(text.lower() if self.recipe.lower_case else text).ids

    def _forward(self, batch: list[list[int]], bulk: bool) -> Vectors:
        states = np.asarray(self._encoder(bulk).forward_batch(batch).last_hidden_state)
        first_only = self.recipe.pooling == "cls"
        return np.stack([states[n, : 1 if first_only else len(ids)].mean(axis=0) for n, ids in enumerate(batch)])

    def _encoder(self, bulk: bool) -> Any:
        """One for questions and one for indexing, so that a question never queues behind a batch."""
        import ctranslate2

        with self._lock:
            if bulk not in self._encoders:
                self._encoders[bulk] = ctranslate2.Encoder(
                    str(self.folder),
                    compute_type="int8",
                    inter_threads=BULK_THREADS if bulk else min(CORES, 4),
                    intra_threads=1,
                )
                _trim()
            return self._encoders[bulk]


_cached = lru_cache(maxsize=3)(Model)


def load(folder: Path) -> Model:
    with _loading:
        return _cached(folder)


def unload() -> None:
    """Give the models' memory back to the system."""
    _cached.cache_clear()
    gc.collect()
    _trim()


def _trim() -> None:
    """glibc keeps what is freed in small pieces, as a tokeniser's parsed file is, until it is asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
