import pytest
from django_scopes import scopes_disabled

from apps.knowledge.connectors import service
from apps.knowledge.models import Source
from tests.jobs.helpers import run_jobs


class Connected:
    """A source, made and synced through the API."""

    def __init__(self, api, kind, settings):
        self.api = api
        made = api.post("/knowledge/sources", {"name": kind, "kind": kind, "settings": settings})
        assert made.status_code == 201, made.content
        self.id = made.json()["id"]
        self.path = f"/knowledge/sources/{self.id}"
        run_jobs()

    def sync(self):
        job_id = self.api.post(f"{self.path}/sync").json()["job_id"]
        run_jobs()
        return self.api.get(f"/jobs/{job_id}").json()

    def row(self):
        with scopes_disabled():
            return Source.objects.get(id=self.id)

    def documents(self, field="text"):
        with scopes_disabled():
            return dict(self.row().documents.values_list("key", field))

    def best(self, query):
        hits = self.api.post("/knowledge/search", {"query": query, "source_ids": [self.id], "limit": 1}).json()["hits"]
        return hits[0]["document_key"] if hits else None


@pytest.fixture
def connect(api, operator):
    return lambda kind, settings: Connected(api(operator), kind, settings)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses before retries, which are recorded and not taken."""
    monkeypatch.setattr(service, "sleep", (asked := []).append)
    return asked
