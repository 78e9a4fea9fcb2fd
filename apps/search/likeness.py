"""Vectors for a turn, made no more often than they must be: embedding is most of what a search costs."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from apps.core.errors import Problem
from apps.core.memo import Memo, once
from apps.search import embedding
from apps.search.embedding.local import Vectors
from apps.search.models import Embedder

PASSAGES_KEPT = 1000


def vector_of(embedder: Embedder, query: str, memo: Memo = None) -> Vectors | None:
    """None while the model is missing or failing."""
    return once(memo, f"vector:{embedder.id}:{query}", lambda: embedding.embed_query(embedder, query))


def similarities(embedder: Embedder, query: str, sentences: tuple[str, ...], memo: Memo = None) -> list[float] | None:
    """The cosine of each of a passage's sentences to the query, or None while the model is missing or failing."""
    if (vector := vector_of(embedder, query, memo)) is None:
        return None
    try:
        return [float(cosine) for cosine in _vectors(embedder, sentences) @ vector]
    except Problem:
        return None


@lru_cache(maxsize=PASSAGES_KEPT)
def _vectors(embedder: Embedder, sentences: tuple[str, ...]) -> NDArray[np.float16]:
    """Many questions cite the same few passages."""
    return embedding.embed(embedder, sentences).astype(np.float16)
