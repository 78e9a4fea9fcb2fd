"""Each process keeps the stories in force. Every question reads their revision, so none meets a stale one."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID

import numpy as np

from apps.configuration.settings import Stories
from apps.core.errors import Problem
from apps.core.rows import one_row
from apps.core.text import fold
from apps.releases import canary
from apps.releases.models import Release, Version
from apps.search import embedding, index
from apps.search.models import Embedder
from apps.stories import slots
from apps.stories.definition import Story, versions_of
from apps.stories.dispatch.wording import Wording
from apps.stories.models import StoredStory
from apps.tools.recall.catalogue import Catalogue, Profile
from apps.tools.recall.examples import Examples, Numbers
from apps.tools.recall.loading import EMBEDDED_IN_PASSING
from apps.tools.tool import Grants

logger = logging.getLogger(__name__)

MOST_KEPT = 200
# Each canary doubles the ways in which members can see an organisation's stories.
MOST_VARIANTS = 16
# What an entity may be called beside its name.
KINDS = {"campaign": "计划 推广计划 campaign plan", "product": "商品 宝贝 product item", "keyword": "关键词 keyword"}


class Live:
    """One version of a story, read for matching. Its samples are without their slots' values."""

    def __init__(self, stored: StoredStory, version: Version) -> None:
        self.id, self.name, self.origin, self.number = stored.id, stored.name, stored.origin, version.number
        self.story = story = Story.model_validate(version.content)
        self.triggers = list(dict.fromkeys(map(self.worded, story.triggers)))
        self.counters = [each for each in map(self.worded, story.counter_samples) if each not in self.triggers]
        self.refused = {fold(text) for text in story.counter_samples}
        labels = [label for slot in story.slots for label in versions_of(slot.label)]
        kinds = [KINDS.get(slot.dimension, slot.dimension) for slot in story.slots if slot.type == "entity"]
        # Words that only introduce a value.
        self.labels = Wording(" ".join([*labels, *kinds, "号 编号 id number" * bool(labels or story.slots)])).units
        self.vocabulary = self.labels.union(*(each.units for each in self.triggers))
        gists = Examples([each.gist for each in self.triggers], {})
        self.profile = Profile(self.id, self.name, Grants(), gists, 0, Examples([], {}))

    def worded(self, sample: str) -> Wording:
        stated = slots.Stated(slots.HOLE.sub(" ", sample), slots.ANY_DAY)
        return Wording(slots.fill_from(self.story.slots, stated).rest)

    @property
    def texts(self) -> list[str]:
        return [each.text for each in (*self.triggers, *self.counters)]


class Meanings:
    """The samples' vectors. One that has none yet has a row of zeros."""

    def __init__(self, stories: Sequence[Live], vectors: Mapping[str, Numbers]) -> None:
        self.vectors = vectors
        self.triggers = Examples.matrix([each.text for live in stories for each in live.triggers], vectors)

    def likeness(self, wording: Wording, vector: Numbers) -> float:
        return float(self.vectors[wording.text] @ vector) if wording.text in self.vectors else 0


@dataclass
class Loaded:
    revision: UUID
    # By the id of the version, the most recently changed first.
    versions: dict[UUID, Live]
    # By the id of the stable version that each stands beside.
    canaries: dict[UUID, tuple[Release, Live]] = field(default_factory=dict)
    _meanings: dict[UUID, Meanings] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.catalogue = Catalogue([each.profile for each in self.versions.values()])
        self.by_id = {each.id: each for each in self.versions.values()}
        self.stories = [self.by_id[each.id] for each in self.catalogue.tools]
        self.sizes = np.array([size for each in self.catalogue.tools for size in each.positive.sizes]).clip(1)
        self._variant = lru_cache(MOST_VARIANTS)(self._with_canaries)

    def seen_by(self, member_id: UUID) -> "Loaded":
        """With the canaries that serve this member, which are matched by their own triggers and slots."""
        taken = frozenset(id for id, (release, _live) in self.canaries.items() if canary.takes(release, member_id))
        return self._variant(taken) if taken else self

    def _with_canaries(self, taken: frozenset[UUID]) -> "Loaded":
        versions = {id: self.canaries[id][1] if id in taken else live for id, live in self.versions.items()}
        return Loaded(self.revision, versions)

    def meanings(self, embedder: Embedder) -> Meanings:
        """Read when a question first needs them, which a question about the reports never does."""
        if embedder.id not in self._meanings:
            texts = list(dict.fromkeys(text for each in self.versions.values() for text in each.texts))
            vectors = index.stored_vectors(embedder, texts)
            if missing := [text for text in texts if text not in vectors][:EMBEDDED_IN_PASSING]:
                try:
                    vectors |= zip(missing, embedding.embed(embedder, missing), strict=True)
                except Problem as problem:
                    logger.warning("Some stories are matched by their words only: %s", problem)
            self._meanings = {embedder.id: Meanings(self.stories, vectors)}
        return self._meanings[embedder.id]


_kept: OrderedDict[tuple[UUID, str], Loaded] = OrderedDict()
_keeping = threading.Lock()


def current(organisation_id: UUID, settings: Stories) -> Loaded | None:
    """None when no story is in force."""
    # Read before the stories are: a change that lands in between is then loaded again, and never missed.
    if not (row := one_row("SELECT revision FROM stories_repertoire WHERE organisation_id = %s", organisation_id)):
        return None
    (revision,) = row
    key = (organisation_id, settings.model_dump_json())
    held = _kept.get(key)
    if not held or held.revision != revision:
        held = load(revision, settings, held.versions if held else {})
    with _keeping:
        _kept[key] = held
        _kept.move_to_end(key)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
    return held if held.stories else None


def load(revision: UUID, settings: Stories, old: Mapping[UUID, Live]) -> Loaded:
    published = StoredStory.objects.filter(release__stable__isnull=False).exclude(name__in=settings.excluded)
    wanted: dict[UUID, StoredStory] = {}
    for stored in published.select_related("release").defer("words").order_by("-updated_at"):
        version_id = stored.release.stable_id
        if number := settings.pinned.get(stored.name):
            version_id = stored.release.versions.filter(number=number).values_list("id", flat=True).first()
        if version_id:
            wanted[version_id] = stored
    fresh = {each.id: Live(wanted[each.id], each) for each in Version.objects.filter(id__in=wanted.keys() - old.keys())}
    versions = {id: live for id in wanted if (live := old.get(id) or fresh.get(id)) and live.triggers}
    canaries = {
        id: (stored.release, live)
        for id, stored in wanted.items()
        if stored.name not in settings.pinned
        and stored.release.canary
        and (live := Live(stored, stored.release.canary)).triggers
    }
    return Loaded(revision, versions, canaries)
