"""Drops what is said around a question: who wants it, and for which meeting.

An unknown word goes only where a word such as "boss" or 开会 shows that the talk is about something else, and never
where it touches the question itself.
"""

from datetime import date
from itertools import pairwise

from apps.ads.language.tokens import BREAKS, EDGE, MEASURES, SOFT, SUPERLATIVES, Token, at, of_kind

CUES = ("aside", "occasion")
# Words that belong to a question wherever they stand.
TELLING = frozenset(
    {*SUPERLATIVES, "metric", "vague", "unclear", "dim", "name", "cmp", "bound", "exclude", "excluded", "only", "chart"}
    | {"share", "rise", "fall", "compare", "earlier", "those", "among", "rest", "split", "trend", "sum", "daily"}
    | {"sort", "top", "bottom", "nth", "ordinal", "average", "contains", "related", "losing", "platform", "period"}
    | {"total", "percent", "reverse", "account"}
)
BINDING = ("name", "number", "exclude", "excluded", "only")
SPEAKER = ("我", "我们", "咱", "i", "im", "ive", "we")
TURNING = (
    "你",
    "帮我",
    "麻烦",
    "麻烦你",
    "请",
    "告诉我",
    "给我",
    "can",
    "could",
    "please",
    "how much",
    "how many",
    "whats",
)
IDLE_TALK = ("forecast", "advice", "action")


def telling(token: Token) -> bool:
    if token.kind == "number":
        return bool(token.value.value != 1)
    return token.value not in IDLE_TALK if token.kind == "cannot" else token.kind in TELLING


def without_purpose(tokens: list[Token]) -> list[Token]:
    """What the answer is for changes nothing, unless that is where the question's names, dates or numbers are."""
    kept: list[Token] = []
    for clause in clauses(tokens):
        first = next((index for index, token in enumerate(clause) if token.kind == "purpose"), len(clause))
        rest = [token for token in clause[first:] if token.kind not in BREAKS]
        dated = any(token.kind == "period" and token not in rest for token in tokens)
        binding = any(telling(token) and token.kind in (BINDING if dated else (*BINDING, "period")) for token in rest)
        asked_elsewhere = any(token.kind in (*MEASURES, "overview") and token not in rest for token in tokens)
        kept += [token for token in clause if binding or not asked_elsewhere or token not in rest]
    return [token.as_("aside") if token.kind == "purpose" else token for token in kept]


def without_chatter(tokens: list[Token], today: date) -> list[Token]:
    if any(token.kind == "purpose" for token in tokens):
        tokens = without_purpose(tokens)
    if not any(token.kind in CUES for token in tokens):
        return tokens
    tokens = [
        token.as_("aside") if is_appointment(tokens, index, today) else token for index, token in enumerate(tokens)
    ]
    if not any(map(telling, tokens)):
        return tokens
    kept: list[Token] = []
    for clause in clauses(tokens):
        # "Breathing down my neck" is no fall.
        about_data = any(telling(token) and token.kind not in ("rise", "fall", "top") for token in clause)
        if about_data or not any(token.kind in CUES for token in clause):
            kept += [token for index, token in enumerate(clause) if not walled_off(clause, index)]
    return kept


def clauses(tokens: list[Token]) -> list[list[Token]]:
    found: list[list[Token]] = [[]]
    chinese = sum(token.chinese and token.kind != "name" for token in tokens) * 2 > len(tokens)
    for last, token in pairwise([EDGE, *tokens]):
        # In a Chinese chat a space does a comma's work, and in dictation the turn from "I" to "you" does.
        spaced = chinese and last.end < token.start and (last.chinese or token.chinese)
        turning = (
            token.text in TURNING and last.text not in TURNING and any(each.text in SPEAKER for each in found[-1][:3])
        )
        if found[-1] and (spaced or (turning and not of_kind(found[-1], *MEASURES))):
            found.append([])
        found[-1].append(token)
        if token.kind in BREAKS:
            found.append([])
    return found


def is_appointment(tokens: list[Token], index: int, today: date) -> bool:
    """The day of the meeting is not the period of the question."""
    token = tokens[index]
    if token.kind != "period":
        return False
    before, after = reach(tokens, index, -1), reach(tokens, index, 1)
    period, others = token.value.period, sum(each.kind == "period" for each in tokens) > 1
    if not any(each.kind in CUES for each in (*before, *after)):
        return False
    if not period or period.start > today:
        return True
    words = [each for each in after if each.kind != "de"]
    near = [each.kind for each in (*words[:2], *before[:3])]
    if "occasion" in near and period.days == 1 and (others or period.start == today or at(words, 0).kind == "occasion"):
        return others or not any(each.kind == "request" for each in after[:1])
    alone = at(tokens, index - len(before) - 1).kind in BREAKS and at(tokens, index + len(after) + 1).kind in BREAKS
    return others and (alone or (period.start == today and "aside" in near and at(after, 0).kind in SOFT - {"de"}))


def reach(tokens: list[Token], index: int, step: int) -> list[Token]:
    """The idle words next to a token, nearest first."""
    found = []
    while (token := at(tokens, index := index + step)).kind not in BREAKS and not telling(token):
        found.append(token)
    return found


def walled_off(clause: list[Token], index: int) -> bool:
    token = clause[index]
    if token.kind in SOFT or token.kind in BREAKS or telling(token):
        return False
    sides = {step: reach(clause, index, step) for step in (-1, 1)}
    if not any(each.kind in CUES for side in sides.values() for each in side):
        return False
    return all(
        any(each.kind in (*CUES, "request") for each in side)
        or at(clause, index + step * (len(side) + 1)).kind in BREAKS
        # "for my Friday board pack": the preposition opens the aside.
        or (step < 0 and [each.text for each in side[-2:]] in (["my", "for"], ["our", "for"]))
        for step, side in sides.items()
    )
