import pytest

from apps.core.errors import Problem
from apps.knowledge.connectors import CONNECTORS
from apps.knowledge.connectors.base import Connector, Listed
from tests.jobs.helpers import run_jobs

REFUNDS = "# Refunds\n\nUnused balance is refunded within seven working days. A voucher is never refunded."
INVOICES = (
    "# Invoices\n\nInvoices are issued on the fifth of each month.\n\n## Titles\n\nThe title must match the licence."
)


class Base:
    """An operator's knowledge base, through the API."""

    def __init__(self, client):
        self.client = client

    def done(self, response):
        assert response.status_code == 202, response.text
        run_jobs()
        return self.client.get(f"/jobs/{response.json()['job_id']}").json()

    def source(self, kind="upload", **options):
        response = self.client.post("/knowledge/sources", {"name": "Help", "kind": kind, **options})
        assert response.status_code == 201, response.text
        run_jobs()
        return f"/knowledge/sources/{response.json()['id']}"

    def add(self, source, **texts):
        documents = [{"key": key, "title": key.title(), "text": text} for key, text in texts.items()]
        return self.done(self.client.post(f"{source}/documents", {"documents": documents}))

    def hits(self, query, **options):
        response = self.client.post("/knowledge/search", {"query": query, **options})
        assert response.status_code == 200, response.text
        return response.json()["hits"]

    def keys(self, query, **options):
        return list(dict.fromkeys(hit["document_key"] for hit in self.hits(query, **options)))

    def documents(self, source):
        return {item["key"]: item for item in self.client.get(f"{source}/documents").json()["items"]}


@pytest.fixture
def base(api, operator):
    return Base(api(operator))


@pytest.fixture
def source(base):
    source = base.source()
    base.add(source, refunds=REFUNDS, invoices=INVOICES)
    return source


class Remote:
    """A source whose pages a test can change. A page that is an exception fails; `cut` ends the listing early."""

    def __init__(self):
        self.pages, self.fetched, self.cut = {"refunds": REFUNDS, "invoices": INVOICES}, [], None

    def listing(self, settings):
        for number, (key, page) in enumerate(self.pages.items()):
            if number == self.cut:
                raise Problem("The listing broke off.")
            yield Listed(key, key.title(), lambda key=key: self.fetch(key), version=str(hash(page)))

    def fetch(self, key):
        self.fetched.append(key)
        if isinstance(self.pages[key], Exception):
            raise self.pages[key]
        return self.pages[key]


@pytest.fixture
def remote(monkeypatch, base):
    remote = Remote()
    monkeypatch.setitem(CONNECTORS, "remote", Connector("remote", "Remote", "", listing=remote.listing))
    remote.source = base.source("remote")
    remote.sync = lambda: base.done(base.client.post(f"{remote.source}/sync"))
    return remote
