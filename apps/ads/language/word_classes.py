"""What kind of word an unknown Chinese one is, by jieba's dictionary."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import attrgetter

from apps.ads.language.chatter import telling
from apps.ads.language.tokens import Token

# The word classes of jieba's dictionary for conjunctions, prepositions, particles, pronouns and adverbs.
FUNCTION_WORDS = re.compile(r"[cpuyeork]\w?|df?|dg|tg")
VERBS = re.compile(r"v\w?|[il]")
# A word with one of these may deny, narrow, compare, count, date or act.
WEIGHTY = re.compile(
    "[不没无非未勿别否最仅只唯每各倍半除剔排删减增涨跌降升超逾低高均占弃免略首末新旧早晚夜年月周日天季旬前后停关建调改续独退丢亏漏损失浪刷]"
)
NOUNS = re.compile(r"[ntsjx]\w?|vn|eng")


def as_words(tokens: list[Token], text: str) -> list[Token]:
    """Joins unknown characters into dictionary words, with their class as the value. 合同 holds no "and"."""
    # The dictionary takes a fifth of a second to load, and most questions never need it.
    import rjieba

    words = rjieba.tag(text, False)
    ends = list(accumulate(len(word) for word, _class in words))
    tokens = list(tokens)
    for (word, word_class), end in zip(words, ends, strict=True):
        first = bisect_left(tokens, end - len(word), key=attrgetter("start"))
        inside = tokens[first : bisect_right(tokens, end, key=attrgetter("end"))]
        if word.isascii() or not any(token.kind == "unknown" for token in inside):
            continue
        if any(len(token.text) > 1 and telling(token) for token in inside):
            continue
        whole = Token("unknown", word_class, inside[0].start, inside[-1].end, text[inside[0].start : inside[-1].end])
        tokens[first : first + len(inside)] = [whole]
    return tokens


def is_function_word(token: Token) -> bool:
    return bool(FUNCTION_WORDS.fullmatch(token.value or "")) and not WEIGHTY.search(token.text)
