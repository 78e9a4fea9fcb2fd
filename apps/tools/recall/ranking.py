"""Scores tools for a question: by their centroids, and then by a ridge regression among the nearest samples.

The regression is solved in its dual form for each question, so there is nothing to fit again after an edit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from django.db.models import IntegerChoices
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from apps.tools.recall.catalogue import Catalogue, Profile
from apps.tools.recall.examples import Examples, Numbers, Question

# The regression is among this many tools, with so many texts of each and in all.
SHORTLIST, TEXTS_OF_A_TOOL, TEXTS = 12, 16, 96
# What characters count for beside meaning: in the centroids' cosines, and between two texts.
IN_CENTROIDS, IN_TEXTS = 0.5, 2.0
# A negative sample keeps a question away if it is this much like it, and more so than any positive one.
VETO, VETO_WITHOUT_MEANING = 0.55, 0.4


class Tie(IntegerChoices):
    """What binds a question to a tool, whatever the scores. A stronger tie comes first."""

    NONE = 0, ""
    SHAPE = 1, _("the same but for ids, numbers or dates")
    MENTION = 2, _("named in the question")
    TITLE = 3, _("its name, label or description")
    SAMPLE = 4, _("one of its positive samples")


@dataclass(frozen=True)
class Neighbour:
    text: str
    likeness: float


@dataclass
class Standing:
    tool: Profile
    score: float
    tie: Tie
    # For each of its positive texts: the cosine by characters, and the likeness, which takes in meaning too.
    characters: Numbers
    likeness: Numbers
    veto: Neighbour | None

    @property
    def nearest(self) -> Neighbour:
        at = int(self.likeness.argmax())
        return Neighbour(self.tool.positive.texts[at], float(self.likeness[at]))

    def examples(self, question: str, count: int) -> tuple[list[str], list[str]]:
        """Its positive and its negative samples that are nearest to the question."""
        tool = self.tool
        positive = [at for at in np.argsort(-self.likeness).tolist() if at >= tool.described]
        negative = np.argsort(-tool.negative.by_characters(Question.of(question, None))).tolist()
        return [tool.positive.texts[at] for at in positive[:count]], [
            tool.negative.texts[at] for at in negative[:count]
        ]


@dataclass(frozen=True)
class Ranking:
    # Best first.
    standings: Sequence[Standing] = ()
    vetoed: Sequence[Standing] = ()
    by_meaning: bool = False


def rank(catalogue: Catalogue, question: Question, allowed: NDArray[np.bool_], limit: int) -> Ranking:
    """At least one tool is `allowed`. A short list is always the beginning of a longer one."""
    characters, scores = catalogue.by_characters(question)
    nearest = int(np.where(allowed, np.maximum.reduceat(characters, catalogue.starts), -1).argmax())
    # A tool that still waits for its vectors would lose to any that has them.
    if question.vector is not None and not catalogue.embedded[nearest]:
        question = question.without_vector()
    if question.vector is not None:
        scores = catalogue.by_meaning(question.vector) + IN_CENTROIDS * scores

    ties = ties_of(catalogue, question)
    order = np.argsort(-scores, kind="stable").tolist()
    standings: list[Standing] = []
    vetoed: list[Standing] = []
    tied = sorted(ties, key=lambda at: (-ties[at], -scores[at], at))
    # A centroid can hide the one sample that the question is like. A veto is told however low its tool would rank.
    for at in dict.fromkeys([*catalogue.refusing(question), *tied, nearest, *order]):
        if len(standings) >= max(limit, SHORTLIST):
            break
        if allowed[at]:
            tool, tie = catalogue.tools[at], ties.get(at, Tie.NONE)
            own = characters[catalogue.starts[at] :][: catalogue.counts[at]]
            likeness = likeness_of(tool.positive, question, own)
            veto = veto_of(tool, question, tie, float(likeness.max()))
            (vetoed if veto else standings).append(Standing(tool, float(scores[at]), tie, own, likeness, veto))

    shortlist, rest = standings[:SHORTLIST], standings[SHORTLIST:]
    if shortlist:
        for standing, gain in zip(shortlist, regression(shortlist, question), strict=True):
            standing.score += gain
    shortlist.sort(key=lambda each: (-each.tie, -each.score))
    # Scores are shown, so they must follow the order.
    for better, worse in reversed(list(pairwise(shortlist))):
        better.score = max(better.score, worse.score)
    for standing in rest:
        standing.score = min(standing.score, shortlist[-1].score)
    return Ranking(shortlist + rest, vetoed, question.vector is not None)


def ties_of(catalogue: Catalogue, question: Question) -> dict[int, Tie]:
    shaped = catalogue.shaped_like(question)
    ties = dict.fromkeys(shaped if question.is_worded else (), Tie.SHAPE)
    ties |= dict.fromkeys(catalogue.mentioned(question), Tie.MENTION)
    ties |= dict.fromkeys(catalogue.named(question), Tie.TITLE)
    for at in shaped:
        tool = catalogue.tools[at]
        if (place := tool.positive.folded.get(question.folded)) is not None:
            ties[at] = Tie.TITLE if place < tool.described else Tie.SAMPLE
    return ties


def likeness_of(examples: Examples, question: Question, characters: Numbers) -> Numbers:
    """From 0 to 1. A text without a vector is judged by its characters."""
    if question.vector is None or not examples.vectors.size:
        return characters
    return np.where(examples.embedded, (examples.vectors @ question.vector + characters) / 2, characters)


def veto_of(tool: Profile, question: Question, tie: Tie, best: float) -> Neighbour | None:
    negative = tool.negative
    if not negative.texts:
        return None
    if question.folded in negative.folded:
        return Neighbour(negative.texts[negative.folded[question.folded]], 1)
    if tie >= Tie.TITLE:
        return None
    likeness = likeness_of(negative, question, negative.by_characters(question))
    if question.is_worded and question.shape in negative.shapes and tie != Tie.SHAPE:
        at = negative.shapes[question.shape]
        return Neighbour(negative.texts[at], float(likeness[at]))
    at = int(likeness.argmax())
    least = VETO if question.vector is not None and negative.embedded[at] else VETO_WITHOUT_MEANING
    return Neighbour(negative.texts[at], float(likeness[at])) if likeness[at] > max(best, least) else None


def regression(shortlist: Sequence[Standing], question: Question) -> list[float]:
    """What a ridge regression from the nearest texts to their tools predicts for the question."""
    near = [
        (-standing.likeness[at], owner, at)
        for owner, standing in enumerate(shortlist)
        for at in np.argsort(-standing.likeness, kind="stable")[:TEXTS_OF_A_TOOL].tolist()
    ]
    texts = [(shortlist[owner], owner, at) for _likeness, owner, at in sorted(near)[:TEXTS]]
    kernel = IN_TEXTS * cosines_between([standing.tool.positive.grams_at(at) for standing, _owner, at in texts])
    asked = IN_TEXTS * np.array([standing.characters[at] for standing, _owner, at in texts])
    if question.vector is not None:
        vectors = np.zeros((len(texts), len(question.vector)), np.float32)
        for row, (standing, _owner, at) in enumerate(texts):
            if standing.tool.positive.vectors.size:
                vectors[row] = standing.tool.positive.vectors[at]
        kernel += vectors @ vectors.T
        asked += vectors @ question.vector
    weights = np.linalg.solve(kernel + np.eye(len(texts), dtype=np.float32), asked)
    return [float(gain) for gain in np.bincount([owner for _standing, owner, _at in texts], weights, len(shortlist))]


def cosines_between(sets: Sequence[NDArray[np.int32]]) -> Numbers:
    sizes = np.array([len(each) for each in sets])
    places, counts = np.unique(np.concatenate(sets), return_inverse=True, return_counts=True)[1:]
    # Most grams are in one text only, and count on the diagonal alone.
    shared = counts > 1
    kept = shared[places]
    table = np.zeros((len(sets), int(shared.sum())), np.float32)
    rows = np.arange(len(sets)).repeat(sizes)[kept]
    table[rows, (shared.cumsum() - 1)[places[kept]]] = sizes[rows] ** -0.5
    cosines: Numbers = table @ table.T
    np.fill_diagonal(cosines, 1)
    return cosines
