"""Every word and number of a date phrase that starts at one position."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from apps.phrases.dates import words
from apps.phrases.dates.chart import Item
from apps.phrases.dates.parts import Chain, day, month, year
from apps.phrases.numerals import CHINESE_DIGITS, ENGLISH, match_number

NUMBER_OPENERS = frozenset("0123456789十廿俩仨") | CHINESE_DIGITS.keys()

_NUMBER_WORD = re.compile("|".join(ENGLISH))
_ONLY_COUNTS = frozenset(["两", "俩", "仨", "one"])
_DIGITS = re.compile(r"[0-9]+")
_SPELLED_YEAR = re.compile(r"[一二][九零〇0][零〇一二三四五六七八九0]{2}|[零〇一二九][零〇一二三四五六七八九]")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)(?![a-z])")
_SEPARATED = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,4})(?:\2([0-9]{1,4}))?(?![0-9])")
_SECOND_DATE = re.compile(r"-[0-9]+[-/.][0-9]")
# More of a figure, or a unit such as "ml". A longer word, as in 618roi, is a word of its own.
_RUNS_ON = re.compile(r"[0-9]|[.,][0-9]{3}(?![0-9])|\.[0-9]|[a-z]{1,2}(?![a-z0-9])")
_MARKED = re.compile(r" ?[年月号](?![均报度])| ?日(?!均)")
_COMPARE = re.compile(
    r"compar(?:e|ing)(?![a-z])(?!.* (?:with|vs|versus|against|from) )(?!.* to (?!date).* (?:to|and) (?!date))"
)


@dataclass(slots=True)
class _Letter:
    next: dict[str, "_Letter"] = field(default_factory=dict)
    word: str = ""
    meanings: list[tuple[str, Any]] = field(default_factory=list)


class Lexicon:
    """The words as a tree of letters. A hyphen may stand for a space, and Chinese may have spaces anywhere."""

    def __init__(self, literals: set[str]) -> None:
        self._root = _Letter()
        self.spellings: dict[str, list[str]] = {}
        for word in literals:
            self._add(word, word, None)
        for symbol, spellings in words.CLASSES.items():
            self._add(spellings, symbol, None)
        for symbol, values in words.VALUES.items():
            for spellings, value in values.items():
                self._add(spellings, symbol, value)

    def _add(self, spellings: str, symbol: str, value: Any) -> None:
        for word in spellings.split("|"):
            for spelling in {word, word.replace("'", "’"), word.replace("'", "") or word}:
                node = self._root
                for letter in spelling:
                    node = node.next.setdefault(letter, _Letter())
                node.word = word
                node.meanings.append((symbol, value))
                self.spellings.setdefault(symbol, []).append(spelling)

    def tokens(self, text: str, at: int) -> list[Item]:
        found: list[Item] = []
        node, end, size = self._root, at, len(text)
        while end < size:
            letter = text[end]
            end += 1
            following = node.next.get(letter) or (node.next.get(" ") if letter == "-" else None)
            if following is None:
                if letter == " " and not text[end - 2 : end + 1].isascii():
                    continue
                break
            node = following
            if node.meanings and ends_word(node.word, text, end):
                found += [(symbol, value, end, 0) for symbol, value in node.meanings if _fits(symbol, text, end)]
        if text[at : at + 1] in NUMBER_OPENERS or _NUMBER_WORD.match(text, at):
            found += _numbers(text, at)
        return found


def ends_word(word: str, text: str, end: int) -> bool:
    if "a" <= word[-1] <= "z" and "a" <= text[end : end + 1] <= "z":
        return False
    if word[-1].isdigit() and _RUNS_ON.match(text, end):
        return False
    if word == "to" and _COMPARE.search(text, 0, end) and _COMPARE.search(text):
        return text.startswith(" date", end)  # "compare May to June" names two periods
    return word not in words.NOT_BEFORE or not words.NOT_BEFORE[word].match(text, end)


def _fits(symbol: str, text: str, end: int) -> bool:
    """Whether the number in a word does not rather count or rank what follows: 上周三个计划, "May first campaign"."""
    last = text[end - 1]
    if symbol == "ORDINAL_WORD":
        return not words.RANKED.match(text, end)
    if symbol == "WEEKDAY" and not "a" <= last <= "z" and last != "末":
        return not (words.COUNTED.match(text, end) or text.startswith(("十", "月", "号"), end))
    return symbol != "FESTIVAL" or not (last.isdigit() or last in "一八") or not words.COUNTED.match(text, end)


def _numbers(text: str, at: int) -> Iterator[Item]:
    """NUMBER is any count; LOOSE is one that can be a day or a month with no word to say so."""
    if digits := _DIGITS.match(text, at):
        yield from _figures(text, digits)
    elif spelled := _SPELLED_YEAR.match(text, at):
        value = int("".join(str(CHINESE_DIGITS.get(digit, digit)) for digit in spelled[0]))
        yield "YEAR" if len(spelled[0]) == 4 else "SHORT_YEAR", value, spelled.end(), 0
    if digits and not text.startswith(".", digits.end()):
        end, number = digits.end(), int(digits[0][:6])
    elif (match := match_number(text, at)) and not match.percent and match.value < 10**6 and not match.value % 1:
        end, number = match.end, int(match.value)
    else:
        return
    if digits and end != digits.end():
        return
    yield "NUMBER", number, end, 0
    if number <= 31 and _stands_alone(text, end) and not _MARKED.match(text, end) and text[at:end] not in _ONLY_COUNTS:
        yield "LOOSE", number, end, 0


def _stands_alone(text: str, end: int) -> bool:
    return not (text[end - 1].isdigit() and _RUNS_ON.match(text, end)) and not words.COUNTED.match(text, end)


def _figures(text: str, digits: re.Match[str]) -> Iterator[Item]:
    written, end = digits[0], digits.end()
    if len(written) <= 2 and (suffix := _ORDINAL.match(text, end)):
        if not words.RANKED.match(text, suffix.end()):
            yield "ORDINAL", int(written), suffix.end(), 0
        return
    if len(written) == 2:
        yield "SHORT_YEAR", int(written), end, 0
    elif _is_year(written) and (_stands_alone(text, end) or text.startswith(".", end)):
        yield "YEAR", int(written), end, 0
    if (chain := _run_together(written)) and _stands_alone(text, end):
        yield "FIGURES", chain, end, 0
    if separated := _SEPARATED.match(text, digits.start()):
        first, mark, second, third = separated.groups()
        if third and (chain := _three_fields(first, mark, second, third)):
            yield "FIGURES", chain, separated.end(), 0
        elif (not third or _SECOND_DATE.match(text, separated.end(3))) and (chain := _two_fields(first, mark, second)):
            end = separated.end(3)
            # 1-10号 is a range of days, and 2026.6月 a month.
            if _stands_alone(text, end) and not (mark == "-" and _MARKED.match(text, end)):
                yield "FIGURES", chain, end, 0


def _is_year(written: str) -> bool:
    return len(written) == 4 and written.startswith(("19", "20"))


def _month_and_day(first: str, second: str) -> Chain:
    valid = 1 <= int(first) <= 12 and 1 <= int(second) <= 31 and len(first) <= 2 and len(second) <= 2
    return (month(int(first), bare=True), day(int(second), bare=True)) if valid else ()


def _run_together(written: str) -> Chain:
    """0601, 202606 and 20260601."""
    if len(written) == 4:
        return _month_and_day(written[:2], written[2:])
    if len(written) in (6, 8) and _is_year(written[:4]) and (rest := _month_and_day(written[4:6], written[6:] or "1")):
        return (year(int(written[:4]), bare=True), *rest[: 1 if len(written) == 6 else 2])
    return ()


def _two_fields(first: str, mark: str, second: str) -> Chain:
    if _is_year(second) and mark != ".":
        first, second = second, first
    if _is_year(first):
        bare = mark == "."
        return (year(int(first), bare), month(int(second), bare)) if len(second) <= 2 and 0 < int(second) <= 12 else ()
    return _month_and_day(first, second) or (_month_and_day(second, first) if mark == "/" else ())


def _three_fields(first: str, mark: str, second: str, third: str) -> Chain:
    """The year comes first or last. With it last the month leads, unless dots or a number over 12 say otherwise."""
    if len(second) > 2:
        return ()
    if _is_year(first) or (mark == "." and len(first) == 2 and int(first) > 12 and len(third) <= 2):
        return (year(int(first)), month(int(second)), day(int(third))) if len(third) <= 2 else ()
    if len(first) > 2 or not (_is_year(third) or (mark == "/" and len(third) == 2)):
        return ()
    if int(first) > 12 and len(third) == 2:
        return ()  # 26/06/01 has its year at either end
    if int(first) > 12 or (mark == "." and int(second) <= 12):
        first, second = second, first
    return year(int(third)), month(int(first)), day(int(second))
