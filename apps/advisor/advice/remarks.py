"""What is said around a question to the advisor, and changes nothing in its answer."""

import re
from dataclasses import replace

from apps.ads.language import chatter
from apps.ads.language.tokens import Token, of_kind
from apps.advisor.advice.cues import ASKING
from apps.advisor.asking import DIRECTIONS, MEASURING, Asked
from apps.agents.parts.cutting import is_request

SPEAKER = re.compile(r"我|咱|老板|客户|\b(?:i|we|boss|client)\b")
NARROWS = re.compile(r"[说指问]的|意思|关心|\b(?:mean|about)\b")


def without_remarks(asked: Asked) -> Asked:
    """It forgives words that were not understood, where they cannot be part of the question."""
    if not asked.leftover or not (asked.metrics or asked.has("name")):
        return asked
    idle = [*scene_setting(asked), *(target(asked) if asked.has("advise") and not asked.has("why") else ())]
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
