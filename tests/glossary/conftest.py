import pytest

from apps.knowledge.actions.documents import write_document
from apps.knowledge.actions.sources import create_source


@pytest.fixture
def source(scoped, operator):
    return create_source(operator, "Handbook", "upload")


@pytest.fixture
def secrets(scoped, operator):
    return create_source(operator, "Plans", "upload", staff_only=True)


@pytest.fixture
def write(operator, source):
    """`write(key, text)` makes or changes a document, and indexes it."""
    return lambda key, text, into=source: write_document(operator, into, key, key, text)
