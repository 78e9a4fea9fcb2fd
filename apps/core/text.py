"""Users' text, made fit to store and to compare."""

import re
import unicodedata

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Drop what Postgres refuses: NUL and unpaired surrogates."""
    return UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    """Make width, letter case and runs of white space not matter."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
