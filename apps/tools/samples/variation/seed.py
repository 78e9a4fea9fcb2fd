"""A question, and the places in it that can be put differently."""

import re
from collections.abc import Iterable
from itertools import accumulate

from apps.tools.samples.questions import is_chinese

Span = tuple[int, int]
# New text for one or more stretches, which change together or not at all.
Change = dict[Span, str]
# The changes to choose from at one place.
Spot = list[Change]

LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ0-9_]+(?:[-'’][A-Za-zÀ-ɏ0-9_]+)*")


class Seed:
    """A stretch belongs to the first finder that claims it, so that the digits of a date are no amount."""

    def __init__(self, text: str) -> None:
        self.text, self.is_chinese = text, is_chinese(text)
        self.claimed: set[int] = set()
        self.inside_words = {
            place for word in LATIN_WORD.finditer(text) for place in range(word.start() + 1, word.end())
        }
        if self.is_chinese:
            import rjieba

            ends = set(accumulate(map(len, rjieba.cut(text))))
            self.inside_words |= {place for place in range(1, len(text)) if place not in ends}

    def claim(self, pattern: str | re.Pattern[str], whole_words: bool = False) -> list[re.Match[str]]:
        found = []
        for match in re.finditer(pattern, self.text):
            if self.claimed.isdisjoint(range(*match.span())) and not (
                whole_words and self.inside_words & {*match.span()}
            ):
                self.claimed.update(range(*match.span()))
                found.append(match)
        return found

    def claim_words(self, words: Iterable[str]) -> dict[str, list[re.Match[str]]]:
        """Where each stands as a whole word. The longest goes first, so 点击率 is never 点击."""
        lowered = self.text.lower()
        present = sorted((word for word in words if word.lower() in lowered), key=len, reverse=True)
        return {word: found for word in present if (found := self.claim(f"(?i){re.escape(word)}", whole_words=True))}

    def swaps(self, places: list[re.Match[str]], options: Iterable[str]) -> Spot:
        """Each option in all the places, so that what was said twice is still one thing."""
        return [
            {place.span(): option for place in places}
            for option in options
            if option.lower() not in self.text.lower() and all(self.suits(place, option) for place in places)
        ]

    def suits(self, place: re.Match[str], option: str) -> bool:
        if is_chinese(option) != is_chinese(place[0]) and not (
            self.is_chinese and (is_chinese(option) or option.isupper())
        ):
            return False
        article = re.search(r"(?i)\b(an?) $", self.text[: place.start()])
        return not article or (len(article[1]) == 2) == (option[0].lower() in "aeiou")

    def changed(self, change: Change) -> str:
        # “Show” loses its capital to whatever now comes first.
        is_sentence = re.match(r"[A-Z][a-z]|I[ ']", self.text) and any(start == 0 for start, _end in change)
        text = self.text[0].lower() + self.text[1:] if is_sentence else self.text
        for (start, end), new in sorted(change.items(), reverse=True):
            text = text[:start] + new + text[end:]
        return text[0].upper() + text[1:] if is_sentence else text
