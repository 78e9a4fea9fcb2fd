"""An English title names the product at the end of its first phrase, and describes it all around."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from apps.advisor.keywords.titles.title import Title, kinds, title_of

# A model's code, such as WH-1000XM5, is one token.
TOKEN = re.compile(r"[a-z]{1,3}-\d\w*|[^\W_]+(?:['.%][^\W_]+)*|\s-+\s|[,;:|/()\[\]!?.&+]")
SIZE = re.compile(r"[\d.]+(?:w|v|oz|ml|l|mm|cm|kg|g|lbs?|gb|tb)")
POSSESSIVE = re.compile(r"(men|women|kid|boy|girl)(?:'?s)")
DESCRIBES = re.compile(r".{3,}(?:proof|resistant|less|able)")
# Names of things that end as descriptions do.
THINGS = ("harness", "turntable", "vegetable", "timetable")
ATTRIBUTES = ("material", "feature")
LONGEST_WORD = 4


@dataclass(frozen=True)
class Word:
    text: str
    kind: str


def read(text: str) -> Title:
    clauses = clauses_of(words_of(text))
    main = next((words for opener, words in clauses if opener != "for" and name_in(words)), None)
    if not main:
        return Title()
    head, before = name_in(main), nouns_before_name(main)
    # What comes "with" the product has attributes of its own.
    own = [word for opener, words in clauses if words is main or is_about(opener, words, head) for word in words]
    attributes = list(dict.fromkeys(word.text for word in own if word.kind in ATTRIBUTES and word.text not in head))
    users = [word.text for word in main if word.kind == "user" and word.text not in head]
    for opener, words in clauses:
        if opener == "for" and words and all(word.kind == "user" for word in words):
            users += [word.text for word in words]
        elif (
            opener == "for"
            and 0 < len(words) <= 2
            and all(word.kind in ("noun", "user", *ATTRIBUTES) for word in words)
        ):
            users.append(" ".join(word.text for word in words))
    paired = [f"{each} {head}" for each in attributes]
    fuller = [f"{before} {head}"] if before else []
    aimed = [f"{head} for {user}" for user in users[:3]]
    return title_of([head], attributes, [*fuller, *paired[:6], *aimed, head, *paired[6:]])


def words_of(text: str) -> list[Word]:
    known, words = kinds("en"), list[Word]()
    tokens = TOKEN.findall(text)
    at = 0
    while at < len(tokens):
        runs = (" ".join(tokens[at : at + size]) for size in range(LONGEST_WORD, 1, -1))
        token = next((run for run in runs if run in known), tokens[at])
        at += len(token.split()) or 1
        if owner := POSSESSIVE.fullmatch(token):
            token = owner[1] if owner[1].endswith("men") else f"{owner[1]}s"
        if token == "t" and tokens[at : at + 1] in (["shirt"], ["shirts"]):
            words.append(Word(f"t-{tokens[at]}", "noun"))
            at += 1
        else:
            words.append(Word(token, known.get(token) or kind_of(token)))
    return words


def kind_of(token: str) -> str:
    if token == "for" or not token[0].isalnum():
        return "joint"
    if len(token) == 1 or any(character.isdigit() for character in token):
        return "filler"
    return "feature" if DESCRIBES.fullmatch(token) and token not in THINGS else "noun"


def clauses_of(words: list[Word]) -> list[tuple[str, list[Word]]]:
    """Each with the word or mark that opens it. In "for men and women", both are opened by "for"."""
    clauses: list[tuple[str, list[Word]]] = [("", [])]
    for word, following in pairwise([*words, Word("", "joint")]):
        own = clauses[-1][1]
        kinds_before = [each.kind for each in own]
        if word.text in ("and", "&") and kinds_before[-1:] == [following.kind] == ["noun"] and len(clauses) == 1:
            # "Salt and pepper" is one noun of the name.
            own[-1] = Word(f"{own[-1].text} and", "pair")
        elif kinds_before[-1:] == ["pair"]:
            own[-1] = Word(f"{own[-1].text} {word.text}", "noun")
        elif SIZE.fullmatch(word.text) and kinds_before[-1:] == ["noun"] and len(set(kinds_before)) > 1:
            clauses.append((word.text, []))
        elif word.kind != "joint":
            own.append(word)
        else:
            clauses.append((clauses[-1][0] if word.text in ("and", "&", "or") else word.text, []))
    return clauses


def last_nouns(words: list[Word]) -> list[Word]:
    """The last unbroken run of nouns, after the word that stands before it."""
    end = next((at for at in range(len(words), 0, -1) if words[at - 1].kind == "noun"), 0)
    count = len(list(takewhile(lambda word: word.kind == "noun", reversed(words[:end]))))
    return words[max(end - count - 1, 0) : end]


def name_in(words: list[Word]) -> str:
    """Two nouns at most, as in "water bottle"."""
    return " ".join([word.text for word in last_nouns(words) if word.kind == "noun"][-2:])


def nouns_before_name(words: list[Word]) -> str:
    """The rest of a longer name, or else the brand: whole, since a part of either means nothing."""
    rest = [word.text for word in last_nouns(words) if word.kind == "noun"][:-2]
    opening = [word.text for word in takewhile(lambda word: word.kind == "noun", words)]
    brand = opening if words[0] not in last_nouns(words) else []
    return next((" ".join(each) for each in (rest, brand) if 0 < len(each) <= 2), "")


def is_about(opener: str, words: list[Word], head: str) -> bool:
    nouns = [word.text for word in words if word.kind == "noun"]
    return opener != "for" and (not nouns or nouns[-1] in head.split())
