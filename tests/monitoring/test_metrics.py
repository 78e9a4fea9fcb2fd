from datetime import timedelta
from uuid import uuid4

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from apps.agents.turns import run_turn
from apps.agents.workflow import open_turn
from apps.core import lanes
from apps.core.errors import Busy
from apps.jobs.models import Job, Worker
from apps.project.monitoring import gauges, scraping
from apps.project.monitoring.door import Monitored
from apps.tickets.models import Ticket
from apps.traces.models import Trace
from tests.monitoring.conftest import BEARER, TOKEN, Scrape, get


def test_metrics_are_off_without_a_token():
    assert get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("sent", [b"", b"Bearer", b"Bearer wrong", f"Basic {TOKEN}".encode(), "Bearer 口令".encode()])
def test_the_token_must_be_sent(settings, sent):
    settings.METRICS_TOKEN = TOKEN
    assert get("/metrics", headers={"Authorization": sent}).status_code == 401


def test_requests_are_counted_by_pattern_and_never_by_address(scrape):
    before, trace_id = scrape(), uuid4()
    get(f"/traces/{trace_id}/?q=private", "localhost")
    get("/private", "localhost", "PRIVATE")
    get("/mcp", "localhost")
    after = scrape()
    for labels in (
        {"route": "/traces/<uuid:trace_id>/", "method": "GET", "status": "302"},
        {"route": "other", "method": "other", "status": "404"},
        {"route": "/mcp", "status": "401"},
    ):
        assert after("http_requests_total", **labels) - before("http_requests_total", **labels) == 1, labels
    assert after("http_request_seconds_count") - before("http_request_seconds_count") == 3
    assert "private" not in after.text.lower()
    assert str(trace_id) not in after.text


def test_turns_tools_and_tokens_agree_with_the_traces(scrape, ask, scripted, organisation):
    before = scrape()
    ask("昨天花了多少")
    scripted(input_price=2, output_price=8).play(("reply", {"text": "Hello there."}))
    ask("write me a limerick on the moon")
    after = scrape()

    def rise(name, **labels):
        return after(name, **labels) - before(name, **labels)

    with scope(organisation=organisation):
        plain, modelled = Trace.objects.order_by("created_at")
    assert rise("turn_seconds_count", route="workflow", status="success") == 1
    assert rise("turn_seconds_count", route="policy") == 1
    assert rise("turn_seconds_sum") == pytest.approx((plain.duration_ms + modelled.duration_ms) / 1000)
    assert rise("tool_call_seconds_count", tool="query_reports", status="success") == 1
    assert rise("model_tokens_total", kind="prompt") == modelled.prompt_tokens > 0
    assert rise("model_cost_total") == pytest.approx(modelled.cost)
    assert modelled.cost > 0


def test_a_turn_is_in_flight_until_it_is_stopped(scrape, advertiser, account):
    before = scrape()
    with scope(organisation=advertiser.organisation):
        running = run_turn(open_turn(advertiser, "昨天花了多少", None, account.id))
        next(running)
        assert scrape()("turns_in_flight") == before("turns_in_flight") + 1
        running.close()
    after = scrape()
    assert after("turns_in_flight") == before("turns_in_flight")
    assert after("turn_seconds_count", status="stopped") == before("turn_seconds_count", status="stopped") + 1


def test_refusals_and_sockets_are_counted(scrape, settings):
    before, seen = scrape(), []
    settings.TURN_THREADS = 0
    with pytest.raises(Busy):
        lanes.check_room()

    async def chat(_scope, _receive, send):
        await send({"type": "websocket.accept"})
        raise ConnectionError

    async def send(_message):
        seen.append(Scrape(scraping.exposition().content.decode())("sockets"))

    with pytest.raises(ConnectionError):
        async_to_sync(Monitored(chat))({"type": "websocket"}, None, send)
    after = scrape()
    assert (seen, after("sockets")) == ([before("sockets") + 1], before("sockets"))
    assert after("busy_refusals_total") == before("busy_refusals_total") + 1


def test_the_backlog_is_the_whole_instances(scrape, operator, stranger):
    now, minute = timezone.now(), timedelta(minutes=1)
    with scopes_disabled():
        for member in (operator, stranger):
            owner = {"organisation": member.organisation}
            for state, minutes in (("queued", -5), ("queued", 5), ("running", -60), ("failed", -90)):
                Job.objects.create(**owner, state=state, due_at=now + minutes * minute)
            for number, (state, minutes) in enumerate((("open", -1), ("open", 5), ("resolved", -1))):
                Ticket.objects.create(**owner, number=number, state=state, deadline=now + minutes * minute)
    Worker.objects.create(name="alive", seen_at=now + minute)
    Worker.objects.create(name="dead", seen_at=now - minute)
    read = scrape()
    assert [read("instance_jobs", state=state) for state in ("due", "delayed", "running")] == [2, 2, 2]
    assert 300 <= read("instance_job_wait_seconds") < 3600
    assert [read(name) for name in ("instance_workers", "instance_overdue_tickets", "db_up")] == [1, 2, 1]
    assert read("db_pool_max") >= read("db_pool_size") > 0


def test_without_the_database_a_process_still_tells_of_itself(scrape, monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(gauges.BACKLOG, "ask", refuse)
    text = scrape().text
    assert "adsteward_db_up 0.0" in text
    assert "adsteward_turns_in_flight" in text
    assert "adsteward_instance_" not in text


def test_a_worker_serves_its_own_counts(scrape, caplog):
    with scraping.serve_for_worker("127.0.0.1:0") as server, httpx.Client(trust_env=False, verify=False) as client:
        address = f"127.0.0.1:{server.server_port}"
        try:
            assert client.get(f"http://{address}/metrics").status_code == 401
            text = client.get(f"http://{address}/metrics", headers=BEARER).text
            assert scraping.serve_for_worker(address) is None
        finally:
            server.shutdown()
    assert "adsteward_model_cost_total" in text
    assert "adsteward_instance_" not in text
    assert "ADSTEWARD_WORKER_METRICS" in caplog.text
