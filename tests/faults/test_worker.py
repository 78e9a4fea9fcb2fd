"""A real worker is killed and a real Valkey emptied, in mid-import."""

import os
import signal

import psycopg
import pytest
import redis

from apps.project.home import Home
from tests.ads.imports.samples import PLAIN
from tests.instance import eventually


@pytest.fixture
def call(live):
    headers = {"Authorization": f"Bearer {live.key('advertiser', 'Faults')}"}
    return lambda method, path, **options: live.http.request(
        method, f"/api/v1{path}", headers=headers, **options
    ).json()


def test_a_killed_worker_and_an_emptied_valkey_lose_nothing_and_repeat_nothing(live, call):
    home = Home(live.home)
    accounts = [call("POST", "/ads/accounts", json={"name": name})["id"] for name in ("Killed", "Lost")]

    def start(account):
        return call("POST", f"/ads/accounts/{account}/imports", files={"file": ("report.csv", PLAIN)})["job_id"]

    def job(job_id):
        return call("GET", f"/jobs/{job_id}")

    with psycopg.connect(home.database_url) as database, redis.Redis.from_url(home.redis_url) as valkey:
        # Holding the account keeps the import waiting inside its transaction.
        database.execute("SELECT FROM ads_adaccount WHERE id = %s FOR NO KEY UPDATE", [accounts[0]])
        killed = start(accounts[0])
        eventually(lambda: job(killed)["note"] == "Storing the figures")
        os.kill(live.pid("worker"), signal.SIGKILL)
        lost = start(accounts[1])
        valkey.flushall()
        assert job(lost)["state"] == "queued"

    eventually(lambda: job(killed)["finished_at"] and job(lost)["finished_at"])
    assert [(job(each)["state"], job(each)["tries"]) for each in (killed, lost)] == [("succeeded", 2), ("succeeded", 1)]
    for account in accounts:
        assert [cut["rows"] for cut in call("GET", f"/ads/accounts/{account}")["coverage"]] == [2]
    eventually(live.healthy)
