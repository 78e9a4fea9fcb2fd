"""A passage's Markdown as a quotation on a card, which holds only plain text."""

import re

from django.urls import reverse
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from apps.cards.blocks import Link, Quote, Span
from apps.knowledge.candidates import Candidate

CELL_EDGE = re.compile(r"(?<!\\)\|")
INLINE = MarkdownIt("commonmark", {"html": False})


def link_to(hit: Candidate) -> Link:
    heading = hit.heading.removeprefix(hit.title).strip(" ›>")
    label = " › ".join(dict.fromkeys(filter(None, (hit.title, heading, hit.question))))
    # A model's point opens on the document's own words.
    opens = hit.written_from or hit.passage_id
    url = f"{reverse('knowledge:read', args=[hit.document_id])}?passage={opens}#p-{opens}"
    return Link(label=_("%(source)s (model-written)") % {"source": label} if hit.written_from else label, url=url)


def quote_of(hit: Candidate, sentences: list[tuple[str, bool]]) -> Quote:
    quote = Quote(source=link_to(hit), spans=[])
    for text, marked in sentences:
        row = text.strip()
        if not (row.startswith("|") and row.endswith("|")):
            # A blank line after a table would be drawn as an empty paragraph.
            if row or (quote.spans and not quote.spans[-1].is_row):
                quote.spans.append(Span(text=plain(text), marked=marked))
        elif not set(row) <= set("|-: "):
            cells = [plain(cell.replace("<br>", "\n")).strip() for cell in CELL_EDGE.split(row)[1:-1]]
            quote.spans.append(Span(cells=cells, marked=marked))
    return quote


def plain(markdown: str) -> str:
    """Without emphasis and link syntax. The white space around it stays."""
    start, words = markdown[: len(markdown) - len(markdown.lstrip())], markdown.strip()
    if not words:
        return markdown
    parts = INLINE.parseInline(words)[0].children or ()
    text = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
    # Emphasis that began in an earlier sentence.
    return start + text.replace("**", "") + markdown[len(markdown.rstrip()) :]
