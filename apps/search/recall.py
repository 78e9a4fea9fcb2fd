"""Candidates for a query, in numbers that grow neither with the collections nor with the limit."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

from apps.search import sql
from apps.search.bags import salted
from apps.search.embedding.local import Vectors
from apps.search.models import Collection
from apps.search.query import Query

# Up to this many items, comparing every vector is about as quick as HNSW, and misses nothing.
EXACT_ITEMS = 3000
NEAREST_ITEMS = 100
POSTINGS = 3000
GROUPS = 50  # for each way of recall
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

    def nearest(column: str) -> list[tuple[float, int, int]]:
        return cursor.execute(
            f"""SELECT {column} <#> %(vector)s::halfvec AS distance, group_id, id FROM search_entry
                WHERE collection_id = ANY(%(collections)s) AND width = {width}
                ORDER BY distance LIMIT {NEAREST_ITEMS}""",
            values,
        ).fetchall()

    # Only the cast column is indexed.
    rows = nearest(f"vector::halfvec({width})") if sum(each.item_count for each in collections) > EXACT_ITEMS else []
    # HNSW gives up on collections that are a small part of all the vectors.
    if len(rows) < NEAREST_ITEMS:
        rows = nearest("vector")
    groups: Recalled = defaultdict(list)
    for _distance, group_id, id in sorted(rows):
        groups[group_id].append(id)
    return dict(list(groups.items())[:GROUPS])


def by_keyword(cursor: sql.Cursor, query: Query) -> tuple[Recalled, dict[int, float]]:
    """Those with the most of the rarest terms, and the rough share of the query that each entry holds."""
    chosen, spent = [], 0
    for postings in sorted(query.postings, key=lambda each: (-query.item_idf[each.term], each.term, each.size)):
        if spent < POSTINGS:
            chosen.append((postings, min(postings.size, POSTINGS - spent)))
            spent += postings.size
    cursor.execute(
        """SELECT ids, groups FROM unnest(%s::int[], %s::uuid[], %s::int[]) wanted (hash, collection, most), LATERAL (
               SELECT array_agg(id) AS ids, array_agg(group_id) AS groups FROM (
                   SELECT id, group_id, collection_id FROM search_entry WHERE terms @> ARRAY[hash] LIMIT most
               ) posting WHERE collection_id = collection
           ) postings""",
        [
            sql.literal([salted(query.hashes[each.term], each.collection_id) for each, _most in chosen]),
            [each.collection_id for each, _most in chosen],
            sql.literal([most for _each, most in chosen]),
        ],
    )
    in_groups: dict[int, float] = defaultdict(float)
    in_items: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    idf, item_idf = (query.idf / query.idf.sum()).tolist(), (query.item_idf / query.item_idf.sum()).tolist()
    for (postings, _most), (ids, groups) in zip(chosen, cursor.fetchall(), strict=True):
        for group_id in set(groups or ()):
            in_groups[group_id] += idf[postings.term]
        for id, group_id in zip(ids or (), groups or (), strict=True):
            in_items[group_id][id] += item_idf[postings.term]
    # A long document has many terms by chance, but seldom in one item.
    best = nlargest(GROUPS, in_groups, key=lambda id: (in_groups[id] + max(in_items[id].values()), -id))
    recalled = {id: nlargest(ITEMS_A_GROUP, in_items[id], key=in_items[id].__getitem__) for id in best}
    return recalled, {id: share for group in in_items.values() for id, share in group.items()}
