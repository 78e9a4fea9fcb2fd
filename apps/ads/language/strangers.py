"""Decides which unknown words could change the result.

Most could: they may be a name, a segment or a metric. One is passed over only when its place shows that it is none of
these: a Chinese function word, the verb of a polite request, or part of a remark beside the question.
"""

import re
from itertools import accumulate, pairwise

from apps.ads.language.chatter import CUES, clauses, telling
from apps.ads.language.tokens import BREAKS, EDGE, MEASURES, Token, at, of_kind

# The word classes of jieba's dictionary for conjunctions, prepositions, particles, pronouns and adverbs.
FUNCTION_WORDS = re.compile(r"[cpuyeork]\w?|df?|dg|tg")
NOUNS = re.compile(r"[ntsjx]\w?|vn|eng")
VERBS = re.compile(r"v\w?|[il]")
# A word with one of these may deny, narrow, compare, count, date or act.
WEIGHTY = re.compile(
    "[不没无非未勿别否最仅只唯每各倍半除剔排删减增涨跌降升超逾低高均占弃免略首末新旧早晚夜年月周日天季旬前后停关建调改续独退丢亏漏损失浪刷]"
)
# After these comes the verb that asks. "We" is among them until a noun has been named, as in "plans we began".
ASKING = re.compile(
    r".*请|麻烦.?|帮.*|给我|替我|先|再|并|予以?|协助|代为|需要?|须|please|pls|kindly|you|u|i|id|we|weve|ive|lets|to"
)
SPEAKING = re.compile(
    r"i|im|ive|id|ill|we|weve|wed|it|its|is|are|was|were|has|have|been|will|thats|theres|a|an|youd|he|she|they|my|me|我.?|咱.?|感觉|觉得|好像|太|真|很|挺|有点"
)
BINDING = ("exclude", "excluded", "only", "correct", "instead", "platform", "chart", "cmp", "bound")
DOING = re.compile(
    "(?:我们?|咱们?)(?:这边)?(?:正在|正|在|打算|准备|计划|马上|一会|等会|[想要得](?:让|给|跟|和|拿|用|做|去|砍|放|写|贴|发|停|调|加|减))"
)
LOOKING = re.compile("[看问查找]|知道|了解")
OBJECTS = ("it", "that", "this", "them", "those", "these")
# "Before I dash off", "down the drain"
FIGURATIVE = ("top", "bottom", "rise", "fall", "earlier", "those", "rest", "share")
SHORTEST_REMARK = 3  # words


def without_strangers(tokens: list[Token], text: str) -> tuple[list[Token], list[str]]:
    """The tokens that remain, and the words passed over that the asker should hear of."""
    if not of_kind(tokens, "unknown", "cannot", *CUES):
        return tokens, []
    parts = clauses(as_words(tokens, text) if of_kind(tokens, "unknown") and not text.isascii() else tokens)
    remarks = [part for part in parts if is_remark(part, [other for other in parts if other is not part])]
    if len(remarks) == len([part for part in parts if any(map(telling, part)) or part in remarks]):
        remarks = []
    kept: list[Token] = []
    ignored = [text[part[0].start : part[-1].end].strip(" ,.;:!?。") for part in remarks if of_kind(part, "unknown")]
    for part in parts:
        for index, token in enumerate(() if part in remarks else part):
            if token.kind == "unknown" and is_function_word(token):
                token = token.as_("harmless")
            elif token.kind == "unknown" and is_asking_verb(part, index, at(kept, len(kept) - 1)):
                ignored.append(token.text)
                token = token.as_("request") if token.chinese else token.as_("phrasal", "up")
            elif token.kind == "unknown" and is_comment(part, index):
                ignored.append(token.text)
                token = token.as_("harmless")
            kept.append(token)
    return kept, ignored


def as_words(tokens: list[Token], text: str) -> list[Token]:
    """Joins unknown characters into dictionary words, with their class as the value. 合同 holds no "and"."""
    # The dictionary takes a fifth of a second to load, and most questions never need it.
    import rjieba

    words = rjieba.tag(text, False)
    ends = list(accumulate(len(word) for word, _class in words))
    for (word, word_class), end in zip(words, ends, strict=True):
        inside = [token for token in tokens if end - len(word) <= token.start and token.end <= end]
        if word.isascii() or not any(token.kind == "unknown" for token in inside):
            continue
        if any(len(token.text) > 1 and telling(token) for token in inside):
            continue
        whole = Token("unknown", word_class, inside[0].start, inside[-1].end, text[inside[0].start : inside[-1].end])
        first = tokens.index(inside[0])
        tokens = [*tokens[:first], whole, *tokens[first + len(inside) :]]
    return tokens


def is_function_word(token: Token) -> bool:
    return bool(FUNCTION_WORDS.fullmatch(token.value or "")) and not WEIGHTY.search(token.text)


def is_asking_verb(clause: list[Token], index: int, before: Token) -> bool:
    token, after = clause[index], at(clause, index + 1)
    # 攒了多少加购, 成本压在30以内
    following = [each.kind if telling(each) else each.text for each in clause[index + 1 : index + 4]]
    getting = following[:2] in (["了", "多少"], ["了", "几"]) and following[2:] in (["metric"], ["vague"])
    standing = before.kind in MEASURES and following[:2] == ["在", "number"]
    if (getting or standing) and len(token.text) <= 2 and before.kind != "unknown" and not WEIGHTY.search(token.text):
        return bool(VERBS.fullmatch(token.value or ""))
    # "Chop that up by scene"
    if not index and after.text in OBJECTS and of_kind(clause, "by", "each", "between", "chart"):
        return True
    if not ASKING.fullmatch(before.text) or WEIGHTY.search(token.text) or after.kind in ("de", "dim", "unknown"):
        return False
    kinds = {each.kind for each in clause}
    if token.chinese and not (VERBS.fullmatch(token.value or "") or len(token.text) == 2):
        return False
    if before.text in ("we", "weve", "to", "i", "ive"):
        named = any(each.kind in ("dim", "name") for each in clause[:index])
        # "To" is also a preposition, as in "went to mobile".
        leading = before.text != "to" or not any(map(telling, clause[:index]))
        return leading and not named and not kinds.isdisjoint(MEASURES)
    # Beside a name and no figure, the verb may be one that leaves the name out.
    return "name" not in kinds or not kinds.isdisjoint(MEASURES)


def is_comment(clause: list[Token], index: int) -> bool:
    """What a day or the speaker was, as in "Singles' Day was bonkers, so…", says nothing of the figures."""
    closes = at(clause, index + 1).kind == "sep"
    about_figures = of_kind(clause, *MEASURES, "dim", "name", "those", "it", "this")
    return (
        closes
        and not about_figures
        and any(token.text in ("was", "were") for token in clause[max(0, index - 3) : index])
    )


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
