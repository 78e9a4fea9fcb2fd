"""Relations between terms, read from the words between their names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from apps.knowledge.glossary.models import Link
from apps.knowledge.glossary.names import Finder, Owner, Place, key_of
from apps.knowledge.glossary.reading import chinese, english
from apps.knowledge.glossary.reading.entry import Entry, bare, is_marked

DECORATION = re.compile(r"[（(][^（）()\n]*[）)]|[*“”\"「」《》`]")
INCLUDES = r"(?:主要)?(?:包括|包含|下设|分为)[：:]?|(?:includes|consists of|comprises|is made up of)(?: the)?"
BELONGS = r"隶?属于|(?:is part of|are part of|belongs? to)(?: the)?"
# The words between the names, the words after the second, the relation, and whether it reads backwards.
WORDINGS = [
    (re.compile(between), re.compile(after), kind, backwards)
    for between, after, kind, backwards in [
        ("是|属于", "的一种", Link.KIND_OF, False),
        ("是|属于", "的(?:一部分|组成部分|子项目)", Link.PART_OF, False),
        (BELONGS, "", Link.PART_OF, False),
        (INCLUDES, "", Link.PART_OF, True),
        ("是一种|(?:is an?|are a) (?:kind|type|form) of", "", Link.KIND_OF, False),
        ("取决于|依赖于?|depends? on(?: the)?", "", Link.DEPENDS_ON, False),
        ("已?(?:取代|替代)了?|(?:replaces|replaced|has replaced)(?: the)?", "", Link.REPLACES, False),
        ("已?被", "所?(?:取代|替代)", Link.REPLACES, True),
        ("(?:is|was|has been) replaced by(?: the)?", "", Link.REPLACES, True),
    ]
]
AND = re.compile(r"[、,]|(?:, )?and(?: the)?|, the|和|与|及|以及")
# A name must be the whole subject and the whole object: "A 的预算属于 B 的成本" relates neither.
BEGINS = re.compile(r"(?:^|[\n。；;.，,：:>|-]|\b(?:[Tt]he|An?))[ *“\"「《`]*$")
ENDS = re.compile(r" ?(?:$|[\n。；;.，,、|等和与及]|and\b)")
CUE = re.compile(f"{INCLUDES}|{BELONGS}")
MEMBERS = re.compile(rf" ?({INCLUDES}|{BELONGS}) ?(.{{2,200}}?)等?[。；.;]?")


def relations_in(text: str, places: Sequence[Place[Owner]]) -> Iterator[tuple[Owner, Link, Owner]]:
    # An alias in brackets after a name is no second name.
    outer = [place for place in places if not text.endswith(("（", "(", "简称"), 0, place.start)]
    for at, (first, second) in enumerate(pairwise(outer)):
        if second.start - first.end > 100 or "\n" in (gap := text[first.end : second.start]):
            continue
        between = DECORATION.sub("", gap).strip("，, ")
        for words, after, kind, backwards in WORDINGS:
            if words.fullmatch(between) and BEGINS.search(text[max(0, first.start - 20) : first.start]):
                others = [other for other in listed(text, outer, at + 1) if is_closed(text, other, after)]
                for one, other in ((one, other) for one in first.owners for each in others for other in each.owners):
                    if one != other:
                        yield (other, kind, one) if backwards else (one, kind, other)


def listed(text: str, places: Sequence[Place[Owner]], at: int) -> Iterator[Place[Owner]]:
    yield places[at]
    for one, other in pairwise(places[at : at + 20]):
        gap = text[one.end : other.start].replace("”“", "、")
        if not AND.fullmatch(DECORATION.sub("", gap).strip(" ")):
            return
        yield other


def is_closed(text: str, place: Place[Owner], after: re.Pattern[str]) -> bool:
    rest = DECORATION.sub("", text[place.end : place.end + 100].replace("”“", "、")).lstrip(" ")
    closing = after.match(rest)
    return bool(closing and ENDS.match(rest, closing.end()))


def members_in(sentence: str, defined: Finder[str]) -> Iterator[Entry]:
    """The names that a sentence lists as the parts or the whole of a term which the same document defines."""
    sentence = re.sub(r"^The |[（(][^（）()]*[）)]", "", sentence)
    places = defined.places(sentence)
    if not places or bare(sentence[: places[0].start]):
        return
    if found := MEMBERS.fullmatch(sentence[places[0].end :].lstrip('*”"」》`，')):
        parts = [
            part.strip().removeprefix("the ") for part in re.split(r"、|,? and |, |以及|[和及]|(?<=”)(?=“)", found[2])
        ]
        if all(key_of(part) and is_proper(part) for part in parts):
            yield from (Entry(bare(part)) for part in parts)


def is_proper(name: str) -> bool:
    if name.isascii():
        return english.is_name(name) and (is_marked(name) or name[0].isupper())
    return chinese.is_name(name) and (is_marked(name) or 3 <= len(name) <= 8)
