"""Cuts a question into tokens.

Chinese has no spaces, and a name may hold any word, so every reading of every position is an edge with a cost and
the cheapest path wins. Fewer tokens cost less; 上周一共 is 上周 + 一共 because a lone character costs more.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import cached_property, lru_cache

from apps.ads.language.lexicon import Meaning, lexicon
from apps.ads.language.phrases import Mention
from apps.ads.language.tokens import Token
from apps.ads.query.catalog import Catalog
from apps.ads.vocabulary import Dimension
from apps.phrases.dates import match_period
from apps.phrases.dates.sales import Sales
from apps.phrases.numerals import match_number
from apps.phrases.period import Period
from apps.phrases.spelling import normalise, squeeze

WORD, CHARACTER, UNKNOWN = 1.0, 1.5, 6.0
SHORTEST_ID = 5
# Searchers type anything, so one of these that reads as ordinary words is taken for a name only beside its dimension.
FREE_TEXT = (Dimension.KEYWORD, Dimension.SEARCH_TERM)

QUOTED = re.compile(r'「([^」]+)」|『([^』]+)』|"([^"]+)"|《([^》]+)》|(?<![a-z0-9])\'([^\']+)\'(?![a-z0-9])')
NOUN_AFTER = re.compile(r" ?(?:(?:这个|那个)?(?:推广)?(?:计划|单元|商品)|campaign\b)")
LATIN = re.compile(r"[a-z]+|[0-9]+|.", re.DOTALL)
COUNTER = re.compile(r" ?(?:个(?![月星礼])|[条名位项]|款(?!式))")
ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th)\b|(second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)\b")
ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
PUNCTUATION = dict.fromkeys(",:…", "sep") | dict.fromkeys(".。;?!\n", "stop")
ABBREVIATIONS = ("excl", "ex", "incl", "vs", "v", "avg", "conv", "impr", "approx", "min", "max", "prev")
ABBREVIATED = re.compile("(?:" + "|".join(rf"(?<=\b{word})" for word in ABBREVIATIONS) + r")\.")
# A1001 and "order 1001" are ids, and not the first of October.
SERIAL = re.compile(r"(?:(?<=[a-z#])(?<![a-z]{2})|(?<=订单|单号)|(?<=order ))\d{3,5}(?![\d年/~-]|\.\d)")
INSIDE_WORDS = frozenset(" -'_.")

Edge = tuple[int, float, Meaning]


def same_run(left: str, right: str) -> bool:
    """Whether a token may not end between these two characters."""
    return left.isascii() and right.isascii() and ((left + right).isalpha() or (left + right).isdigit())


@lru_cache(maxsize=256)
def synonyms_of(catalog: Catalog) -> dict[str, str]:
    return {squeeze(normalise(phrase)): normalise(meaning) for phrase, meaning in catalog.synonyms.items()}


class Tokeniser:
    def __init__(
        self,
        text: str,
        catalog: Catalog,
        today: date,
        anchor: Period | None = None,
        plain: frozenset[str] = frozenset(),
    ) -> None:
        """`text` is normalised. `plain` switches off "names", "periods" or "synonyms"."""
        self.text, self.catalog, self.today, self.anchor, self.plain = text, catalog, today, anchor, plain
        self.lexicon = lexicon()
        self.places = [at for at, character in enumerate(text) if character.isalnum()]
        self.letters = "".join(text[at] for at in self.places)
        self.index = {at: index for index, at in enumerate(self.places)}
        self.synonyms = synonyms_of(catalog) if catalog.synonyms and "synonyms" not in plain else {}

    def tokens(self) -> list[Token]:
        best: dict[int, tuple[float, int, Meaning]] = {0: (0, 0, ())}
        for at in range(len(self.text)):
            if at in best:
                for end, cost, meaning in self.edges(at):
                    # Of equal paths the one whose earlier word is longer wins: 花费 + 比, not 花 + 费比.
                    if end not in best or (best[at][0] + cost, -at) < (best[end][0], -best[end][1]):
                        best[end] = (best[at][0] + cost, at, meaning)
        tokens: list[Token] = []
        end = len(self.text)
        while end:
            _cost, start, meaning = best[end]
            tokens += [Token(kind, value, start, end, self.text[start:end]) for kind, value in reversed(meaning)]
            end = start
        return tokens[::-1]

    def again(self, text: str, *plain: str) -> list[Token]:
        return Tokeniser(text, self.catalog, self.today, self.anchor, self.plain.union(plain)).tokens()

    def inside(self, token: Token, *plain: str) -> list[Token]:
        """Another reading of one token, in its place."""
        return [
            Token(each.kind, each.value, token.start + each.start, token.start + each.end, each.text)
            for each in self.again(token.text, *plain)
        ]

    def edges(self, at: int) -> Iterator[Edge]:
        character = self.text[at]
        if character == " ":
            yield at + 1, 0, ()
            return
        yield from self.signs(at)
        yield from self.numbers(at)
        if at not in self.index:
            yield from self.quotation(at)
            breaks = character in PUNCTUATION and not ABBREVIATED.match(self.text, at)
            yield at + 1, 0.6, ((PUNCTUATION[character], None),) if breaks else ()
            return
        yield from self.words(at)
        if "periods" not in self.plain:
            yield from self.periods(at)
        if "names" not in self.plain:
            yield from self.names(at)
        run = LATIN.match(self.text, at)
        yield run.end() if run else at + 1, UNKNOWN, (("unknown", None),)

    def ends_well(self, end: int) -> bool:
        return end == len(self.text) or not same_run(self.text[end - 1], self.text[end])

    def end_of(self, at: int, length: int) -> int | None:
        """Where `length` letters from here end, if a token may end there."""
        last = self.index[at] + length - 1
        return self.places[last] + 1 if last < len(self.places) and self.ends_well(self.places[last] + 1) else None

    def signs(self, at: int) -> Iterator[Edge]:
        for length in (1, 2, 3):
            sign = self.text[at : at + length]
            if len(sign) == length and sign in self.lexicon.signs and self.ends_well(at + length):
                yield at + length, 0.5, self.lexicon.signs[sign]

    def words(self, at: int) -> Iterator[Edge]:
        first, spaces = self.index[at], 0.0
        for last in range(first, len(self.letters)):
            word, end = self.letters[first : last + 1], self.places[last] + 1
            if word not in self.lexicon.beginnings:
                break
            if last > first and (gap := self.text[self.places[last - 1] + 1 : end - 1]):
                if not INSIDE_WORDS.issuperset(gap) or gap == ". ":
                    break
                # 点击 成本 is more likely two words than 点击成本.
                spaces += 0 if word.isascii() else 1.2
            if word in self.lexicon.words and self.ends_well(end):
                yield end, (WORD if len(word) > 1 else CHARACTER) + spaces, self.lexicon.words[word]
        for phrase, meaning in self.synonyms.items():
            if phrase and self.letters.startswith(phrase, first) and (stop := self.end_of(at, len(phrase))):
                tokens = self.again(meaning, "synonyms")
                yield stop, WORD / 2, tuple((token.kind, token.value) for token in tokens) or (("harmless", None),)

    def numbers(self, at: int) -> Iterator[Edge]:
        if ordinal := ORDINAL.match(self.text, at):
            place = int(ordinal[1]) if ordinal[1] else ORDINALS.index(ordinal[2]) + 2
            yield ordinal.end(), WORD + 0.01, (("ordinal", place),)
        if number := match_number(self.text, at):
            yield number.end, CHARACTER - 0.1, (("number", number),)
            if counter := COUNTER.match(self.text, number.end):
                yield counter.end(), WORD + 0.1, (("number", number), ("unit", None))

    @cached_property
    def sales(self) -> Sales:
        """Only those that the text names, since every position of it is tried."""
        return {name: editions for name, editions in self.catalog.sales.items() if name in self.text}

    def periods(self, at: int) -> Iterator[Edge]:
        if SERIAL.match(self.text, at):
            return
        found = match_period(self.text, at, self.today, self.anchor, self.sales)
        if found:
            yield found.end, WORD, (("period", found),)
            # Its last characters may belong to the next word, as in 上周三个计划.
            if self.text[found.end - 1] in "一二三四五六日天" and found.end < len(self.text):
                shorter = match_period(self.text[: found.end - 1], at, self.today, self.anchor, self.sales)
                if shorter:
                    yield shorter.end, WORD + 0.2, (("period", shorter),)

    def names(self, at: int) -> Iterator[Edge]:
        names, first = self.catalog.names, self.index[at]
        for length in names.lengths.get(self.letters[first : first + 2], ()):
            part = self.letters[first : first + length]
            entities = names.whole.get(part) or (names.by_external_id.get(part) if length >= SHORTEST_ID else None)
            if not entities or length < 2 or not (end := self.end_of(at, length)):
                continue
            readings = self.again(self.text[at:end], "names")
            ordinary = all(token.kind != "unknown" for token in readings)
            if ordinary and part in names.whole and (len(readings) == 1 or entities[0].dimension in FREE_TEXT):
                continue
            # Below nothing, and less the longer it is: a whole name comes before any reading of its parts.
            yield end, -0.1 * length - UNKNOWN / 12, (("name", Mention(part, tuple(entities))),)

    def quotation(self, at: int) -> Iterator[Edge]:
        quoted = QUOTED.match(self.text, at)
        if not quoted or "names" in self.plain:
            return
        written = next(group for group in quoted.groups() if group)
        part, names = squeeze(written), self.catalog.names
        exact = names.whole.get(part) or names.by_external_id.get(part) or []
        # Quotes around anything else, such as the whole question, are only punctuation.
        if exact or names.holds(part) or self.text[at] == "「" or NOUN_AFTER.match(self.text, quoted.end()):
            to_the_letter = [entity for entity in exact if normalise(entity.name).strip() == written.strip()]
            yield quoted.end(), -len(written), (("name", Mention(part, tuple(to_the_letter or exact), quoted=True)),)
