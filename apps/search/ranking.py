"""Scores candidates exactly: a group by its best item's cosine and its coverage, and then the items within it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from uuid import UUID

import numpy as np
from django.db import connection, transaction

from apps.core.memo import Memo
from apps.core.text import storable
from apps.search import recall, sql
from apps.search.bags import Bag, contains, salted
from apps.search.embedding.local import Vectors
from apps.search.likeness import vector_of
from apps.search.models import Collection
from apps.search.query import Query, Term

MOST_HITS, HITS_A_GROUP, MOST_CHARACTERS = 50, 3, 2000
KEYWORD_WEIGHT = 1.5
# Of a group's items, this many are compared with the query besides those that were recalled.
COMPARED = 64
# The terms of this many items are read in each of the leading groups, and of one in each of the others.
LEADING_GROUPS, READ = 6, 10
# With no vector, the cosine that goes with such a coverage on average stands in, so that thresholds keep their meaning.
USUAL_COSINE, COSINE_A_COVERAGE = 0.4, 0.25


@dataclass(frozen=True)
class Hit:
    """score = cosine + keyword weight × coverage. A group's first hit bears the figures of the whole group."""

    key: UUID
    group: UUID
    score: float
    cosine: float | None
    coverage: float
    matched: tuple[str, ...]
    by_vector: bool
    by_keyword: bool


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    terms: list[Term]
    keyword_only: bool


@dataclass
class Passage:
    id: int
    key: UUID
    cosine: float | None
    share: float = 0  # of the query's terms
    matched: tuple[str, ...] = ()


@dataclass
class Candidate:
    id: int
    key: UUID
    collection_id: UUID
    coverage: float
    passages: list[Passage] = field(default_factory=list)
    cosine: float | None = None  # the best of its items'


def search(
    collections: Iterable[Collection],
    query: str,
    limit: int,
    *,
    also: Sequence[str] = (),
    vectors: bool = True,
    keywords: bool = True,
    keyword_weight: float = KEYWORD_WEIGHT,
    groups: Iterable[UUID] = (),
    memo: Memo = None,
) -> Found:
    """Best first. `also` are other words for what the query names; `groups` are scored even if not recalled."""
    text, limit = storable(query[:MOST_CHARACTERS]), min(max(limit, 0), MOST_HITS)
    # Read afresh for their totals, and through the scope, which leaves out any of another organisation.
    chosen = Collection.objects.filter(id__in=[each.id for each in collections], item_count__gt=0)
    searched = list(chosen.select_related("embedder").order_by("id")) if text.strip() else []
    alike = defaultdict(list)
    for collection in searched if vectors else ():
        alike[collection.embedder].append(collection)
    asked = [(vector_of(embedder, text, memo), members) for embedder, members in alike.items()]
    spaces = [(vector, members) for vector, members in asked if vector is not None]
    lacking = len(spaces) < len(asked)
    if not keywords and vectors and not lacking:
        keyword_weight = 0

    with transaction.atomic(), sql.cursor() as cursor:
        connection.cursor().execute(recall.PLANS)
        weighed = Query(cursor, searched, text, also)
        near = [recall.by_vector(cursor, members, vector) for vector, members in spaces]
        worded, shares = recall.by_keyword(cursor, weighed) if weighed.postings and (keywords or lacking) else ({}, {})
        recalled = recall.merged(worded, *near)
        candidates = _candidates(cursor, weighed, searched, list(recalled), list(groups))
        _compare(cursor, candidates, [id for ids in recalled.values() for id in ids], spaces, shares)

        ranked = [each for each in candidates if each.passages]
        ranked.sort(key=lambda each: (-_score(each.cosine, each.coverage, keyword_weight), each.key))
        del ranked[limit:]
        _read(cursor, weighed, ranked, keyword_weight)
        transaction.set_rollback(True)  # which ends PLANS, inside a caller's transaction too

    neighbours = set().union(*near)
    hits = [hit for each in ranked for hit in _hits(each, keyword_weight, each.id in neighbours, each.id in worded)]
    hits.sort(key=lambda hit: -hit.score)
    # The model may be here before the vectors are.
    unfilled = bool(vectors and hits) and all(hit.cosine is None for hit in hits)
    return Found(hits[:limit], weighed.terms, lacking or unfilled)


def _score(cosine: float | None, coverage: float, weight: float) -> float:
    if cosine is None:
        cosine = USUAL_COSINE * min(10 * coverage, 1) + COSINE_A_COVERAGE * min(coverage, 1)
    return cosine + weight * coverage


