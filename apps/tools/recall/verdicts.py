"""Whether the first tool fits at all, and whether it is safe to run unasked. docs/tool-recall.md has the reasons."""

import math

from apps.tools.recall.ranking import TEXTS_OF_A_TOOL, Ranking

# The score that a match needs. It rises with the tool's texts, which raise any question's score, and with the
# runner-up's score, which shows what a tool gets by chance among these rivals.
LEAST, LEAST_WITHOUT_MEANING, FOR_TEXTS, FOR_RUNNER_UP = 0.48, 0.2, 0.1, 0.35
# Hundreds of varied samples have a centroid that is near everything, so one of them must be near too.
NEARNESS_FOR_SHAPES, MOST_NEARNESS = 0.07, 0.5
# A clear match is this much like one of the tool's texts, and this far ahead. A tool less far behind is likely too.
CLEAR, CLEAR_WITHOUT_MEANING, LEAD = 0.65, 0.6, 0.45


def is_match(ranking: Ranking) -> bool:
    if not ranking.standings:
        return False
    first = ranking.standings[0]
    texts = first.tool.positive
    least = LEAST if ranking.by_meaning else LEAST_WITHOUT_MEANING
    least += FOR_TEXTS * math.log(min(len(texts.texts), TEXTS_OF_A_TOOL)) + FOR_RUNNER_UP * runner_up(ranking)
    nearness = min(NEARNESS_FOR_SHAPES * math.log(len(texts.shapes)), MOST_NEARNESS)
    return bool(first.tie) or (first.score >= least and first.nearest.likeness >= nearness)


def is_clear(ranking: Ranking) -> bool:
    """Of a match."""
    first, *others = ranking.standings
    if first.tie:
        return all(other.tie < first.tie for other in others)
    least = CLEAR if ranking.by_meaning else CLEAR_WITHOUT_MEANING
    return first.nearest.likeness >= least and first.score - runner_up(ranking) >= LEAD


def likely(ranking: Ranking) -> list[str]:
    """Of a match."""
    best = ranking.standings[0].score
    return [each.tool.name for each in ranking.standings if each.tie or best - each.score < LEAD]


def runner_up(ranking: Ranking) -> float:
    return max([0, *(each.score for each in ranking.standings[1:2])])
