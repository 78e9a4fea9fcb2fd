"""Joins tokens into phrases: metrics, amounts, conditions, rankings, names, splits and references."""

from apps.ads.language.grammar import conditions, measures, pointers, rankings, repairs, subjects, times
from apps.ads.language.tokens import Token
from apps.ads.query.names import Names

STAGES = (measures.RULES, times.RULES, rankings.WORDS, conditions.RULES, rankings.RULES, pointers.RULES, repairs.RULES)


def parse(tokens: list[Token], names: Names) -> list[Token]:
    tokens = subjects.RULES.apply(subjects.labelled(tokens, names))
    for stage in STAGES:
        tokens = stage.apply(tokens)
    return tokens
