"""When two texts are one keyword, and which texts a word would match."""

import re
from collections import defaultdict
from collections.abc import Iterable

from apps.advisor.keywords.titles import Title
from apps.phrases.spelling import normalise, squeeze

RUN = re.compile(r"[一-鿿]+|[^\W_一-鿿]+")
PLURAL = re.compile(r"(?<=[^\Ws]{2})s$|(?<=ss|ch|sh)es$|(?<=x)es$")


def key_of(text: str) -> str:
    """Without case, spaces or marks of match type, such as `+dash +cam` and `[dash cam]` have."""
    return squeeze(normalise(text))


def is_han(word: str) -> bool:
    return "一" <= word[0] <= "鿿"


def words_in(text: str) -> list[str]:
    import rjieba

    return [word for run in RUN.findall(normalise(text)) for word in (rjieba.cut(run, False) if is_han(run) else [run])]


class Texts:
    """Finds those that hold every word of a phrase, in any order: the widest that a platform matches a negative."""

    def __init__(self, texts: Iterable[str]) -> None:
        # One conversion of all is far quicker than one for each.
        self.texts = normalise("\n".join(" ".join(text.split()) for text in texts)).split("\n")
        self.places: dict[str, set[int]] = defaultdict(set)
        for place, text in enumerate(self.texts):
            for run in RUN.findall(text):
                for unit in units_of(run):
                    self.places[unit].add(place)

    def holding(self, phrase: str) -> set[int]:
        words = words_in(phrase)
        sets = sorted((self.places.get(unit, set()) for word in words for unit in units_of(word)), key=len)
        found = set.intersection(*sets) if sets else set()
        return {place for place in found if all(word in self.texts[place] for word in words if is_han(word))}

    def about(self, title: Title) -> set[int]:
        """Those that name the product, or its kind with one of its attributes, as 百褶裙 does for 百褶半身裙."""
        names = list(title.heads)
        for head in title.heads[:1]:
            kind = head[-1] if is_han(head[-1]) else head.split()[-1]
            names += [f"{attribute} {kind}" for attribute in title.attributes]
        return {place for name in names for place in self.holding(name)}


def units_of(run: str) -> Iterable[str]:
    return run if is_han(run) else [PLURAL.sub("", run) if run.endswith("s") else run]
