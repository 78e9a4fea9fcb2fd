"""Users' text, made fit to store and to compare."""

import re
import unicodedata
from typing import Any

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Drop what Postgres refuses: NUL and unpaired surrogates."""
    return UNSTORABLE.sub("", text)


def storable_json(value: Any) -> Any:
    """The same for every key and string in a JSON value."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict):
        return {storable_json(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable_json(item) for item in value]
    return value


def fold(text: str) -> str:
    """Make width, letter case and runs of white space not matter."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def width(text: str) -> int:
    """How much room text takes, in Latin letters. A Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
