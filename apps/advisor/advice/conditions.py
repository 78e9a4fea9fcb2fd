"""Which of the words that were not understood may narrow a question, and so cannot be passed over."""

import re

from apps.ads.language.tokens import BREAKS, SOFT, Token, at, of_kind
from apps.advisor.asking import MEASURING, Asked
from apps.phrases.spelling import squeeze

NARROWING = ("exclude", "excluded", "contains", "related", "rest", "platform", "dim", "top", "bottom", "share")
LIMITS = re.compile(
    r"只[看要算管]|仅|尤其|特别是|[说指问]的是|关心|那边|地区|[\"“「]"
    r"|\b(?:only|especially|particularly|specifically|mainly|mean|apart|aside|other than|ignor\w+)\b"
)
PLACED = re.compile(
    r"(?:\b(?:(?<!is )(?<!are )in|on|of|for|from|among|at|across|via|during|since|than|vs|versus)"
    r" (?:(?:the|my|our) )?|[在比自])$"
)


def is_condition(word: Token, asked: Asked) -> bool:
    clause = clause_of(word, asked.tokens)
    if word.kind in NARROWING or word.value == "dimension":
        return True
    if word.value == "metric":
        # A figure that the reports lack, unless one that they have is asked about beside it.
        return word.kind == "cannot" and not of_kind(clause, *MEASURING)
    if word.kind == "number":
        return at(clause, clause.index(word) - 1).kind in ("cmp", "bound") and bool(asked.dimensions)
    if word.kind != "unknown" and word.value != "rival":
        return False
    if LIMITS.search(asked.text[clause[0].start : clause[-1].end]) or PLACED.search(asked.text[: word.start]):
        return True
    return len(word.text) > 1 and (qualifies(word, clause) or bool(asked.catalog.names.resembling(squeeze(word.text))))


def clause_of(word: Token, tokens: list[Token]) -> list[Token]:
    breaks = of_kind(tokens, *BREAKS, "but")
    start = max((each.end for each in breaks if each.end <= word.start), default=0)
    end = min((each.start for each in breaks if each.start >= word.end), default=tokens[-1].end)
    return [each for each in tokens if each is word or start <= each.start < end]


def qualifies(word: Token, clause: list[Token]) -> bool:
    """It stands where a name would: "Summer Sale's ROI", 夏季款最近为什么ROI掉了."""
    following = [each for each in clause if each.start >= word.end]
    if word.chinese:
        is_first = not of_kind([each for each in clause if each.start < word.start], *MEASURING, "name")
        return is_first and bool(of_kind(following, *MEASURING, "dim", "overview", "unshown", "unspent", "unsold"))
    head = next((each for each in following if each.kind not in ("de", "unknown", "period")), None)
    is_ads = bool(head and head.kind in SOFT and head.text in ("ad", "ads"))
    return is_ads or bool(head and head.kind in (*MEASURING, "dim", "overview"))
