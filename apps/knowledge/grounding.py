"""Whether a passage bears out what a model wrote about it. This compares words and figures, not meaning."""

import re
from collections.abc import Iterable

from apps.core.text import fold
from apps.knowledge.models import Passage, WrittenPoint
from apps.knowledge.pipeline.prose import plain
from apps.phrases.numerals import ENGLISH
from apps.search.terms import terms_of

# A shorter quotation could be anywhere.
SHORTEST_QUOTE = 6
# Of the answer's terms, those that the passage must have.
BORROWED = 0.6
NUMBER_WORDS = "|".join([*ENGLISH, "hundred", "thousand", "million", "half", "twice"])
# What must be copied and cannot be reworded: addresses, and figures in digits or words. 一 alone is mostly "a".
LITERAL = re.compile(
    r"(?:https?://|www\.)[!#-'*-;=?-Z_a-z~]*[a-z0-9]|(?<![a-z0-9._-])[a-z0-9._-]+@[a-z0-9.-]*[a-z]"
    rf"|\d+(?:[.,:]\d+)*(?: ?[%万亿千])?|(?<![a-z])(?:{NUMBER_WORDS})(?![a-z])"
    r"|[零一二两三四五六七八九十百千万亿]{2,}|[二两三四五六七八九十半]|一(?=[天日周年元倍]|个?(?:月|小时|工作日))"
)
# A point or a comma counts only inside a number.
UNSAID = re.compile(r"[^\w%.,]|_|(?<!\d)[.,]|[.,](?!\d)")


def words_of(text: str) -> str:
    """Without markup, spacing and punctuation, none of which a model copies faithfully."""
    return UNSAID.sub("", fold(plain(text)))


def literals_of(text: str) -> set[str]:
    return {each.replace(" ", "").replace(",", "") for each in LITERAL.findall(fold(text))}


class Grounds:
    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages = [(each, words_of(each.text)) for each in passages if not each.offline]

    def of(self, point: WrittenPoint) -> Passage | None:
        """The first passage that holds the point's quotation, and bears the point out."""
        if len(quote := words_of(point.quote)) < SHORTEST_QUOTE:
            return None
        return next((each for each, words in self.passages if quote in words and bears_out(each, point)), None)


def bears_out(passage: Passage, point: WrittenPoint) -> bool:
    # A point may name its subject by these.
    about = f"{passage.document.title}\n{passage.heading}"
    whole = f"{about}\n{passage.text}"
    # Both, since "7 days" is a part of "17 days".
    quoted = literals_of(point.quote) & literals_of(passage.text)
    if literals_of(point.answer) - quoted - literals_of(about) or literals_of(point.question) - literals_of(whole):
        return False
    terms = set(terms_of(point.answer))
    return bool(terms) and len(terms & set(terms_of(whole))) >= BORROWED * len(terms)
