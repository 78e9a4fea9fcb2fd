"""Which sentences of a passage answer the question."""

from collections.abc import Sequence

from apps.core.memo import Memo
from apps.knowledge.candidates import QueryTerm
from apps.knowledge.pipeline import sentences
from apps.search.likeness import similarities
from apps.search.models import Embedder
from apps.search.terms import terms_of

MOST_MARKED, MOST_COMPARED = 2, 30
NEAR_THE_BEST = 0.85


def marked(embedder: Embedder, query: str, terms: Sequence[QueryTerm], text: str, memo: Memo) -> list[tuple[str, bool]]:
    """Its sentences, which join into the text. They are scored as passages are: by meaning, and by rare words."""
    parts = sentences(text)
    # A table's header and rule answer nothing.
    ruled = [set(part.strip()) <= set("|-: ") for part in [*parts, "x"]]
    able = [at for at, part in enumerate(parts) if not (ruled[at] or (ruled[at + 1] and part.startswith("|")))]
    able = able[:MOST_COMPARED]
    total = sum(term.idf for term in terms) or 1
    cosines = similarities(embedder, query, tuple(parts[at] for at in able), memo) if len(able) > 1 else None
    scores = {}
    for at, cosine in zip(able, cosines or [0] * len(able), strict=True):
        held = set(terms_of(parts[at]))
        scores[at] = cosine + 1.5 * sum(term.idf for term in terms if term.text in held) / total
    best = sorted(scores, key=lambda at: -scores[at])[:MOST_MARKED]
    chosen = {at for at in best if scores[at] >= NEAR_THE_BEST * scores[best[0]] > 0}
    return [(part, at in chosen) for at, part in enumerate(parts)]
