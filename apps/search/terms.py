"""The terms of a text: stemmed words of spaced scripts, and Chinese words, bigrams and single characters."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

# Han, kana and Thai, which put no spaces between words, and Hangul, which joins particles to them.
UNSPACED = "\u0e01-\u0e4e\u3007\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
RUN = re.compile(rf"([{UNSPACED}]+)|(\d+(?:\.\d+)+|[^\W\d_{UNSPACED}]+\d*|\d+)")
LONGEST_WORD = 64

_stemmer, _stemming = Stemmer.Stemmer("english", 0), threading.Lock()


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def terms_of(text: str) -> list[str]:
    """With repeats. A Chinese word of one or two characters is also a character or a bigram, so it counts twice."""
    import rjieba

    terms: list[str] = []
    for run, word in RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        if word:
            terms.append(_stem(word[:LONGEST_WORD]))
        else:
            terms += rjieba.cut(run)
            terms += map(str.__add__, run, run[1:])
            terms += run
    return terms
