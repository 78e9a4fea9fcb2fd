"""Writing to the index: the slow part first and outside any transaction, and then the quick part inside one."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from apps.core.text import storable
from apps.search import embedding, sql
from apps.search.bags import Bag, Hashes, hashes_of, salted
from apps.search.models import Collection, Embedder, Entry, Group
from apps.search.terms import terms_of

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Item:
    key: UUID
    text: str


@dataclass(frozen=True)
class ReadItem:
    key: UUID
    text: str
    digest: UUID
    hashes: Hashes  # sorted, each once


@dataclass(frozen=True)
class ReadGroup:
    items: list[ReadItem]
    bag: Bag
    length: int


@dataclass(frozen=True)
class Prepared:
    collection: Collection
    groups: dict[UUID, ReadGroup]
    vectors: dict[UUID, bytes]  # by digest
    embedded: int = 0
    again: bool = False


def prepare(
    collection: Collection,
    groups: Mapping[UUID, Sequence[Item]],
    progress: Progress = lambda _fraction: None,
    again: bool = False,
) -> Prepared:
    """Embed the texts that the organisation has no vector of, or with `again` all of them."""
    read = {key: _read(collection.embedder_id, items) for key, items in groups.items()}
    texts = {item.digest: item.text for group in read.values() for item in group.items}
    vectors, embedded = vectors_for(collection.embedder, texts, progress, again)
    return Prepared(collection, read, vectors, embedded, again)


def vectors_for(
    embedder: Embedder, texts: Mapping[UUID, str], progress: Progress, again: bool = False
) -> tuple[dict[UUID, bytes], int]:
    """The vectors that can be had now, by digest, and how many of them are new."""
    ready = embedding.is_ready(embedder)
    vectors = {} if again and ready else _known(texts)
    missing = [digest for digest in texts if digest not in vectors] if ready else []
    if missing:
        made = embedding.embed(embedder, [texts[digest] for digest in missing], progress)
        vectors |= zip(missing, map(sql.pack_vector, made), strict=True)
    return vectors, len(missing)


def stored_vectors(embedder: Embedder, texts: Iterable[str]) -> dict[str, NDArray[np.float32]]:
    """By text, for those that any of the embedder's collections holds. Nothing is embedded."""
    wanted = {_digest(embedder.id, text): text for text in texts}
    return {wanted[digest]: sql.unpack_vector(vector) for digest, vector in _known(wanted).items()}


def _known(digests: Iterable[UUID]) -> dict[UUID, bytes]:
    with sql.cursor() as cursor:
        cursor.execute(
            """SELECT wanted, halfvec_send(vector) FROM unnest(%s::uuid[]) wanted,
               LATERAL (SELECT vector FROM search_entry WHERE digest = wanted AND width > 0 LIMIT 1) known""",
            [list(digests)],
        )
        return dict(cursor.fetchall())


def _digest(embedder_id: UUID, text: str) -> UUID:
    # An embedder belongs to one organisation, so no vector passes from one to another.
    return UUID(bytes=hashlib.sha256(embedder_id.bytes + text.encode()).digest()[:16])


def _read(embedder_id: UUID, items: Sequence[Item]) -> ReadGroup:
    read, parts = [], [hashes_of([])]
    for item in {item.key: item for item in items}.values():
        text = storable(item.text)
        parts.append(hashes_of(terms_of(text)))
        read.append(ReadItem(item.key, text, _digest(embedder_id, text), np.unique(parts[-1])))
    return ReadGroup(read, Bag.of(parts), sum(map(len, parts)))


def remove(collection: Collection, groups: Iterable[UUID]) -> None:
    store(Prepared(collection, dict.fromkeys(groups, _read(collection.embedder_id, [])), {}))


