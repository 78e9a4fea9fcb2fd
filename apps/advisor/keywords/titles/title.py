from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

MAX_PHRASES = 12


@dataclass(frozen=True)
class Title:
    # What the product is called, the main name first.
    heads: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    # The likeliest first.
    phrases: tuple[str, ...] = ()


def title_of(heads: list[str], attributes: list[str], phrases: list[str]) -> Title:
    return Title(tuple(dict.fromkeys(heads)), tuple(attributes), tuple(dict.fromkeys(phrases))[:MAX_PHRASES])


@cache
def kinds(language: str) -> dict[str, str]:
    """The kind of each known word. In the files, `_` is a space within a word."""
    listed = yaml.safe_load(Path(__file__).with_name(f"{language}.yaml").read_bytes())
    return {word.replace("_", " "): kind for kind, words in listed.items() for word in words.split()}
