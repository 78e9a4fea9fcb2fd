from collections.abc import Sequence
from dataclasses import dataclass

from apps.accounts.models import Member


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
    return Recalled([])
