"""One spelling for questions and names: width, letter case and traditional characters make no difference."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

NOT_A_LETTER = re.compile(r"[\W_]+")
SPACES = re.compile(r"[^\S\n]+")
LOOKALIKES = str.maketrans("‘’“”–—−〜", "''\"\"---~", "\u200b\u200c\u200d\ufeff\ufe0f\x00")


@cache
def simplifier() -> OpenCC:
    return OpenCC("t2s")


def normalise(text: str) -> str:
    text = SPACES.sub(" ", unicodedata.normalize("NFKC", text).casefold().translate(LOOKALIKES))
    return text if text.isascii() else str(simplifier().convert(text))


def squeeze(normal: str) -> str:
    """Only the letters and digits, since nobody dictates a name's hyphens."""
    return NOT_A_LETTER.sub("", normal)
