"""One spelling for questions and names: width, letter case and traditional characters make no difference."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

NOT_A_LETTER = re.compile(r"[\W_]+")
SPACES = re.compile(r"[^\S\n]+")
LOOKALIKES = str.maketrans("‘’“”–—−〜", "''\"\"---~", "\u200b\u200c\u200d\ufeff\ufe0f\x00")
# Accountants write 叁万 for 三万. Alone, some of these characters are ordinary words.
LEDGER_NUMBER = re.compile("[壹贰叁肆伍陆柒捌玖拾佰仟](?:[壹贰叁肆伍陆柒捌玖拾佰仟万零]+|(?=[元个笔]))")
LEDGER_DIGITS = str.maketrans("壹贰叁肆伍陆柒捌玖拾佰仟", "一二三四五六七八九十百千")


@cache
def simplifier() -> OpenCC:
    return OpenCC("t2s")


def normalise(text: str) -> str:
    text = SPACES.sub(" ", unicodedata.normalize("NFKC", text).casefold().translate(LOOKALIKES))
    if text.isascii():
        return text
    return LEDGER_NUMBER.sub(lambda found: found[0].translate(LEDGER_DIGITS), simplifier().convert(text))


def squeeze(normal: str) -> str:
    """Only the letters and digits, since nobody dictates a name's hyphens."""
    return NOT_A_LETTER.sub("", normal)
