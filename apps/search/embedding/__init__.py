"""Texts as vectors, by a model that runs here or behind an endpoint."""

from apps.search.embedding.vectors import NO_MODEL, ask_for, download_of, embed, embed_query, is_ready

__all__ = ["NO_MODEL", "ask_for", "download_of", "embed", "embed_query", "is_ready"]