@transaction.atomic
def store(prepared: Prepared) -> None:
    """Replace those groups. An item whose key and text are unchanged keeps its row."""
    collection = Collection.objects.select_for_update(no_key=True).get(id=prepared.collection.id)
    old = list(Group.objects.filter(collection=collection, key__in=prepared.groups))
    new = [
        Group(collection=collection, key=key, item_count=len(group.items), length=group.length, bag=group.bag.dump())
        for key, group in prepared.groups.items()
        if group.items
    ]
    Group.objects.filter(id__in=[group.id for group in old if not prepared.groups[group.key].items]).delete()
    Group.objects.bulk_create(
        new,
        update_conflicts=True,
        unique_fields=["collection", "key"],
        update_fields=["item_count", "length", "bag"],
    )

    wanted = {(group.id, item.key, item.digest): item for group in new for item in prepared.groups[group.key].items}
    stale = []
    entries = Entry.objects.filter(group__in=[group.id for group in old])
    for id, width, group_id, key, digest in entries.values_list("id", "width", "group_id", "key", "digest"):
        improved = digest in prepared.vectors and (prepared.again or not width)
        if improved or wanted.pop((group_id, key, digest), None) is None:
            stale.append(id)

    with sql.cursor() as cursor:
        cursor.execute(
            "DELETE FROM search_entry WHERE id = ANY(%s::bigint[]) RETURNING array_send(terms)", [sql.literal(stale)]
        )
        gone = [salted(sql.unpack_integers(terms), collection.id) for (terms,) in cursor.fetchall()]
        _insert(cursor, collection, [(group_id, item) for (group_id, *_), item in wanted.items()], prepared.vectors)
        _recount(
            cursor,
            collection,
            groups=([Bag.load(group.bag).hashes for group in new], [Bag.load(group.bag).hashes for group in old]),
            items=([item.hashes for item in wanted.values()], gone),
        )
    collection.group_count += len(new) - len(old)
    collection.item_count += len(wanted) - len(gone)
    collection.length += sum(group.length for group in new) - sum(group.length for group in old)
    collection.save(update_fields=["group_count", "item_count", "length"])


def _insert(
    cursor: sql.Cursor, collection: Collection, items: list[tuple[int, ReadItem]], vectors: Mapping[UUID, bytes]
) -> None:
    with cursor.copy(
        """COPY search_entry (collection_id, group_id, key, digest, width, vector, text, terms)
           FROM STDIN (FORMAT BINARY)"""
    ) as copy:
        copy.set_types(["uuid", "int8", "uuid", "uuid", "int2", "bytea", "text", "bytea"])
        for group_id, item in items:
            vector, terms = vectors.get(item.digest), sql.pack_integers(salted(item.hashes, collection.id))
            text = "" if vector else item.text
            copy.write_row((collection.id, group_id, item.key, item.digest, sql.width_of(vector), vector, text, terms))
    settle(cursor)


def settle(cursor: sql.Cursor) -> None:
    """GIN takes new rows into an unsorted list, which every look-up of a term would have to read."""
    cursor.execute("SELECT gin_clean_pending_list('entry_terms')")


Change = tuple[list[Hashes], list[Hashes]]  # the terms of those that came, and of those that went


def _recount(cursor: sql.Cursor, collection: Collection, groups: Change, items: Change) -> None:
    sides = [np.concatenate([hashes_of([]), *side]) for side in (*groups, *items)]
    terms = np.unique(np.concatenate(sides))
    counts = [np.bincount(terms.searchsorted(side), minlength=len(terms)) for side in sides]
    by_group, by_item = counts[0] - counts[1], counts[2] - counts[3]
    changed = (by_group != 0) | (by_item != 0)
    cursor.execute(
        """INSERT INTO search_frequency AS old (collection_id, term, group_count, item_count)
           SELECT %s, * FROM unnest(%s::int[], %s::int[], %s::int[])
           ON CONFLICT (collection_id, term) DO UPDATE
           SET group_count = old.group_count + excluded.group_count,
               item_count = old.item_count + excluded.item_count""",
        [collection.id, *(sql.literal(column[changed]) for column in (terms, by_group, by_item))],
    )
    if (by_group < 0).any():
        cursor.execute(
            "DELETE FROM search_frequency WHERE collection_id = %s AND term = ANY(%s::int[]) AND group_count = 0",
            [collection.id, sql.literal(terms[by_group < 0])],
        )
