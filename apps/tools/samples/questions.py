"""A sample's text, as it is stored and as it is compared."""

import re
from hashlib import sha256
from uuid import UUID

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.text import fold, storable
from apps.tools.samples.models import MAX_TEXT

CLOSING = "?!.,;:~。、"
# A space between digits is the only one that can change what is asked.
SPACING = re.compile(r"(?<!\d) | (?!\d)|[\u200b\ufeff]")
CHINESE = re.compile("[\u3400-\u9fff]")


def key_of(text: str) -> UUID:
    """Case, width, spacing and closing punctuation do not matter."""
    return UUID(bytes=sha256(SPACING.sub("", fold(text)).rstrip(CLOSING).encode()).digest()[:16])


def cleaned(text: str) -> str:
    text = " ".join(storable(text).split())
    if len(text) > MAX_TEXT:
        message = _("“%(text)s…” is longer than the %(limit)d characters that a sample can have.")
        raise Problem(message % {"text": text[:20], "limit": MAX_TEXT})
    if not any(each.isalnum() for each in text):
        raise Problem(_("A sample needs a letter, a digit or a Chinese character."))
    return text


def is_chinese(text: str) -> bool:
    return bool(CHINESE.search(text))
