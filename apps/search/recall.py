"""Candidates for a query, in numbers that grow neither with the collections nor with the limit."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, zip_longest

import numpy as np

from apps.search import sql
from apps.search.bags import salted
from apps.search.embedding.local import Vectors
from apps.search.models import Collection
from apps.search.query import Query

# Up to this many items, comparing every vector is about as quick as HNSW, and misses nothing.
EXACT_ITEMS = 3000
NEAREST_ITEMS = 64
POSTINGS = 2000
GROUPS = 50
ITEMS_A_GROUP = 20

# Each statement has one good plan, which must not depend on statistics: they are stale while a source is indexed.
PLANS = f"""SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off; SET LOCAL jit = off;
    SET LOCAL max_parallel_workers_per_gather = 0;
    SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {NEAREST_ITEMS}"""

# Entries' ids, by their group's id.
Recalled = dict[int, list[int]]


def by_vector(cursor: sql.Cursor, collections: Sequence[Collection], vector: Vectors) -> Recalled:
    width = len(vector)
    values = {"collections": [each.id for each in collections], "vector": sql.vector_literal(vector)}

    def nearest(column: str, order: str) -> list[tuple[float, int, int]]:
        return cursor.execute(
            f"""SELECT {column} <#> %(vector)s::halfvec AS distance, group_id, id FROM search_entry
                WHERE collection_id = ANY(%(collections)s) AND width = {width}
                ORDER BY {order} LIMIT {NEAREST_ITEMS}""",
            values,
        ).fetchall()

    # Only the cast column is indexed.
    many = sum(each.item_count for each in collections) > EXACT_ITEMS
    rows = nearest(f"vector::halfvec({width})", "distance") if many else []
    # HNSW gives up on collections that are a small part of all the vectors.
    if len(rows) < NEAREST_ITEMS:
        rows = nearest("vector", "distance, key")
    groups: Recalled = defaultdict(list)
    for _distance, group_id, id in sorted(rows):
        groups[group_id].append(id)
    return dict(groups)


def by_keyword(cursor: sql.Cursor, query: Query) -> tuple[Recalled, dict[int, float]]:
    """Those with the most of the rarest terms, and the rough share of the query that each entry holds."""
    ordered = sorted(query.postings, key=lambda each: (-query.item_idf[each.term], each.term, each.size))
    spent = accumulate(each.size for each in ordered)
    chosen = [each for each, total in zip(ordered, spent, strict=True) if total <= POSTINGS]
    most = [each.size for each in chosen]
    # Part of a common term's postings is an arbitrary sample, which is worth reading only when there is little else.
    if len(chosen) < len(ordered) and sum(most) < POSTINGS // 10:
        chosen.append(ordered[len(chosen)])
        most.append(POSTINGS - sum(most))
    cursor.execute(
        """SELECT array_send(array_agg(place)), array_send(array_agg(group_id)), array_send(array_agg(id))
           FROM unnest(%s::int[], %s::uuid[], %s::int[]) WITH ORDINALITY wanted (hash, collection, most, place),
           LATERAL (SELECT id, group_id, collection_id FROM search_entry WHERE terms @> ARRAY[hash] LIMIT most) posting
           WHERE collection_id = collection""",
        [
            sql.literal([salted(query.hashes[each.term], each.collection_id) for each in chosen]),
            [each.collection_id for each in chosen],
            sql.literal(most),
        ],
    )
    places, group_ids, ids = (sql.unpack_bigints(column or b"") for column in cursor.fetchall()[0])
    terms = np.array([each.term for each in chosen])[places - 1]
    entries, first, entry_at = np.unique(ids, return_index=True, return_inverse=True)
    shares = np.bincount(entry_at, query.item_idf[terms]) / query.item_idf.sum()
    groups, group_at = np.unique(group_ids, return_inverse=True)
    held = np.zeros((len(groups), len(query.idf)))
    held[group_at, terms] = 1
    # A long document has many terms by chance, but seldom in one item.
    best_item = np.zeros(len(groups))
    np.maximum.at(best_item, group_at[first], shares)
    best = np.argsort(-(held @ query.idf / query.idf.sum() + best_item), kind="stable")[:GROUPS]

    recalled: Recalled = {id: [] for id in groups[best].tolist()}
    order = np.argsort(-shares, kind="stable")
    for group_id, id in zip(group_ids[first][order].tolist(), entries[order].tolist(), strict=True):
        if group_id in recalled and len(recalled[group_id]) < ITEMS_A_GROUP:
            recalled[group_id].append(id)
    return recalled, dict(zip(entries.tolist(), shares.tolist(), strict=True))


def merged(*ways: Recalled) -> Recalled:
    """The ways take turns to name a group, each its best first."""
    named = dict.fromkeys(id for turn in zip_longest(*ways) for id in turn if id is not None)
    return {id: [entry for way in ways for entry in way.get(id, ())] for id in list(named)[:GROUPS]}
