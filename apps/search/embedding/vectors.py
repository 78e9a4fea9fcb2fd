"""Vectors of unit length, from whichever kind of model an `Embedder` is."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
from django.conf import settings

from apps.core.errors import Problem
from apps.search.embedding import local
from apps.search.embedding.local import Vectors
from apps.search.embedding.remote import Endpoint
from apps.search.models import WIDTHS, Embedder
from apps.search.weights.downloads import Download

logger = logging.getLogger(__name__)

NO_MODEL = "none"


def download_of(embedder: Embedder) -> Download | None:
    return None if embedder.url or embedder.name == NO_MODEL else Download(embedder.name, settings.MODEL_CACHE)


def ask_for(download: Download, *, at_once: bool = False) -> None:
    """Start it if it is due. A cache that cannot be written leaves search by keyword."""
    try:
        download.start(at_once=at_once)
    except OSError as error:
        logger.warning("Cannot keep the embedding model in %s: %s", download.cache, error)


def is_ready(embedder: Embedder) -> bool:
    """A model that is not here yet is asked for, so that every machine gets its own copy."""
    if download := download_of(embedder):
        ask_for(download)
        return download.ready
    return bool(embedder.url)


def embed(embedder: Embedder, texts: Sequence[str], progress: Callable[[float], None] | None = None) -> Vectors:
    return _finished(_model(embedder).texts(texts, progress))


def embed_query(embedder: Embedder, query: str) -> Vectors | None:
    """None while the model is missing or failing."""
    try:
        return _finished(_model(embedder).query(query))[0] if is_ready(embedder) else None
    except Problem as problem:
        logger.warning("A search is by keyword only: %s", problem)
        return None


def _model(embedder: Embedder) -> local.Model | Endpoint:
    if download := download_of(embedder):
        return local.load(download.folder)
    return Endpoint(embedder.name, embedder.url, embedder.sealed_key)


def _finished(vectors: Vectors) -> Vectors:
    width = next(width for width in WIDTHS if width >= vectors.shape[1])
    padded = np.zeros((len(vectors), width), np.float32)
    padded[:, : vectors.shape[1]] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return padded
