"""Whether two questions ask the same: they have the same words, or one has a single word more that decides nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path

import yaml

from apps.ads.language.lexicon import entries, spelt_out
from apps.ads.questions import ANY_DAY
from apps.knowledge.asking_words import ENGLISH
from apps.phrases.dates.match import match_period
from apps.phrases.spelling import normalise
from apps.search.terms import terms_of

# A question with fewer words than this changes its meaning with any other.
FEWEST_SHARED = 3
MOST_KEYS = 24
LONGEST_PERIOD = 40
PIECE = re.compile(r"[一-鿿]+|\d+(?:\.\d+)?|[^\W\d_一-鿿]+")
LATIN = re.compile(r"[a-z0-9]{2}")
# The first character of a word that stands for a meaning says whether it is decisive.
DECISIVE, SAME, SETTING = "!", "=", "~"
FILLER = ""


@dataclass(frozen=True)
class Gist:
    words: frozenset[str]

    @property
    def particulars(self) -> frozenset[str]:
        """Periods, metrics, numbers, negations and acts, any of which makes it another question."""
        return frozenset(word for word in self.words if word.startswith(DECISIVE))

    @property
    def known(self) -> frozenset[str]:
        return frozenset(word for word in self.words if word.startswith((DECISIVE, SAME)))

    @property
    def whole(self) -> frozenset[str]:
        return letters(self.words)

    @property
    def shortened(self) -> list[frozenset[str]]:
        spare = sorted(self.words - self.particulars) if len(self.words) > FEWEST_SHARED else []
        return [letters(self.words - {word}) for word in spare[:MOST_KEYS]]


def letters(words: frozenset[str]) -> frozenset[str]:
    """Chinese is compared by its characters, since the same words are cut differently in another order."""
    return frozenset(piece for word in words for piece in (word if "一" <= word[0] <= "鿿" else [word]))


def alike(first: str, second: str) -> bool:
    one, other = gist_of(first), gist_of(second)
    return one.whole == other.whole or one.whole in other.shortened or other.whole in one.shortened


def keys_of(question: str) -> list[int]:
    """Questions that are alike share one of these, so that an index finds them. The closest match is the first."""
    gist = gist_of(question)
    digests = (blake2b(" ".join(sorted(each)).encode(), digest_size=8) for each in (gist.whole, *gist.shortened))
    return list(dict.fromkeys(int.from_bytes(each.digest(), signed=True) for each in digests))


@lru_cache(maxsize=4096)
def gist_of(question: str) -> Gist:
    text = normalise(question).replace("’", "'")
    words = set(words_in(text)) - {FILLER}
    telling = {word for word in words if not word.startswith(SETTING)}
    return Gist(frozenset(telling or words or {"".join(PIECE.findall(text)) or text or "?"}))


def words_in(text: str) -> Iterator[str]:
    at = done = 0
    while at < len(text):
        if found := known_at(text, at):
            yield from plain_words(text[done:at])
            at = done = found[0]
            yield found[1]
        else:
            at += 1
    yield from plain_words(text[done:])


def known_at(text: str, at: int) -> tuple[int, str] | None:
    """The end and the meaning of the period or the longest known word that begins here."""
    if is_inside_word(text, at):
        return None
    meanings, longest = thesaurus()
    ends = range(min(len(text), at + longest), at, -1)
    end = next((end for end in ends if text[at:end] in meanings and not is_inside_word(text, end)), at)
    found = match_period(text[: at + LONGEST_PERIOD], at, ANY_DAY)
    if found and found.period and not found.bare and found.end > end:
        return found.end, f"{DECISIVE}{found.period.start}/{found.period.end}"
    return (end, meanings[text[at:end]]) if end > at else None


def is_inside_word(text: str, at: int) -> bool:
    return at > 0 and bool(LATIN.fullmatch(text[at - 1 : at + 1]))


def plain_words(text: str) -> Iterator[str]:
    import rjieba

    for piece in PIECE.findall(text):
        if piece[0].isdigit() or (piece.isascii() and len(piece) == 1 and piece not in "aist"):
            yield DECISIVE + piece
        elif "一" <= piece[0] <= "鿿":
            # Without guessing at new words, which would take their particles in.
            yield from (word for word in rjieba.cut(piece, False) if not particles().issuperset(word))
        elif piece not in particles():
            yield from terms_of(piece)[:1]


@cache
def listed() -> dict[str, dict[str, str]]:
    """Each section's meanings, with their words."""
    sections = yaml.load(Path(__file__).with_name("words.yaml").read_text("utf-8"), yaml.BaseLoader)
    return {name: each if isinstance(each, dict) else {name: each} for name, each in sections.items()}


def spelt(patterns: str) -> list[str]:
    return [word for pattern in patterns.split(",") for word in spelt_out(pattern.strip()) if word]


@cache
def particles() -> frozenset[str]:
    return frozenset([*spelt(listed()["particle"]["particle"]), *ENGLISH.split()])


@cache
def thesaurus() -> tuple[dict[str, str], int]:
    """What words stand for, and the length of the longest."""
    meanings = {
        word: f"{DECISIVE}{meaning[0][1]}"
        for word, meaning in entries()
        if len(meaning) == 1 and meaning[0][0] in ("metric", "dim", "platform") and len(word) > 1
    }
    for section, mark in (("filler", FILLER), ("setting", SETTING), ("same", SAME), ("decisive", DECISIVE)):
        for name, patterns in listed()[section].items():
            meanings |= dict.fromkeys(spelt(patterns), mark and mark + name)
    return meanings, max(map(len, meanings))
