"""The real scheduler and worker read a queue with nobody asking them to."""

import json

import redis

from tests.instance import Instance, eventually
from tests.knowledge.connectors import servers


def test_a_message_becomes_searchable_and_a_later_one_removes_it(certificate):
    with (
        servers.valkey(certificate) as (port, _tls_port),
        redis.Redis("127.0.0.1", port, password=servers.PASSWORD) as broker,
        Instance("--no-demo", environment={"ADSTEWARD_ALLOW_HOSTS": f"127.0.0.1:{port}"}) as live,
    ):
        live.http.headers["Authorization"] = f"Bearer {live.key(organisation='Queues')}"
        given = {"transport": "redis", "host": "127.0.0.1", "port": port, "password": servers.PASSWORD, "queue": "docs"}
        made = live.http.post("/api/v1/knowledge/sources", json={"name": "Feed", "kind": "queue", "settings": given})

        def found():
            search = {"query": "refund", "source_ids": [made.json()["id"]]}
            hits = live.http.post("/api/v1/knowledge/search", json=search).json()["hits"]
            return [hit["document_key"] for hit in hits]

        broker.lpush("docs", "not JSON", json.dumps({"op": "upsert", "key": "a", "text": "A refund takes three days."}))
        assert eventually(found) == ["a"]
        broker.lpush("docs", json.dumps({"op": "delete", "key": "a"}))
        eventually(lambda: not found())
        assert "Traceback" not in live.output
        assert "hunter2" not in live.output
