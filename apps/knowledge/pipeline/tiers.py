"""What an agent reads of a document before its full text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from apps.knowledge.pipeline.blocks import blocks
from apps.knowledge.pipeline.prose import length, plain, sentences
from apps.knowledge.pipeline.question_tables import table_points
from apps.knowledge.pipeline.splitting import fitting
from apps.knowledge.pipeline.tables import read_row

ABSTRACT = 150
# An abstract comes from the opening of a document.
OPENING = 20_000
WHOLE_SENTENCE = re.compile(r"""[。！？.!?][”’）)"']*$""")


def outline(cleaned: str) -> list[tuple[int, str]]:
    return [(block.level, block.title) for block in blocks(cleaned) if block.kind == "heading"]


def abstract(cleaned: str) -> str:
    """The first whole sentences, which skips a cover and a table of contents. Failing those, the first words."""
    opening = cleaned[:OPENING]
    paragraphs = [opening[block.start : block.end] for block in blocks(opening) if block.kind == "text"]
    said = (plain(sentence).lstrip("-*+> ") for paragraph in paragraphs for sentence in sentences(paragraph))
    whole = [sentence for sentence in said if WHOLE_SENTENCE.search(sentence) or sentence.endswith("；")]
    return shortened(whole, " ") or shortened(first_words(opening), " · ")


def first_words(text: str) -> Iterator[str]:
    for block in blocks(text):
        source = text[block.start : block.end]
        if block.kind == "heading":
            yield block.title
        elif block.kind == "table" and (points := table_points(source)):
            yield from (question for point in points for question in point.questions[:1])
        elif block.kind == "table":
            header, _divider, *rows = source.split("\n")
            yield from (plain(", ".join(filter(None, read_row(row)))) for row in [header, *rows])
        else:
            yield from (plain(line.strip("`~")) for line in source.split("\n"))


def shortened(parts: Iterable[str], joint: str) -> str:
    text = ""
    for part in islice(filter(None, parts), ABSTRACT):
        longer = text + (joint if text and (joint.strip() or text[-1].isascii()) else "") + part
        if length(longer) > ABSTRACT:
            if not text:
                for words in fitting(part, ABSTRACT - 1):
                    if length(text + words) > ABSTRACT - 1:
                        break
                    text += words
                text = text.rstrip() + "…"
            break
        text = longer
    return text
