"""Groups cases by what was asked. Runs of one wording are never parted, so those that dissent are always counted."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from apps.search import embedding
from apps.search.models import Embedder
from apps.stories.evolution import values, words
from apps.stories.evolution.cases import Case
from apps.stories.evolution.literals import masked
from apps.stories.evolution.replay import reader_of

FEWEST_CASES = 5
# Likenesses: of two wordings of one question, and of two that may be.
SAME, NEAR = 0.8, 0.25
# A cosine between vectors that counts as no likeness at all.
UNRELATED = 0.3
LONGEST_NAME = 30


@dataclass
class Group:
    cases: list[Case] = field(default_factory=list)
    wordings: list[str] = field(default_factory=list)
    # Cases of other questions that sound like this one.
    neighbours: list[Case] = field(default_factory=list)


@dataclass(eq=False)
class Wording:
    text: str
    cases: list[Case]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words.words_of(self.text)) | {f"not {each}" for each in words.negated_in(self.text)}

    @cached_property
    def answers(self) -> set[frozenset[str]]:
        """The sets of fields that its answers quote, but for those that few of them do."""
        quoted = [fields_quoted(each) for each in self.cases]
        return {each for each in quoted if each and 3 * quoted.count(each) >= len(quoted)}

    def covers(self, text: str) -> bool:
        """A name that no tool took is not masked, and yet stands where this wording has a value."""
        frame = self.text.split(values.BLANK)
        is_telling = len(frame) == 2 and len(self.words) > 1 and values.BLANK not in text
        return is_telling and bool(re.fullmatch(f".{{1,{LONGEST_NAME}}}".join(map(re.escape, frame)), text))


def fields_quoted(case: Case) -> frozenset[str]:
    said = reader_of(case).read(case.trace.answer)
    numbers = {each.value for each in said.amounts.values()}
    quoted = {
        f"{call.tool}.{values.key_of(path)}"
        for call in case.calls
        for path, value in values.leaves(call.output, "output")
        if str(value).lower() in said.names or (isinstance(value, int | float) and round(value, 2) in numbers)
    }
    return frozenset([case.write.tool] if case.write else quoted or [each.tool for each in case.calls[-1:]])


def wordings_of(cases: Sequence[Case]) -> list[Wording]:
    found: dict[str, Wording] = {}
    for case in cases:
        found.setdefault(text := masked(case), Wording(text, [])).cases.append(case)
    return list(found.values())


def likeness_by_words(one: Wording, other: Wording) -> float:
    """Their order does not count."""
    if one.covers(other.text) or other.covers(one.text):
        return 1
    return len(one.words & other.words) / math.sqrt(len(one.words) * len(other.words) or 1)


def is_answered_alike(one: Wording, other: Wording) -> bool:
    return any(2 * len(ours & theirs) > len(ours | theirs) for ours in one.answers for theirs in other.answers)


def is_one_question(one: Wording, other: Wording, by_words: float, by_meaning: float) -> bool:
    """Where the words leave a doubt, it is the same question if the same fields answered it."""
    if by_words >= SAME or (by_meaning >= SAME and by_words >= NEAR):
        is_distinct = one.words != other.words and min(len(one.cases), len(other.cases)) >= FEWEST_CASES
        return not is_distinct or is_answered_alike(one, other)
    return (by_words > 0 or by_meaning >= NEAR) and is_answered_alike(one, other)


def groups_of(cases: Sequence[Case], embedder: Embedder) -> list[Group]:
    """A reply is in one language, so a group is too."""
    languages = dict.fromkeys(each.language for each in cases)
    by_language = (wordings_of([each for each in cases if each.language == language]) for language in languages)
    return [group for wordings in by_language for group in joined(wordings, embedder)]


def joined(wordings: list[Wording], embedder: Embedder) -> list[Group]:
    vectors = {each: embedding.embed_query(embedder, each.text.replace(values.BLANK, " ")) for each in wordings}
    circles, near = {each: [each] for each in wordings}, []
    for one, other in combinations(wordings, 2):
        ours, theirs = vectors[one], vectors[other]
        cosine = 0.0 if ours is None or theirs is None else float(ours @ theirs)
        by_words, by_meaning = likeness_by_words(one, other), (cosine - UNRELATED) / (1 - UNRELATED)
        if circles[one] is not circles[other] and is_one_question(one, other, by_words, by_meaning):
            together = circles[one] + circles[other]
            circles |= dict.fromkeys(together, together)
        elif max(by_words, by_meaning) >= 2 * NEAR:
            near += [(one, other), (other, one)]
    return [
        Group(
            sorted((case for each in circle for case in each.cases), key=lambda case: case.trace.created_at),
            [each.text for each in circle],
            [other.cases[0] for one, other in near if circles[one] is circle and circles[other] is not circle],
        )
        for circle in {id(each): each for each in circles.values()}.values()
    ]