def _candidates(
    cursor: sql.Cursor, query: Query, collections: Sequence[Collection], ids: list[int], keys: list[UUID]
) -> list[Candidate]:
    rows = cursor.execute(
        """SELECT id, key, collection_id, length, bag FROM search_group WHERE id = ANY(%s::bigint[] || ARRAY(
               SELECT id FROM search_group WHERE collection_id = ANY(%s::uuid[]) AND key = ANY(%s::uuid[])))""",
        [sql.literal(ids), [each.id for each in collections], keys],
    ).fetchall()
    if not rows:
        return []
    counts = np.array([Bag.load(row[4]).count(query.hashes) for row in rows])
    coverages = query.coverage(counts, np.array([row[3] for row in rows], float)).tolist()
    return [Candidate(row[0], row[1], row[2], coverage) for row, coverage in zip(rows, coverages, strict=True)]


def _compare(
    cursor: sql.Cursor,
    candidates: list[Candidate],
    recalled: list[int],
    spaces: list[tuple[Vectors, list[Collection]]],
    shares: dict[int, float],
) -> None:
    """Give each candidate its passages, with their cosines."""
    left = {each.id: each for each in candidates}
    for vector, members in (*spaces, (None, [])):
        ids = {each.id for each in members}
        here = {id: left.pop(id) for id, each in list(left.items()) if vector is None or each.collection_id in ids}
        if not here:
            continue
        cursor.execute(
            f"""SELECT group_id, id, key, CASE WHEN width = %(width)s THEN -(vector <#> %(vector)s::halfvec) END FROM (
                    SELECT entry.* FROM unnest(%(groups)s::bigint[]) wanted, LATERAL (
                        SELECT group_id, id, key, width, vector FROM search_entry WHERE group_id = wanted
                        LIMIT {COMPARED}) entry
                    UNION ALL
                    SELECT group_id, id, key, width, vector FROM search_entry WHERE id = ANY(%(recalled)s::bigint[])
                ) entries""",
            {
                "width": -1 if vector is None else len(vector),
                "vector": None if vector is None else sql.vector_literal(vector),
                "groups": sql.literal(list(here)),
                "recalled": sql.literal(recalled),
            },
        )
        for group_id, id, key, cosine in {row[1]: row for row in cursor.fetchall()}.values():
            if group_id in here:
                here[group_id].passages.append(Passage(id, key, cosine, shares.get(id, 0)))
    for each in candidates:
        each.cosine = max((passage.cosine for passage in each.passages if passage.cosine is not None), default=None)


def _read(cursor: sql.Cursor, query: Query, ranked: list[Candidate], weight: float) -> None:
    """Keep each candidate's likeliest passages, and find exactly which of the query's terms they have."""
    for rank, each in enumerate(ranked):
        each.passages.sort(key=lambda passage: (-_score(passage.cosine, passage.share, weight), passage.id))
        del each.passages[READ if rank < LEADING_GROUPS else 1 :]
    passages = {passage.id: (passage, each.collection_id) for each in ranked for passage in each.passages}
    if not passages or not query.texts:
        return
    rows = cursor.execute(
        "SELECT id, array_send(terms) FROM search_entry WHERE id = ANY(%s::bigint[])", [sql.literal(list(passages))]
    ).fetchall()
    held = [salted(sql.unpack_integers(terms), passages[id][1]) for id, terms in rows]
    present = np.array([contains(hashes, query.hashes) for hashes in held]).reshape(len(rows), len(query.texts))
    for (id, _terms), row, share in zip(rows, present.tolist(), query.item_coverage(present).tolist(), strict=True):
        passage = passages[id][0]
        passage.share, passage.matched = share, tuple(compress(query.texts, row))


def _hits(candidate: Candidate, weight: float, by_vector: bool, by_keyword: bool) -> list[Hit]:
    """The passage that is likeliest to answer stands for its group. The others get their own cosine and share."""
    first, *others = sorted(candidate.passages, key=lambda each: (-_score(each.cosine, each.share, weight), each.id))

    def hit(passage: Passage, cosine: float | None, coverage: float) -> Hit:
        score = _score(cosine, coverage, weight)
        return Hit(passage.key, candidate.key, score, cosine, coverage, passage.matched, by_vector, by_keyword)

    leader = hit(first, candidate.cosine, candidate.coverage)
    followers = [
        hit(each, each.cosine, candidate.coverage * min(each.share / first.share, 1) if first.share else 0)
        for each in others
        if each.cosine is not None or each.matched
    ]
    followers.sort(key=lambda each: -each.score)
    return [leader, *[each for each in followers if each.score <= leader.score][: HITS_A_GROUP - 1]]
