import json
from uuid import NAMESPACE_OID, uuid5

import numpy as np
import pytest

from apps.search import index
from apps.search.bags import hashes_of
from apps.search.models import Embedder
from apps.search.terms import terms_of
from tests.loopback import Reply
from tests.search.tiny import write_model


class Shelf:
    """A collection whose groups go by name, and whose items by their text."""

    def __init__(self, organisation):
        self.collection, self.names = index.create_collection(organisation), {}

    def id(self, name):
        self.names[key := uuid5(NAMESPACE_OID, name)] = name
        return key

    def put(self, groups, **options):
        items = {
            self.id(name): [index.Item(self.id(text), text) for text in ([texts] if isinstance(texts, str) else texts)]
            for name, texts in groups.items()
        }
        index.store(prepared := index.prepare(self.collection, items, **options))
        return prepared

    def search(self, query, limit=10, **options):
        return index.search([self.collection], query, limit, **options)

    def groups(self, query, limit=10, **options):
        return list(dict.fromkeys(self.names[hit.group] for hit in self.search(query, limit, **options).hits))

    def texts(self, query, limit=10, **options):
        return [self.names[hit.key] for hit in self.search(query, limit, **options).hits]


@pytest.fixture
def shelf(scoped):
    """`shelf()` makes a collection with the model then in use."""

    def make(groups=None):
        made = Shelf(scoped)
        if groups:
            made.put(groups)
        return made

    return make


def word_vector(text, size=48):
    """Texts that share terms are near each other."""
    return (np.bincount(hashes_of(terms_of(text)) % size, minlength=size) + 0.01).tolist()


@pytest.fixture
def endpoint(serve):
    """An OpenAI-compatible server, which answers in the opposite order."""
    server = serve()

    def embeddings(asked):
        rows = [{"index": n, "embedding": word_vector(text)} for n, text in enumerate(json.loads(asked.body)["input"])]
        return Reply({"data": rows[::-1]})

    server.routes["/v1/embeddings"] = embeddings
    server.base = f"{server.url}/v1"
    return server


@pytest.fixture
def remote(scoped, endpoint):
    Embedder.objects.create(organisation=scoped, name="words", url=endpoint.base, in_use=True)
    return endpoint


@pytest.fixture
def cache(settings, tmp_path):
    settings.MODEL_CACHE = tmp_path / "models"
    return settings.MODEL_CACHE


@pytest.fixture
def folder(tmp_path):
    return write_model(tmp_path / "tiny")
