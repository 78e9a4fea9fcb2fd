"""What is said around a question to the advisor, and changes nothing in its answer."""

import re
from dataclasses import replace

from apps.ads.language import chatter
from apps.ads.language.tokens import BREAKS, Token, of_kind
from apps.ads.vocabulary import Metric
from apps.advisor.advice.cues import ASKING
from apps.advisor.asking import DIRECTIONS, MEASURING, Asked
from apps.agents.parts.cutting import is_request

SPEAKER = re.compile(r"我|咱|老板|客户|\b(?:i|we|boss|client)\b")
NARROWS = re.compile(r"[说指问]的|意思|关心|\b(?:mean|about)\b")
CONCEDED = re.compile(
    r"(?:虽然|虽说|尽管|即使|明明|\b(?:even (?:though|with)|although|though|despite|in spite of|while|whereas"
    r"|without)\b)"
    r".+?(?=[,.?!;但却可]|为什么|为啥|怎么|\b(?:but|yet|why|what)\b|$)"
)
# It follows a figure that is not the trouble.
STEADY = re.compile(
    r"[也都还倒是并]*(?:没有?(?:怎么|什么|啥)?(?:变化?|少|降|掉|问题)|不变|正常(?![吗么不])|差不多|挺?稳定?|还行|持平)"
    r"| (?:(?:is|are|was|were|has|have|been|looks?|seems?|stay(?:s|ed)?|held|holding|remains?|still|about) )+"
    r"(?:fine|ok(?:ay)?|flat|stable|steady|unchanged|healthy|the same)\b| (?:has|have|did)n'?t (?:changed?|moved?)\b"
)


def without_concessions(asked: Asked) -> Asked:
    """In "sales are down even though traffic is fine", traffic is not what is asked about."""
    figures = of_kind(asked.tokens, *MEASURING)
    if len(figures) < 2:
        return asked
    spans = [found.span() for found in CONCEDED.finditer(asked.text)]
    # In "spend rose but orders are flat", standing still is the trouble.
    if not (asked.metrics[0] == Metric.SPEND and asked.direction == "up"):
        spans += [(each.start, found.end()) for each in figures if (found := STEADY.match(asked.text, each.end))]
    for start, end in spans:
        inside = [token for token in asked.tokens if start <= token.start < end]
        held = len(of_kind(inside, *MEASURING))
        if 0 < held < len(of_kind(asked.tokens, *MEASURING)):
            idle = [token for token in inside if token.kind not in ("name", "period", *ASKING, *BREAKS)]
            words = Token("conceded", None, start, end, asked.text[start:end].strip())
            asked = replace(without(asked, idle), passed=(*asked.passed, words))
    return asked


def without_remarks(asked: Asked) -> Asked:
    """It forgives words that were not understood, where they cannot be part of the question."""
    if not asked.leftover or not (asked.metrics or asked.has("name")):
        return asked
    idle = [*scene_setting(asked), *(target(asked) if asked.has("advise") and not asked.has("why") else ())]
    return without(asked, idle)


def without(asked: Asked, idle: list[Token]) -> Asked:
    tokens = [token for token in asked.tokens if token not in idle]
    kept = [word for word in asked.leftover if any(word.start <= token.start < word.end for token in tokens)]
    return replace(asked, tokens=tokens, leftover=kept)


def scene_setting(asked: Asked) -> list[Token]:
    """The opening clauses in which askers speak of themselves: "I was on holiday, why did ROI fall?"."""
    found: list[Token] = []
    for clause in filter(None, chatter.clauses(asked.tokens)):
        text = asked.text[clause[0].start : clause[-1].end]
        tells = any(map(chatter.telling, clause)) or of_kind(clause, *ASKING, *DIRECTIONS, "general", "unsold")
        if tells or is_request(text) or NARROWS.search(text) or not SPEAKER.search(text):
            break
        found += clause
    return found


def target(asked: Asked) -> list[Token]:
    """The "above 4" of "get ROI above 4". Advice is sized by the reports, whatever is hoped for."""
    if asked.dimensions or len(of_kind(asked.tokens, *MEASURING)) != 1:
        return []
    numbers = of_kind(asked.tokens, "number")
    is_bounded = len(numbers) == 1 and asked.has("cmp", "bound", "to")
    return of_kind(asked.tokens, "number", "cmp", "bound", "money") if is_bounded else []
