"""Applies operators' corrections to a document's pieces.

A correction is found again by its passage's text. When the document or its splitting has changed, it still holds for
each of its sentences that the source has kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from apps.knowledge.models import Correction
from apps.knowledge.pipeline import Piece, sentences

# A shorter sentence, such as "Yes.", could be anywhere.
SHORTEST = 6


@dataclass
class Corrected:
    piece: Piece
    question: str
    text: str
    offline: bool = False
    correction: Correction | None = None


def corrected(pieces: Sequence[Piece], corrections: Sequence[Correction]) -> list[Corrected]:
    found = [Corrected(piece, piece.question, piece.text) for piece in pieces]
    for correction in corrections:
        same = [each for each in found if each.piece.text == correction.original]
        for each in same:
            each.text = correction.text or each.text
            # One answer may have several wordings of its question, and the others stay.
            each.question = correction.question if correction.question and each is same[0] else each.question
            each.offline, each.correction = correction.offline, correction
        for old, new in () if same else edits(correction):
            for each in found:
                if old in each.text:
                    text = each.text.replace(old, new)
                    each.text, each.offline = (text, each.offline) if text.strip() else (each.text, True)
                    each.correction = each.correction or correction
    return found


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
