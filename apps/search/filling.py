"""Gives vectors to the items that were stored while there was no model."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from apps.jobs.run import Run
from apps.search import embedding, sql
from apps.search.models import Collection, Entry
from apps.search.storing import settle, vectors_for

BATCH = 500


def unfilled() -> QuerySet[Collection]:
    lacking = Exists(Entry.objects.filter(collection=OuterRef("id"), width=0))
    return Collection.objects.exclude(embedder__name=embedding.NO_MODEL).filter(lacking).select_related("embedder")


def fill(run: Run) -> int:
    collections = [each for each in unfilled() if embedding.is_ready(each.embedder)]
    waiting = Entry.objects.filter(width=0).order_by("id")
    total, done, note = max(waiting.filter(collection__in=collections).count(), 1), 0, _("Embedding")
    for collection in collections:
        while rows := list(waiting.filter(collection=collection).values_list("id", "digest", "text")[:BATCH]):
            texts = {digest: text for _id, digest, text in rows}
            vectors = vectors_for(collection.embedder, texts, lambda _share, n=done: run.progress(n / total, note))[0]  # type: ignore[misc]
            with run.transaction(), sql.cursor() as cursor:
                list(Collection.objects.filter(id=collection.id).select_for_update(no_key=True))
                cursor.executemany(
                    "UPDATE search_entry SET width = %s, vector = %s::halfvec, text = '' WHERE id = %s AND width = 0",
                    [
                        (sql.width_of(vectors[digest]), sql.vector_literal(sql.unpack_vector(vectors[digest])), id)
                        for id, digest, _text in rows
                    ],
                )
                settle(cursor)
            done += len(rows)
    return done
