"""A query's terms, weighed by how rare they are in the collections that are searched."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from apps.search import sql
from apps.search.bags import hashes_of
from apps.search.models import Collection
from apps.search.terms import terms_of

K1, B = 1.2, 0.75
MOST_TERMS, MOST_EXPANSIONS = 600, 20

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Term:
    text: str
    idf: float
    seen: bool


@dataclass(frozen=True)
class Postings:
    """Where one of the query's terms is to be found, and in how many items."""

    size: int
    term: int
    collection_id: UUID


class Query:
    def __init__(self, cursor: sql.Cursor, collections: Sequence[Collection], text: str, also: Sequence[str]) -> None:
        own = Counter(terms_of(text)[:MOST_TERMS])
        expansions = [Counter(terms_of(each)[:MOST_TERMS]) for each in also[:MOST_EXPANSIONS]]
        self.texts = list(dict.fromkeys([*own, *(term for each in expansions for term in each)]))
        self.hashes = hashes_of(self.texts)
        # One row for the query as it is, and one for it with each expansion.
        wordings = [own, *(own | each for each in expansions)]
        self._wordings = np.array([[wording[term] for term in self.texts] for wording in wordings], float)

        cursor.execute(
            """SELECT place - 1, collection, group_count, item_count
               FROM unnest(%s::uuid[]) collection, unnest(%s::int[]) WITH ORDINALITY wanted (hash, place),
               LATERAL (SELECT * FROM search_frequency WHERE collection_id = collection AND term = hash LIMIT 1) f""",
            [[each.id for each in collections], sql.literal(self.hashes)],
        )
        groups, items = np.zeros(len(self.texts)), np.zeros(len(self.texts))
        self.postings = []
        for place, collection_id, group_count, item_count in cursor.fetchall():
            groups[place] += group_count
            items[place] += item_count
            self.postings.append(Postings(item_count, place, collection_id))

        group_count = max(sum(each.group_count for each in collections), 1)
        self.idf = _idf(groups, group_count)
        # This one tells apart the items of a group, to which the other is blind.
        self.item_idf = _idf(items, sum(each.item_count for each in collections))
        self.mean_length = max(sum(each.length for each in collections) / group_count, 1)
        self.terms = [Term(term, float(self.idf[at]), bool(groups[at])) for at, term in enumerate(own)]

    def coverage(self, counts: NDArray[np.uint8], lengths: Numbers) -> Numbers:
        """Each group's BM25 over the sum of the terms' IDF. `counts` has a row for a group and a column for a term."""
        damping = K1 * (1 - B + B * lengths / self.mean_length)
        return self._share(counts * (K1 + 1) / (counts + damping[:, None]), self.idf)

    def item_coverage(self, present: NDArray[np.bool_]) -> Numbers:
        return self._share(present.astype(float), self.item_idf)

    def _share(self, strengths: Numbers, idf: Numbers) -> Numbers:
        weights = self._wordings * idf
        # Rounded, since the last bits of a product of matrices depend on their sizes.
        shares: Numbers = (strengths @ weights.T / np.maximum(weights.sum(axis=1), 1e-9)).max(axis=1).round(9)
        return shares


def _idf(counts: Numbers, total: int) -> Numbers:
    """A term that nothing has counts as the rarest."""
    counts = counts.clip(1, max(total, 1))
    return np.log1p((max(total, 1) - counts + 0.5) / (counts + 0.5))
