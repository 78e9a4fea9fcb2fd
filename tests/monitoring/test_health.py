import asyncio
import socket
from threading import Event

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.utils import timezone

from apps.jobs.models import Worker
from apps.project.monitoring import health, patience
from tests.monitoring.conftest import client_at, get

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def loaded():
    """However slow the machine."""
    health.LOADED.ask()


def missing(response):
    assert response.status_code == (503 if "missing" in response.json() else 200)
    return response.json().get("missing")


def test_the_instance_needs_a_worker_and_a_web_process_does_not(client):
    assert (missing(client.get("/healthz")), missing(get("/readyz"))) == ("worker", None)
    Worker.objects.create(name="one", seen_at=timezone.now())
    assert missing(client.get("/healthz")) is None


def test_only_probes_may_be_asked_by_address():
    assert [get(path).status_code for path in ("/livez", "/readyz", "/livez/", "/")] == [200, 200, 400, 400]
    assert [get("/livez", method=method).status_code for method in ("HEAD", "POST")] == [200, 405]


def test_a_process_is_not_ready_before_its_migrations(monkeypatch):
    later = health.latest_migrations() | {("ads", "9999_next_release")}
    monkeypatch.setattr(health, "latest_migrations", lambda: later)
    assert missing(get("/readyz")) == "schema"


def test_a_process_is_not_ready_while_it_loads(monkeypatch):
    done = Event()
    monkeypatch.setattr(health, "LOADED", patience.Question(done.wait))
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0.01)
    response = get("/readyz")
    done.set()
    assert missing(response) == "startup"


def test_it_notices_that_valkey_is_gone(client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    assert [missing(each) for each in (client.get("/healthz"), get("/readyz"), get("/livez"))] == [
        "valkey",
        "valkey",
        None,
    ]


def test_it_does_not_wait_for_a_frozen_valkey(settings, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        settings.REDIS_URL = f"redis://127.0.0.1:{frozen.getsockname()[1]}"
        assert missing(get("/readyz")) == "valkey"
        assert not health.VALKEY.pending.done()
    health.VALKEY.pending.result(), health.SCHEMA.pending.result()


def test_it_notices_that_postgres_is_gone(monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(health.SCHEMA, "ask", refuse)
    assert missing(get("/readyz")) == "postgres"


def test_probes_of_a_frozen_server_share_one_question_until_it_is_abandoned(monkeypatch):
    thawed, asked = Event(), []
    monkeypatch.setattr(health, "SCHEMA", patience.Question(lambda: asked.append(1) or len(asked) > 1 or thawed.wait()))

    @async_to_sync
    async def flood():
        async with client_at() as client:
            return await asyncio.gather(*(client.get("/readyz") for _ in range(30)))

    try:
        with monkeypatch.context() as patch:
            patch.setattr(patience, "PATIENCE_SECONDS", 0.5)
            assert ({each.status_code for each in flood()}, asked) == ({503}, [1])
        monkeypatch.setattr(patience, "ABANDON_SECONDS", 0)
        assert missing(get("/readyz")) is None
    finally:
        thawed.set()
