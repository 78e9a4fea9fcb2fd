"""Each process keeps catalogues in memory. Every request reads the shelf's revision, so none uses a stale one."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from uuid import UUID

from apps.core.errors import Problem
from apps.search import embedding, index
from apps.search.embedders import current_embedder
from apps.search.models import Embedder
from apps.tools.models import Kind, Mark, Shelf, State
from apps.tools.recall.catalogue import Catalogue, Profile
from apps.tools.recall.examples import Examples, Numbers
from apps.tools.recall.texts import Texts, texts_of
from apps.tools.registry import registrations

logger = logging.getLogger(__name__)

# The most recently used catalogue stays, however large it is.
MOST_CATALOGUES, MOST_TEXTS = 64, 60_000
# What has not reached the index yet is embedded for this process alone, but a question waits for only so many texts.
EMBEDDED_IN_PASSING = 32

# An organisation, some tags, and the versions that tools are pinned to.
Key = tuple[UUID, frozenset[str], frozenset[tuple[str, int]]]


@dataclass(frozen=True)
class Loaded:
    catalogue: Catalogue
    embedder: Embedder
    # The shelf's revision, the embedder's id, and whether its model was here.
    stamp: tuple[UUID | None, UUID, bool]
    # Each tool's revision. A built-in tool that was never changed has none.
    marks: Mapping[UUID, UUID | None]


_kept: OrderedDict[Key, Loaded] = OrderedDict()
_keeping = threading.Lock()


@lru_cache(maxsize=1024)
def _turn(key: Key) -> threading.Lock:
    """So that questions which come together load once."""
    return threading.Lock()


def current(organisation_id: UUID, tags: Iterable[str], pins: Iterable[tuple[str, int]] = ()) -> Loaded:
    key = (organisation_id, frozenset(tags), frozenset(pins))
    # Read before the tools are: a change that lands in between is then loaded again, and never missed.
    revision = next(iter(Shelf.objects.filter(organisation=organisation_id).values_list("revision", flat=True)), None)
    held = _kept.get(key)
    if held and held.stamp[0] == revision and not held.catalogue.tools:
        return held
    # Always the row as it is now, since an endpoint's key can change.
    embedder = current_embedder(organisation_id)
    stamp = (revision, embedder.id, embedding.is_ready(embedder))
    if not held or held.stamp != stamp:
        with _turn(key):
            held = _kept.get(key)
            if not held or held.stamp != stamp:
                held = _load(key, embedder, stamp, held if held and held.stamp[1:] == stamp[1:] else None)
                _keep(key, held)
    with _keeping:
        if key in _kept:
            _kept.move_to_end(key)
    return replace(held, embedder=embedder)


def _keep(key: Key, loaded: Loaded) -> None:
    with _keeping:
        _kept.pop(key, None)
        room = MOST_TEXTS - loaded.catalogue.size
        while _kept and (len(_kept) >= MOST_CATALOGUES or sum(each.catalogue.size for each in _kept.values()) > room):
            _kept.popitem(last=False)
        _kept[key] = loaded


def _load(key: Key, embedder: Embedder, stamp: tuple[UUID | None, UUID, bool], old: Loaded | None) -> Loaded:
    organisation_id, tags, pins = key
    revisions = dict(Mark.objects.filter(organisation=organisation_id).values_list("id", "revision"))
    offered = registrations(organisation_id).filter(state=State.PUBLISHED, tags__contains=sorted(tags))
    marks = {id: revisions.get(id) for id in offered.values_list("id", flat=True)}
    if old and old.marks == marks:
        return replace(old, stamp=stamp)
    same = [tool for tool in old.catalogue.tools if (tool.id, old.marks[tool.id]) in marks.items()] if old else []
    changed = texts_of(marks.keys() - {tool.id for tool in same}, pins)
    # Built-in tools come first, as nothing else may ever embed theirs, and then those that are quickest to finish.
    order = sorted(changed, key=lambda tool: (tool.kind != Kind.BUILT_IN, len(changed[tool].all())))
    vectors = _vectors_of(embedder, [changed[tool] for tool in order]) if stamp[2] else {}
    fresh = [
        Profile(
            tool.id,
            tool.name,
            tool.grants,
            Examples(texts.about + texts.positive, vectors),
            len(texts.about),
            Examples(texts.negative, vectors),
        )
        for tool, texts in changed.items()
    ]
    return Loaded(Catalogue(same + fresh), embedder, stamp, marks)


def _vectors_of(embedder: Embedder, tools: Sequence[Texts]) -> dict[str, Numbers]:
    texts = list(dict.fromkeys(text for tool in tools for text in tool.all()))
    vectors = index.stored_vectors(embedder, texts)
    if missing := [text for text in texts if text not in vectors][:EMBEDDED_IN_PASSING]:
        try:
            vectors |= zip(missing, embedding.embed(embedder, missing), strict=True)
        except Problem as problem:
            logger.warning("Some tools are recalled by characters only: %s", problem)
    return vectors
