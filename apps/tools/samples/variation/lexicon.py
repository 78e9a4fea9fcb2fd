"""The words of words.yaml, and the organisation's own. Apps above this one add to `PROVIDERS` in `AppConfig.ready`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

# Each gives groups of words that mean the same, at least those that occur in the text.
PROVIDERS: list[Callable[[str], Iterable[Sequence[str]]]] = []

# What may stand in a word's place.
Options = dict[str, list[str]]


class Lexicon(BaseModel):
    courtesies: Options
    commands: list[str]
    openers: Options
    synonyms: Options
    periods: Options
    names: Options
    switches: set[str]
    vague: set[str]


@cache
def lexicon() -> Lexicon:
    # The base loader leaves “on” and “no” as words.
    lines = yaml.load(Path(__file__).with_name("words.yaml").read_text("utf-8"), yaml.BaseLoader)
    lists = {
        key: [word for line in lines.pop(key) for word in words_in(line)] for key in ("commands", "switches", "vague")
    }
    return Lexicon.model_validate(lists | {key: options_in(map(sides_of, each)) for key, each in lines.items()})


def synonyms_for(text: str) -> Options:
    """The organisation's meaning of a word comes before ours."""
    return lexicon().synonyms | options_in((group, group) for provider in PROVIDERS for group in provider(text))


def words_in(line: str) -> list[str]:
    return [word.strip() for word in line.split(",") if word.strip()]


def sides_of(line: str) -> tuple[list[str], list[str]]:
    """The words to find, and those to put."""
    if ">" in line:
        found, put = line.split(">")
        return words_in(found), words_in(put)
    return words_in(line), words_in(line)


def options_in(groups: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Options:
    options: Options = defaultdict(list)
    for found, put in groups:
        for word in found:
            options[word.lower()] += [each for each in put if each.lower() != word.lower()]
    return dict(options)
