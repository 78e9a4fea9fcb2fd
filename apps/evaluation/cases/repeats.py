"""Whether a question is the one before it in other words, and not a follow-up."""

import logging
import re

from apps.agents.models import Turn
from apps.core.errors import Problem
from apps.evaluation.cases.likeness import alike, gist_of
from apps.search import embedding
from apps.search.embedders import current_embedder
from apps.traces.models import Rating, Status, Trace

log = logging.getLogger(__name__)

SIMILAR = 0.8
SHARED_LETTERS = 0.6
INSISTS = re.compile(
    r"我(?:想|要)?[问说指]的是|我是[说问]|我的意思是|不是(?:这个意思|问这个|我[想要]?问的)|答非所问"
    r"|你?没(?:有)?(?:回答|听懂|理解|明白)(?:我的(?:问题|意思))?"
    r"|换[个种](?:说|问)法|[再重]新?问一[遍次]|\bi meant?\b|\b(?:that(?:'s| is) )?not what i (?:asked|meant)"
    r"|\bi(?:'m| am| was) asking|\bin other words|\blet me rephrase",
    re.I,
)


def is_repeat(earlier: Trace, later: Trace) -> bool:
    if earlier.status == Status.STOPPED or earlier.rating == Rating.UP or earlier.input == later.input:
        return False
    if not reads_the_same(earlier, later):
        return False
    turns = {each.trace_id: each for each in Turn.objects.filter(trace__in=[earlier.id, later.id]).defer("card")}
    first, second = turns.get(earlier.id), turns.get(later.id)
    if second and (second.action or second.about):
        return False
    # Two reports are the same only if they were read as the same query.
    queries = [queries_of(turn) for turn in (first, second)]
    return not all(queries) or queries[0] == queries[1] or bool(INSISTS.search(later.input))


def queries_of(turn: Turn | None) -> list[object]:
    variables = (turn.variables or {}) if turn else {}
    return [held.get("query") for _name, held in sorted(variables.items()) if isinstance(held, dict)]


def reads_the_same(earlier: Trace, later: Trace) -> bool:
    rest = INSISTS.sub(" ", later.input)
    one, other = gist_of(earlier.input), gist_of(rest)
    if rest != later.input:
        # "I meant last week" changes the question.
        return not (one.particulars - other.particulars and other.particulars - one.particulars)
    if alike(earlier.input, rest):
        return True
    if one.particulars != other.particulars:
        return False
    shared = one.whole & other.whole
    # Words only added or only left out. With one word put for another, it takes a model to tell.
    if shared in (one.whole, other.whole) and len(shared) >= SHARED_LETTERS * len(one.whole | other.whole):
        return True
    return bool(shared) and one.known == other.known and similarity(earlier, later) >= SIMILAR


def similarity(earlier: Trace, later: Trace) -> float:
    embedder = current_embedder(earlier.organisation_id)
    if embedder.name == embedding.NO_MODEL or not embedding.is_ready(embedder):
        return 0
    try:
        first, second = embedding.embed(embedder, [earlier.input, later.input])
    except Problem as problem:
        log.warning("Questions are compared by their words alone: %s", problem)
        return 0
    return float(first @ second)
