"""Tells a remark beside the question from a part of it, when it holds unknown words."""

import re
from itertools import pairwise

from apps.ads.language.chatter import CUES, telling
from apps.ads.language.tokens import BREAKS, EDGE, Token, of_kind
from apps.ads.language.word_classes import NOUNS, VERBS, is_function_word

SPEAKING = re.compile(
    r"i|im|ive|id|ill|we|weve|wed|it|its|is|are|was|were|has|have|been|will|thats|theres|a|an|youd|he|she|they|my|me|我.?|咱.?|感觉|觉得|好像|太|真|很|挺|有点"
)
BINDING = ("exclude", "excluded", "only", "correct", "instead", "platform", "chart", "cmp", "bound")
DOING = re.compile(
    "(?:我们?|咱们?)(?:这边)?(?:正在|正|在|打算|准备|计划|马上|一会|等会|[想要得](?:让|给|跟|和|拿|用|做|去|砍|放|写|贴|发|停|调|加|减))"
)
LOOKING = re.compile("[看问查找]|知道|了解")
# "Before I dash off", "down the drain"
FIGURATIVE = ("top", "bottom", "rise", "fall", "earlier", "those", "rest", "share")
SHORTEST_REMARK = 3  # words


def is_remark(clause: list[Token], others: list[list[Token]]) -> bool:
    """A sentence of its own, with words that no question has, which neither asks for anything nor narrows anything."""
    words = [token for token in clause if token.kind not in BREAKS]
    strange = [token for token in words if token.kind == "unknown" and not is_function_word(token)]
    # 我要加价 tells of a plan, and asks for nothing to be done.
    planning = words and words[0].text in ("我", "我们") and any(token.value == "action" for token in words)
    cued = bool(planning) or any(token.kind in CUES for token in words)
    if not (strange or cued) or not any(others):
        return False
    dated = any(token.kind == "period" for other in others for token in other)
    named = any(token.kind == "name" for other in others for token in other)
    for before, token in pairwise([EDGE, *words]):
        # A name or a date in it is an aside only if the question has its own.
        if token.kind in BINDING or not {"period": dated and strange, "name": named and strange}.get(token.kind, True):
            return False
        if token.kind == "number" and telling(token) and not (cued and before.text in ("at", "by")):
            return False
    words = [token for token in words if token.kind != "number"] or words
    if (
        words[-1].kind in ("de", "yesno")
        or (words[-1].kind == "again" and not own_business(words))
        or words[0].kind in ("and", "add", "again")
    ):
        return False
    if not any(telling(token) and token.kind not in FIGURATIVE for token in words):
        return cued or own_business(words) or (is_sentence(words, strange) and not of_kind(words, "request"))
    # It has a question's words too, so the request must plainly lie elsewhere.
    asked_elsewhere = any(of_kind(other, "request") and any(map(telling, other)) for other in others)
    asks = any(token.kind == "which" or token.text in ("多少", "几", "what", "how much", "how many") for token in words)
    stating = cued or is_sentence(words, strange) or any(VERBS.fullmatch(token.value or "") for token in strange)
    return asked_elsewhere and stating and not asks and bool(strange) and len(strange) + cued + own_business(words) > 1


def own_business(words: list[Token]) -> bool:
    """我们正在评估… tells what the speaker is doing, where 我想看… says what they are asking about."""
    text = "".join(token.text for token in words)
    return bool(DOING.match(text)) and not LOOKING.search(text[:6])


def is_sentence(words: list[Token], strange: list[Token]) -> bool:
    """A bare noun may be the very thing that is asked about; a sentence or an exclamation is not."""
    if not strange[0].chinese:
        # "For my winter coats" is a phrase of the question.
        sentence = len(words) >= SHORTEST_REMARK and words[0].kind not in ("of", "the", "has")
        return sentence and any(SPEAKING.fullmatch(token.text) for token in words)
    text = "".join(token.text for token in words)
    if text[-1] in "了啦咯" or (len(set(text)) == 1 and not NOUNS.fullmatch(strange[0].value or "n")):
        return True
    spoken = any(SPEAKING.fullmatch(token.text) for token in words)
    return spoken and not NOUNS.fullmatch(strange[-1].value or "n")
