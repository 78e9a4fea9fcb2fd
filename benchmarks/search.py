"""How fast articles are indexed, and how a search's time grows from 10,000 chunks to 100,000.

The articles are the shipped ones under new titles, and are really embedded. The 100,000 chunks are generated Chinese
and are not, which would take half an hour: their vectors are drawn around those of the articles' sentences.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, count, cycle, islice
from uuid import uuid4

import numpy as np
import rjieba
from django.db import connection

from apps.accounts.models import Member
from apps.jobs.worker import execute
from apps.knowledge import documents, help
from apps.knowledge.actions.sources import new_source
from apps.knowledge.candidates import Retrieval
from apps.knowledge.indexing import indexed_text
from apps.knowledge.models import Document, Passage, Source
from apps.knowledge.pipeline import Pipeline
from apps.knowledge.retrieval import retrieve
from apps.search import embedding, index, sql
from apps.search.embedders import current_embedder
from apps.search.models import Embedder
from benchmarks.harness import fetch_embedder, instance, interleaved, ratio, sized

ARTICLES, CHUNKS_A_DOCUMENT, QUERIES = sized(100, 4), 10, sized(300, 10)
SMALL, LARGE = sized(10_000, 5000), sized(100_000, 10_000)
TABLES = ("search_collection", "search_group", "search_entry", "search_frequency")


def indexing(operator: Member) -> bool:
    embedder, numbers, texts = current_embedder(operator.organisation_id), count(), []

    def ours() -> None:
        source = new_source(operator.organisation, "Help", "written", Pipeline())
        # A title begins each of its chunks, so no vector can be used again.
        articles = [
            each.model_copy(update={"key": str(number), "title": f"{each.title} {number}"})
            for each, number in zip(islice(cycle(help.articles()), ARTICLES), numbers, strict=False)
        ]
        execute((job := documents.receive(source, articles)).id)
        job.refresh_from_db()
        assert job.result["indexed"] == ARTICLES, job.error
        assert job.result["embedded"] >= ARTICLES

    ours()
    texts += [indexed_text(each.document, each) for each in Passage.objects.select_related("document")]
    whole, bare = interleaved(3, ours, lambda: embedding.embed(embedder, texts))
    return ratio(f"{ARTICLES} articles ({len(texts):,} chunks), against embedding alone", whole, bare, 1.5)


class Corpus:
    """Words follow Zipf's law: the articles' own, then invented ones. A fifth of a document is of its own 30 words."""

    def __init__(self, embedder: Embedder) -> None:
        self.random, self.numbers = random.Random(1), np.random.default_rng(1)
        text = "".join(each.text for each in help.articles() if each.key.startswith("zh/"))
        own = Counter(word for run in re.findall("[一-鿿]+", text) for word in rjieba.cut(run))
        characters = list(dict.fromkeys([*"".join(own), *map(chr, range(0x4E00, 0x4E00 + 3000))]))
        weights = list(accumulate(1 / (rank + 50) for rank in range(len(characters))))
        invented = ["".join(self.random.choices(characters, cum_weights=weights, k=2 + n % 2)) for n in range(50_000)]
        self.words = [*(word for word, _times in own.most_common()), *invented]
        self.weights = list(accumulate(1 / (rank + 2) for rank in range(len(self.words))))
        self.real = embedding.embed(embedder, re.findall("[^。\n]{15,}", text)[:1000])
        self.queries: list[str] = []

    def document(self) -> list[str]:
        topic = self.random.sample(self.words[200:], 30)
        chunks = []
        for _ in range(CHUNKS_A_DOCUMENT):
            words = self.random.choices(self.words, cum_weights=self.weights, k=84) + self.random.choices(topic, k=21)
            self.random.shuffle(words)
            clauses = ["".join(words[at : at + 7]) for at in range(0, len(words), 7)]
            chunks.append("".join(topic[:3]) + "\n" + "，".join(clauses) + "。")
        self.queries.append(f"请问{clauses[0]}怎么设置")
        return chunks

    def vectors(self) -> np.ndarray:
        """A document lies between two real sentences. Its chunks scatter along the directions in which those differ."""
        mixes = self.numbers.normal(size=(CHUNKS_A_DOCUMENT + 1, len(self.real))) / np.sqrt(len(self.real))
        shared, *own = mixes.astype(np.float32) @ (self.real - self.real.mean(axis=0))
        vectors = self.numbers.choice(self.real, 2).mean(axis=0) + 0.5 * shared + 0.6 * np.array(own)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def grow(source: Source, corpus: Corpus, chunks: int) -> None:
    """Through the product's own `prepare` and `store`, except that HNSW is built at the end, which is quicker."""
    collection, owner = source.collection, {"organisation": source.organisation}
    embedder, collection.embedder = collection.embedder, Embedder(name=embedding.NO_MODEL)
    with connection.cursor() as cursor:
        (definition,) = cursor.execute("SELECT pg_get_indexdef('entry_vector_384'::regclass)").fetchone()
        cursor.execute("DROP INDEX entry_vector_384")
        for _ in range(chunks // CHUNKS_A_DOCUMENT // 500):
            made = Document.objects.bulk_create(Document(source=source, key=uuid4().hex, **owner) for _ in range(500))
            passages = {
                each.id: [
                    Passage(document=each, collection=collection, position=position, text=text, **owner)
                    for position, text in enumerate(corpus.document())
                ]
                for each in made
            }
            Passage.objects.bulk_create([each for group in passages.values() for each in group], batch_size=1000)
            items = {id: [index.Item(each.id, each.text) for each in group] for id, group in passages.items()}
            prepared = index.prepare(collection, items)
            vectors = {
                item.digest: sql.pack_vector(vector)
                for group in prepared.groups.values()
                for item, vector in zip(group.items, corpus.vectors(), strict=True)
            }
            index.store(replace(prepared, vectors=vectors))
        cursor.execute(f"SET maintenance_work_mem = '500MB'; {definition}; ANALYZE")
    collection.embedder = embedder


def set_aside() -> None:
    """Copy the index as it is to another schema, so that both sizes can be timed in turn."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA small")
        for table in TABLES:
            cursor.execute(f"CREATE TABLE small.{table} AS SELECT * FROM {table}")
            listed = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename = %s"
            for (definition,) in cursor.execute(listed, [table]).fetchall():
                cursor.execute(definition.replace(" ON public.", " ON small."))


def searching(operator: Member, source: Source, queries: list[str]) -> bool:
    """The queries are of documents that both sizes hold. Each way of searching is at a different one of them."""
    collection, starts = source.collection, count(0, QUERIES // 5)

    def bare(query: str) -> None:
        vector = sql.vector_literal(embedding.embed_query(collection.embedder, query))
        with connection.cursor() as cursor:
            cursor.execute(
                """SELECT key FROM search_entry WHERE width = 384
                   ORDER BY vector::halfvec(384) <#> %s::halfvec LIMIT 10""",
                [vector],
            )
            assert len(cursor.fetchall()) == 10

    def index_alone(query: str) -> None:
        assert len(index.search([collection], query, 50).hits) == 50

    def whole(query: str) -> None:
        assert len(retrieve(operator, query, [source], Retrieval(), 10).hits) == 10

    def timed(work: Callable[[str], None], schemas: str) -> Callable[[], None]:
        asked = islice(cycle(queries), next(starts), None)

        def once() -> None:
            connection.cursor().execute(f"SET search_path = {schemas}")
            work(next(asked))

        return once

    works = [timed(work, schemas) for work in (index_alone, whole) for schemas in ("small, public", "public")]
    works.append(timed(bare, "public"))
    interleaved(20, *works)
    index_small, index_large, whole_small, whole_large, least = interleaved(QUERIES, *works)
    return all(
        [
            ratio(f"the index at {LARGE:,} chunks, against a bare embed and HNSW query", index_large, least, 5),
            ratio(f"the index at {LARGE:,} chunks, against {SMALL:,}", index_large, index_small, 3),
            ratio(f"knowledge retrieval at {LARGE:,} chunks, against the bare query", whole_large, least, 5),
            ratio(f"knowledge retrieval at {LARGE:,} chunks, against {SMALL:,}", whole_large, whole_small, 3),
        ]
    )


def filled(operator: Member) -> tuple[Source, list[str]]:
    for old in Source.objects.all():
        documents.remove(old, old.documents.all())
    source = new_source(operator.organisation, "Generated", "written", Pipeline())
    corpus = Corpus(source.collection.embedder)
    grow(source, corpus, SMALL)
    set_aside()
    grow(source, corpus, LARGE - SMALL)
    return source, corpus.queries[:QUERIES]


def main() -> bool:
    fetch_embedder()
    with instance() as operator:
        return all([indexing(operator), searching(operator, *filled(operator))])


if __name__ == "__main__":
    sys.exit(not main())
