"""Picks the longest date phrase at a position, unless the words around it show that it is no date."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from apps.phrases.dates import parts
from apps.phrases.dates.chart import Chart, Item
from apps.phrases.dates.parts import Phrase
from apps.phrases.dates.resolve import resolve
from apps.phrases.dates.rules import GRAMMAR
from apps.phrases.dates.sales import Sales, dated, sale_tokens
from apps.phrases.dates.tokens import NUMBER_OPENERS, Lexicon
from apps.phrases.numerals import ENGLISH
from apps.phrases.period import Period


class PeriodMatch(NamedTuple):
    end: int
    period: Period | None  # None for a date phrase that is impossible or ambiguous
    relative: bool = False  # "the previous 7 days", which in a comparison means just before the other period
    bare: bool = False  # only figures, such as 6.1 or 618, which may as well be a number
    ends: tuple[Period, Period] | None = None  # of a range, for "the change from May to June"


_LONGEST = 90  # characters; this bounds the work on a text that is nothing but date words
_LEXICON = Lexicon(GRAMMAR.literals)
_FIRST_WORDS = [word for symbol in GRAMMAR.root.next for word in _LEXICON.spellings.get(symbol, ())] + [*ENGLISH]
_LATIN_WORD = re.compile(r"(?<![a-z])[a-z]+")
_LATIN_OPENERS = frozenset(word[0] for first in _FIRST_WORDS if (word := _LATIN_WORD.match(first)))
_OTHER_OPENERS = NUMBER_OPENERS | {word[0] for word in _FIRST_WORDS if not word[0].isascii()}

_INSIDE_FIGURE = re.compile(r"(?<=[0-9])[0-9]|(?<=[0-9][.,])[0-9]{3}(?![0-9])|(?<=[0-9]\.)[0-9]")
_RECURRING = re.compile(r"(?:[每哪] ?[个一]? ?|\b(?:every|each|which|same period|same time|this time) )$")
_RANK = re.compile(r"(?:\b(?:top|bottom|best|worst) ?|第 ?)$")
_DIFFERENCE = re.compile(r"\b(?:differences?|comparison|gap) $")
_SAME_PERIOD = re.compile(r" ?的?同(?:期|时期|一时期|时段|一时段|一时间)| same (?:period|time)")
_CLAUSE_END = r" ?(?:$|[^a-z0-9 ]|(?:vs|versus|and|or|to|compared|against|by|please)\b)"
_NOUN_AFTER_PREPOSITION = (
    r"(?:^|[^a-z ] ?|\b(?:in|for|of|during|from|to|over|vs|versus|and|about|than|with|against|compare|show|me|my|our"
    r"|the|total|was|were) )$"
)
# Words that are also ordinary English: alone, they are dates only after the first pattern or before the second.
_EVERYDAY = {
    word: (re.compile(before), re.compile(_CLAUSE_END))
    for words, before in {"may": _NOUN_AFTER_PREPOSITION, "sat sun wed mar": r"\b(?:on|in) $"}.items()
    for word in words.split()
}
_SUBJECT = re.compile(r"\b(?:i|we|you|it|they) $")
_ALSO_LENGTHS = frozenset(["7日", "七日", "30日", "三十日"])


def match_period(
    text: str, at: int, today: date, anchor: Period | None = None, sales: Sales | None = None
) -> PeriodMatch | None:
    """The longest date phrase that starts exactly at `at`. `anchor` gives its month to a lone day such as 5号."""
    sales = sales or {}

    def tokens(text: str, at: int) -> list[Item]:
        # 年货节 is vague only to an account that has no dates for it.
        named = sale_tokens(text, at, sales)
        return [item for item in _LEXICON.tokens(text, at) if not named or item[0] != "@vague"] + named

    if text[at : at + 1] not in _OTHER_OPENERS:
        word = _LATIN_WORD.match(text, at)
        if not (word and word[0] in _LATIN_OPENERS) and not text.startswith(tuple(sales), at):
            return None
    elif _INSIDE_FIGURE.match(text, at):
        return None
    items = Chart(GRAMMAR, text, tokens, limit=at + _LONGEST).items(at)
    phrases = [item for item in items if item[0] == "PHRASE"]
    if not phrases:
        return None
    _, phrase, end, _ = max(phrases, key=lambda item: (item[2], -item[3]))
    if _is_no_date(text, at, end):
        return None
    period = ends = None
    if text[at:end].replace(" ", "") not in _ALSO_LENGTHS or (anchor and anchor.days == 1):
        with suppress(ValueError, OverflowError):
            period, ends = resolve(dated(_anchored(phrase, anchor, today), sales, today), today)
    return PeriodMatch(end, period, phrase.relative, phrase.bare, ends)


def _is_no_date(text: str, at: int, end: int) -> bool:
    said, lead = text[at:end], max(0, at - 16)
    if _RECURRING.search(text, lead, at) or _SAME_PERIOD.match(text, end):
        return True
    if said[0] in NUMBER_OPENERS:
        return bool(_RANK.search(text, lead, at)) and said.isascii() and not said[:4].isdigit()
    if said in _EVERYDAY:
        before, after = _EVERYDAY[said]
        return bool(_SUBJECT.search(text, lead, at)) or not (before.search(text, lead, at) or after.match(text, end))
    return said.startswith("between") and bool(_DIFFERENCE.search(text, lead, at))


def _anchored(phrase: Phrase, anchor: Period | None, today: date) -> Phrase:
    """Puts days that name no month into the anchor's, if that is one month and not the current one."""
    first = phrase.first[0]
    if (
        not anchor
        or anchor.days > 31
        or first.cycle != "month"
        or first.kind not in ("nth", "third")
        or len(phrase.last) > 1
    ):
        return phrase
    day = anchor.start if first.kind == "third" or first.number >= anchor.start.day else anchor.end
    if (day.year, day.month) == (today.year, today.month):
        return phrase
    return phrase._replace(first=(parts.year(day.year), parts.month(day.month), *phrase.first))
