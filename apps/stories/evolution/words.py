"""What is left of a text without its values: the words that carry meaning, and the judgements among them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from apps.search.terms import UNSPACED, terms_of
from apps.stories.dispatch.wording import IDLE_WORDS

RUN = re.compile(rf"([{UNSPACED}]+)|[a-z]+(?:'[a-z]+)?")
NEGATION = re.compile(
    r"(?:不(?!过|然|错|少|到)|未(?!来)|没有?|无需?|勿|\b(?:not|no|never|cannot|without)\b|n't)"
    r"(?: ?(?:[太够算再被能会用必]|需要|建议|存在|\b(?:be|been|yet|very|too|need|to|a|an|any)\b))* ?"
)
# rjieba's tags for people, places and organisations.
PROPER_TAGS = ("nr", "nrfg", "nrt", "ns", "nt")
CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


@dataclass(frozen=True)
class Lexicon:
    filler: frozenset[str]
    # Each word of a set of synonyms, with the first of that set.
    concepts: dict[str, str]
    # Each axis of judgement, with its two ends.
    axes: dict[str, re.Pattern[str]]
    phrases: re.Pattern[str]


def stem_of(word: str) -> str:
    return terms_of(word)[0] if word.isascii() else word


def pattern_of(words: list[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(rf"\b{each.replace('_', ' ')}\b" if each.isascii() else each for each in ordered)


@cache
def lexicon() -> Lexicon:
    data = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text(encoding="utf-8"))
    filler, axes = [*IDLE_WORDS, *data["filler"].split()], data["judgements"]
    sets = [line.split() for line in data["synonyms"]]
    sets += [
        [f"{axis}{sign}", *end.split()] for axis, ends in axes.items() for sign, end in zip("+-", ends, strict=True)
    ]
    concepts = {stem_of(word): each[0] for each in sets for word in each[1:] if "_" not in word}
    return Lexicon(
        frozenset(map(stem_of, filler)),
        concepts,
        {
            axis: re.compile(f"({pattern_of(up.split())})|{pattern_of(down.split())}")
            for axis, (up, down) in axes.items()
        },
        re.compile(pattern_of([each for each in (*filler, *concepts) if len(each) > 1 and not each.isascii()])),
    )


@lru_cache(maxsize=20_000)
def words_of(text: str) -> tuple[str, ...]:
    """In order, without filler, and with one word for all its synonyms."""
    import rjieba

    known, found = lexicon(), []
    for run in RUN.finditer(text.lower()):
        if run[1]:
            # The segmenter would glue a known word to its neighbour in one sentence, and not in the next.
            for piece in known.phrases.sub(r" \g<0> ", run[0]).split():
                found += [piece] if known.phrases.fullmatch(piece) else rjieba.cut(piece)
        else:
            found.append(stem_of(run[0].partition("'")[0]))
    meant = [each for each in found if each in known.concepts or not is_filler(each)]
    return tuple(known.concepts.get(each, each) for each in meant)


def is_filler(word: str) -> bool:
    filler = lexicon().filler
    return word in filler or (not word.isascii() and filler.issuperset(word))


def is_echoed(word: str, others: frozenset[str]) -> bool:
    """Chinese words that share a character are mostly akin: 滞留 and 停留."""
    return word in others or (not word.isascii() and any(set(word) & set(each) for each in others))


def negated_in(text: str) -> frozenset[str]:
    ends = (each.end() for each in NEGATION.finditer(text.lower()))
    return frozenset(word for end in ends for word in words_of(re.split(r"[^\w ]", text[end:])[0])[:1])


@lru_cache(maxsize=20_000)
def judgements_in(text: str) -> frozenset[tuple[str, bool]]:
    """Each axis that it takes a side on, and the side."""
    text = text.lower()
    denied = {each.end() for each in NEGATION.finditer(text)}
    return frozenset(
        (axis, bool(found[1]) != (found.start() in denied))
        for axis, pattern in lexicon().axes.items()
        for found in pattern.finditer(text)
    )


def proper_names_in(text: str) -> frozenset[str]:
    import rjieba

    tagged = [word for word, tag in rjieba.tag(text) if tag in PROPER_TAGS and len(word) > 1]
    titled = re.findall(r"[一-鿿](?:先生|女士|小姐|经理)|\b(?:Mr|Mrs|Ms|Dr)\.? [A-Z][a-z]+", text)
    return frozenset(each for each in (*tagged, *titled, *CAPITALISED.findall(text)) if words_of(each))
