"""Whether an organisation's search has its vectors, and if not why."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from apps.search import embedding
from apps.search.embedders import current_embedder
from apps.search.models import Collection, Entry

State = Literal["ready", "downloading", "failed", "off"]


@dataclass(frozen=True)
class Status:
    kind: Literal["default", "hub", "endpoint"]
    name: str
    url: str
    has_key: bool
    state: State
    keyword_only: bool
    progress: float
    error: str
    items_without_vector: int
    # Made with another model, and so yet to be rebuilt.
    collections_behind: int

    @property
    def settled(self) -> bool:
        return self.state == "off" or (self.state == "ready" and not self.items_without_vector)


def status(organisation_id: UUID) -> Status:
    embedder = current_embedder(organisation_id)
    ready, download = embedding.is_ready(embedder), embedding.download_of(embedder)
    state: State = "ready" if ready else "off"
    progress, error = float(ready), ""
    if download and not ready:
        state = "downloading" if download.running() else "failed"
        progress, error = (so_far := download.state()).fraction, so_far.error
    collections = Collection.objects.filter(organisation=organisation_id)
    return Status(
        kind="default" if embedder.by_default else "endpoint" if embedder.url else "hub",
        name=embedder.name,
        url=embedder.url,
        has_key=bool(embedder.sealed_key),
        state=state,
        keyword_only=not ready,
        progress=progress,
        error=error,
        items_without_vector=Entry.objects.filter(
            collection__in=collections.filter(embedder=embedder), width=0
        ).count(),
        collections_behind=collections.exclude(embedder=embedder).count(),
    )
