"""Markdown and plain text."""

import re

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.encoding import encoding_of
from apps.core.text import storable
from apps.knowledge.pipeline.prose import plain

CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n|[ \t-].+\n){1,100}?)---(?:\n|\Z)")
# Chinese paragraphs begin with an indent, which in Markdown would make them code.
INDENT = re.compile(r"^[ \t]++(?=[\u4e00-\u9fff“（])", re.MULTILINE)


def decoded(name: str, data: bytes) -> str:
    encoding = encoding_of(data)
    text = storable(data.decode(encoding)) if encoding else ""
    if not encoding or len(CONTROL.findall(text[:10_000])) > len(text[:10_000]) / 20:
        raise Problem(_("%(name)s is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.") % {"name": name})
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def markdown_parts(text: str) -> tuple[str, str]:
    """The title, from the front matter or an opening heading that has no equal, and the rest."""
    title = ""
    if (front := FRONT_MATTER.match(text)) and re.match(r"[a-z_-]+:", front[1]):
        named = re.search(r"^title:(.*)", front[1], re.MULTILINE)
        title, text = named[1].strip(" \"'") if named else "", text[front.end() :]
    opening = re.match(r"\s*# (.{1,200})$", text, re.MULTILINE)
    if opening and not title and "\n# " not in text[opening.end() :]:
        title = plain(opening[1])
    return title, text


def text_to_markdown(text: str) -> str:
    return INDENT.sub("", text)
