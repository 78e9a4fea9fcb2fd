"""Decides which unknown words could change the result.

Most could: they may be a name, a segment or a metric. One is passed over only when its place shows that it is none of
these: a Chinese function word, the verb of a polite request, or part of a remark beside the question.
"""

import re

from apps.ads.language.chatter import CUES, clauses, telling
from apps.ads.language.remarks import is_remark
from apps.ads.language.tokens import MEASURES, Token, at, of_kind
from apps.ads.language.word_classes import VERBS, WEIGHTY, as_words, is_function_word

# After these comes the verb that asks. "We" is among them until a noun has been named, as in "plans we began".
ASKING = re.compile(
    r".*请|麻烦.?|帮.*|给我|替我|先|再|并|予以?|协助|代为|需要?|须|please|pls|kindly|you|u|i|id|we|weve|ive|lets|to"
)
OBJECTS = ("it", "that", "this", "them", "those", "these")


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
