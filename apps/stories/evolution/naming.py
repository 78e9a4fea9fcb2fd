"""A candidate's name and title. The small model, if one is chosen, may improve them and add triggers."""

import logging
import re
from uuid import UUID

from apps.configuration.reading import configured
from apps.core.errors import Problem
from apps.llm import chores
from apps.llm.client import endpoint_for
from apps.stories import slots
from apps.stories.definition import MAX_SAMPLES, Story
from apps.stories.evolution import words
from apps.stories.evolution.privacy import Private

logger = logging.getLogger(__name__)

LONGEST_TITLE, LONGEST_SAMPLE, MOST_ADDED = 60, 100, 8


def name_of(story: Story | None) -> str:
    return re.sub(r"[^\w-]", "_", story.tools[-1])[:50] + "_story" if story and story.tools else "question"


def title_of(sample: str) -> str:
    return re.sub(r"\{\w+\}", "…", sample)[:LONGEST_TITLE]


def improved(story: Story, organisation_id: UUID, private: Private) -> Story:
    """It sees only the triggers, which hold no values. What it writes must keep their slots and some of their words."""
    if not endpoint_for(configured(organisation_id).settings.models, "small"):
        return story
    try:
        items = chores.listed(organisation_id, "story_samples", {"questions": [*story.triggers[:10]]})
    except Problem as problem:
        logger.warning("A learnt story keeps its own name and triggers: %s", problem)
        return story
    texts = [each.strip() for each in items if isinstance(each, str) and each.strip()]
    if not texts or any(map(private.found_in, texts)):
        return story
    holes = {frozenset(slots.HOLE.findall(each)) for each in story.triggers}
    known = {word for each in story.triggers for word in words.words_of(slots.HOLE.sub(" ", each))}
    added = [
        each
        for each in texts[1:]
        if len(each) <= LONGEST_SAMPLE
        and each not in story.counter_samples
        and frozenset(slots.HOLE.findall(each)) in holes
        and known & set(words.words_of(slots.HOLE.sub(" ", each)))
    ]
    triggers = list(dict.fromkeys([*story.triggers, *added[:MOST_ADDED]]))[:MAX_SAMPLES]
    return story.model_copy(update={"title": title_of(texts[0]), "triggers": triggers})
