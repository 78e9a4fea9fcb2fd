"""What a shopper would type to find the product that a title or a sentence describes."""

import re

from apps.advisor.keywords.titles import chinese, english
from apps.advisor.keywords.titles.title import Title
from apps.phrases.spelling import normalise

__all__ = ["Title", "read_title"]

HAN = re.compile("[一-鿿]{2}")


def read_title(text: str) -> Title:
    text = normalise(text)
    return chinese.read(text) if HAN.search(text) else english.read(text)
