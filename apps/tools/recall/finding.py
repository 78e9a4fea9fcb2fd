from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from apps.accounts.models import Member
from apps.tools.actions import clean_tags
from apps.tools.recall.grams import grams_of, shape_of
from apps.tools.recall.texts import texts_of
from apps.tools.registry import registrations


@dataclass(frozen=True)
class Candidate:
    name: str
    score: float


@dataclass(frozen=True)
class Recalled:
    # Best first.
    tools: list[Candidate]
    # The first name, or None when no tool fits.
    match: str | None = None
    # The match is sure enough, and far enough ahead, to be run unasked.
    clear: bool = False
    # Those worth offering, best first. Empty when there is no match.
    likely: Sequence[str] = ()


def recall(member: Member, query: str, tags: Sequence[str] = (), limit: int = 5, granted_only: bool = True) -> Recalled:
    asked = grams_of([shape_of(query)]).hashes

    def nearest(texts: list[str]) -> float:
        sets = [grams_of([shape_of(text)]).hashes for text in texts]
        return max((len(np.intersect1d(each, asked)) / (len(each) * len(asked)) ** 0.5 for each in sets), default=0)

    ids = registrations(member.organisation_id).filter(tags__contains=clean_tags(tags)).values_list("id", flat=True)
    found = []
    for tool, texts in texts_of(list(ids)).items():
        if not granted_only or tool.grants.admit(member):
            score = nearest(texts.about + texts.positive)
            if nearest(texts.negative) <= max(score, 0.6):
                found.append(Candidate(tool.name, score))
    found.sort(key=lambda each: -each.score)
    likely = [each.name for each in found[:limit] if each.score >= 0.35]
    clear = bool(likely) and found[0].score >= 0.7 and all(found[0].score - each.score > 0.15 for each in found[1:2])
    return Recalled(found[:limit], likely[0] if likely else None, clear, likely)
