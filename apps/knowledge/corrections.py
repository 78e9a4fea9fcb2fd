"""Applies operators' corrections to a document's pieces.

A correction is found again by its passage's text and anchor. When the document or its splitting has changed, it still
holds for each of its sentences that the source has kept.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from apps.core.tables.table import INSIDE
from apps.core.text import fold
from apps.knowledge.models import Correction
from apps.knowledge.pipeline import Piece, outline, sentences
from apps.knowledge.pipeline.prose import without_overlap

# A shorter sentence, such as "Yes.", could be anywhere.
SHORTEST = 6


@dataclass
class Corrected:
    piece: Piece
    question: str
    text: str
    offline: bool = False
    correction: Correction | None = None


def corrected(pieces: Sequence[Piece], corrections: Sequence[Correction], overlaps: bool = False) -> list[Corrected]:
    found = [Corrected(piece, piece.question, piece.text) for piece in pieces]
    places = defaultdict(list)
    for at, piece in enumerate(pieces):
        places[piece.anchor, piece.text].append(at)
    for correction in corrections:
        same = places[correction.anchor, correction.original]
        # Chunks that overlap repeat its first and last sentences.
        beside = {at + step for at in same for step in (-1, 1) if overlaps and not pieces[at].question} - {*same}
        near = [found[at] for at in beside if 0 <= at < len(found) and pieces[at].anchor == correction.anchor]
        for old, new in edits(correction):
            for each in holders(old, correction.anchor, near if same else found):
                each.text, each.correction = each.text.replace(old, new), each.correction or correction
    for each in found:
        if not each.text.strip():
            each.text, each.offline = each.piece.text, True
    # A passage's own correction has the last word.
    for correction in corrections:
        for number, at in enumerate(places[correction.anchor, correction.original]):
            each = found[at]
            each.text = correction.text or each.text
            # One answer may have several wordings of its question, and the others stay.
            each.question = correction.question if correction.question and not number else each.question
            each.offline, each.correction = correction.offline, correction
    return found


def holders(sentence: str, anchor: str, found: Sequence[Corrected]) -> list[Corrected]:
    """Those under its own question or heading; or else those of the one place that it can have moved to."""
    holding = [each for each in found if sentence in each.text]
    own = [each for each in holding if each.piece.anchor == anchor]
    if own or (anchor and any(each.piece.point == anchor for each in found)):
        return own
    return holding if len({each.piece.anchor for each in holding}) == 1 else []


def reassembled(cleaned: str, title: str, pieces: Sequence[Corrected], overlaps: bool) -> str:
    """The document as its passages in force tell it. A heading with only offline passages under it is left out."""
    headings = outline(cleaned)
    levels = {name: level for level, name in reversed(headings)}
    parts = [f"{'#' * level} {name}" for level, name in headings[:1] if fold(name) == fold(title)]
    above: list[str] = []
    before, anchor = "", ""
    for each in pieces:
        if each.offline or (each.question and (each.text, each.piece.anchor) == (before, anchor)):
            continue
        # Headings with nothing under them are joined to a neighbour's.
        inside = [*each.piece.heading.split(INSIDE), each.question]
        path = [name for part in inside for name in ([part] if part in levels else part.split(" / ")) if name in levels]
        path = list(dict.fromkeys(path))
        kept = sum(path[:depth] == above[:depth] for depth in range(1, len(path) + 1))
        parts += [f"{'#' * levels[name]} {name}" for name in path[kept:]]
        parts += [each.question] if each.question and each.question not in path else []
        parts.append(without_overlap(before, each.text) if overlaps and not each.question else each.text)
        above, before, anchor = path, each.text, each.piece.anchor
    return "\n\n".join(parts)


def edits(correction: Correction) -> Iterator[tuple[str, str]]:
    before = [each.strip() for each in sentences(correction.original)]
    after = [] if correction.offline else sentences(correction.text or correction.original)
    matcher = SequenceMatcher(None, before, [each.strip() for each in after], autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        new = "".join(after[first:last]).strip()
        if kind == "insert" and start and len(before[start - 1]) >= SHORTEST:
            yield before[start - 1], f"{before[start - 1]} {new}"
        for place in range(start, end) if kind != "equal" else ():
            # A table's header and rule belong to its other parts too.
            heads_table = before[place].startswith("|") and "---" in "".join(before[place : place + 2])
            if len(before[place]) >= SHORTEST and not heads_table:
                yield before[place], new
                new = ""
