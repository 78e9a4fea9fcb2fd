"""Tool recall's catalogue finds the near stories, and each is then judged on the question without its slots' values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.core.text import fold
from apps.search.embedders import current_embedder
from apps.search.likeness import vector_of
from apps.stories import slots
from apps.stories.dispatch.loading import Live, Loaded
from apps.stories.dispatch.wording import WHY, Wording
from apps.stories.models import Origin
from apps.tools.recall.examples import Numbers, Question
from apps.tools.tool import Context

SHORTLIST, OFFERS = 4, 2
# The share of a trigger's n-grams that a question must hold to be looked at.
HELD = 0.3
# To be run, it says this share of what a trigger does, and nothing that no trigger does.
COVERED = 0.8
# Or it is this near in meaning and in words, and adds no more words than it leaves out.
SAME_MEANING, SAME_WORDS = 0.95, 0.6
# To be offered, it is this near in words, or in meaning.
NEAR_WORDS, NEAR_MEANING = 0.55, 0.75
# In words. A rival that is less far behind makes both doubtful.
LEAD = 0.1


@dataclass
class Match:
    live: Live
    filling: slots.Filling
    wording: Wording
    # The words of the names in the question, which a trigger may hold as its example.
    named: frozenset[str]
    meaning: float = 0
    is_countered: bool = False

    def __post_init__(self) -> None:
        self.trigger = max(self.live.triggers, key=self.likeness_to)
        self.words = self.likeness_to(self.trigger)
        against = max(map(self.likeness_to, self.live.counters), default=0)
        self.is_countered |= against >= max(self.words, NEAR_WORDS) and self.words < 1

    def likeness_to(self, sample: Wording) -> float:
        asked, given = self.wording.units - self.live.labels, self.own(sample)
        return 2 * len(asked & given) / (len(asked) + len(given)) if asked or given else self.wording.likeness(sample)

    def own(self, sample: Wording) -> frozenset[str]:
        return sample.units - self.live.labels - (self.named - self.wording.units)

    @cached_property
    def added(self) -> frozenset[str]:
        """Words that the story would ignore, among them values that it has no slot for."""
        return self.wording.units - self.live.vocabulary

    @property
    def is_confident(self) -> bool:
        if self.is_countered or self.filling.doubtful:
            return False
        if self.words == 1:
            return True
        dropped = self.own(self.trigger) - self.wording.units - {WHY}
        if self.added:
            is_reworded = self.meaning >= SAME_MEANING and self.words >= SAME_WORDS and len(self.added) <= len(dropped)
            is_same = is_reworded and not slots.Stated(self.wording.text, slots.ANY_DAY).mentions
        else:
            is_same = self.words >= SAME_WORDS and len(dropped) <= (1 - COVERED) * len(self.own(self.trigger)) + 1e-9
        return is_same and self.sense_of(self.wording) == self.sense_of(self.trigger)

    def sense_of(self, wording: Wording) -> frozenset[str]:
        return wording.sense - Wording(" ".join(slot.title for slot in self.live.story.slots)).sense

    @property
    def outranks_data(self) -> bool:
        """What the data agent understands is its own, unless it holds an id or a story was written for these words."""
        has_id = any(slot.type == "id" and slot.name in self.filling.values for slot in self.live.story.slots)
        return has_id or (self.words == 1 and self.live.origin != Origin.EVOLVED)

    @property
    def is_near(self) -> bool:
        return not self.is_countered and (self.words >= NEAR_WORDS or self.meaning >= NEAR_MEANING)


class Matching:
    """One question against the stories in force. It is embedded only if its words leave the matter open."""

    def __init__(self, loaded: Loaded, question: str, context: Context, is_for_data: Callable[[], bool]) -> None:
        self.loaded, self.question, self.context, self.is_for_data = loaded, question, context, is_for_data
        self.matches: dict[int, Match] = {}
        self.is_embedded = False
        asked = Question.of(Wording(question).gist, None)
        cosines = loaded.catalogue.by_characters(asked)[0]
        # A long name lowers the cosine, but not the share of the trigger that is held.
        held = cosines / asked.weight / np.sqrt(loaded.sizes)
        self.consider(np.where(held >= HELD, held + cosines, 0), 0)

    def consider(self, scores: Numbers, least: float) -> None:
        best = np.maximum.reduceat(scores, self.loaded.catalogue.starts)
        for at in np.argsort(-best, kind="stable")[:SHORTLIST].tolist():
            if best[at] > least and at not in self.matches:
                self.matches[at] = match_of(self.loaded.stories[at], self.question, self.context)

    @cached_property
    def confident(self) -> Match | None:
        if not (sure := self.surest()) and any(each.words >= SAME_WORDS for each in self.matches.values()):
            if self.is_for_data():
                return None
            self.embed()
            return self.surest()
        return sure if sure and (sure.outranks_data or not self.is_for_data()) else None

    def surest(self) -> Match | None:
        sure = sorted((each for each in self.matches.values() if each.is_confident), key=standing, reverse=True)
        if len(sure) > 1:
            first, second = map(standing, sure[:2])
            if first == second or (first[0] < 1 and first[0] - second[0] < LEAD):
                return None
        return sure[0] if sure else None

    def doubtful(self, by_meaning: bool) -> list[Match]:
        if by_meaning:
            self.embed()
        near = [each for each in self.matches.values() if each.is_near]
        return sorted(near, key=lambda each: -each.words - each.meaning)[:OFFERS]

    def embed(self) -> None:
        if self.is_embedded:
            return
        self.is_embedded = True
        embedder = current_embedder(self.context.member.organisation_id)
        nearest = max(self.matches.values(), key=standing, default=None)
        stated = slots.Stated.within(self.question, self.context)
        text = nearest.wording.text if nearest else stated.bare
        # With no value to leave out it is the question itself, whose vector tool recall shares.
        text = self.question if text == stated.typed else text
        if not text or (vector := vector_of(embedder, text, self.context.loaded)) is None:
            return
        meanings = self.loaded.meanings(embedder)
        if meanings.triggers.size:
            self.consider(meanings.triggers @ vector, NEAR_MEANING)
        for match in self.matches.values():
            match.meaning = max(meanings.likeness(each, vector) for each in match.live.triggers)
            against = max((meanings.likeness(each, vector) for each in match.live.counters), default=0)
            match.is_countered |= against > max(match.meaning, NEAR_MEANING) and match.words < 1


def standing(match: Match) -> tuple[float, bool, bool]:
    """Of equals, the one whose slots are filled, and then the organisation's own before a shipped one."""
    return match.words, not match.filling.missing, match.live.origin != Origin.BUILT_IN


def match_of(live: Live, question: str, context: Context) -> Match:
    stated = slots.Stated.within(question, context)
    filling = slots.fill(live.story.slots, question, context, live.story.triggers)
    named = Wording(" ".join(stated.typed[each.start : each.end] for each in stated.names)).units
    return Match(live, filling, Wording(filling.rest), named, is_countered=fold(question) in live.refused)
