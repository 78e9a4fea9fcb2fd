"""The real scheduler and worker read a queue with nobody asking them to."""

import json

import httpx
import redis

from tests.instance import eventually
from tests.knowledge.connectors.servers import PASSWORD


def test_a_message_becomes_searchable_and_a_later_one_removes_it(live, queue_port):
    headers = {"Authorization": f"Bearer {live.key(organisation='Queues')}"}
    with (
        redis.Redis("127.0.0.1", queue_port, password=PASSWORD) as broker,
        httpx.Client(base_url=f"{live.url}/api/v1/knowledge", headers=headers, trust_env=False, timeout=60) as api,
    ):
        given = {"transport": "redis", "host": "127.0.0.1", "port": queue_port, "password": PASSWORD, "queue": "docs"}
        source = api.post("/sources", json={"name": "Feed", "kind": "queue", "settings": given}).json()["id"]

        def found():
            hits = api.post("/search", json={"query": "refund", "source_ids": [source]}).json()["hits"]
            return [hit["document_key"] for hit in hits]

        broker.lpush("docs", "not JSON", json.dumps({"op": "upsert", "key": "a", "text": "A refund takes three days."}))
        assert eventually(found) == ["a"]
        broker.lpush("docs", json.dumps({"op": "delete", "key": "a"}))
        eventually(lambda: not found())
        assert "Traceback" not in live.output
        assert "hunter2" not in live.output
        api.delete(f"/sources/{source}").raise_for_status()
