import json
import socket
from unittest.mock import Mock

import amqp
import pytest
import redis
from django.db.models.functions import Now
from django.template.loader import render_to_string
from django_scopes import scopes_disabled
from kombu import Connection
from kombu.transport import pyamqp

from apps.jobs.models import Job
from apps.knowledge import documents
from apps.knowledge.connectors import brokers, draining, tasks
from apps.knowledge.models import Source
from tests.jobs.helpers import run_jobs
from tests.knowledge.connectors import servers


def upsert(key, text):
    return {"op": "upsert", "key": key, "text": text}


@pytest.fixture(scope="module")
def ports(certificate):
    with servers.valkey(certificate) as ports:
        yield ports


@pytest.fixture
def broker(ports):
    with redis.Redis("127.0.0.1", ports[0], db=3, password=servers.PASSWORD) as broker:
        broker.flushdb()
        yield broker


@pytest.fixture
def push(broker):
    return lambda *all: broker.lpush("docs", *(each if isinstance(each, bytes) else json.dumps(each) for each in all))


@pytest.fixture
def send(broker, ports):
    """As kombu does, in its envelope."""
    login = {"port": ports[0], "password": servers.PASSWORD, "virtual_host": "3"}
    with Connection("127.0.0.1", transport="redis", **login) as connection:
        yield lambda body, **options: connection.Producer().publish(body, routing_key="docs", **options)


@pytest.fixture
def given(ports, allow):
    allow(ports[0])
    allow(ports[1])
    server = {"transport": "redis", "host": "127.0.0.1", "port": ports[0], "database": "3"}
    return server | {"password": servers.PASSWORD, "queue": "docs"}


@pytest.fixture
def turns(monkeypatch, django_capture_on_commit_callbacks):
    """`turns()` is a tick, and gives the arguments of the tasks that it sends."""

    def tick():
        monkeypatch.setattr(tasks, "_send", (sent := []).extend)
        with scopes_disabled(), django_capture_on_commit_callbacks(execute=True):
            tasks.look_at_queues()
        return sent

    return tick


@pytest.fixture
def look(turns):
    def look():
        for turn in turns():
            tasks.drain_queue(*turn)
        run_jobs()

    return look


def let_time_pass():
    with scopes_disabled():
        Source.objects.update(queue_due_at=Now())


def status(source):
    return source.api.get(source.path).json()["queue_status"]


def test_upserts_and_deletes_are_indexed_in_their_order(given, connect, send, push, broker, look):
    source = connect("queue", given)
    send(upsert("refunds", "A refund takes three days.") | {"title": "退款"})
    send(upsert("urgent", "Read this first."), priority=9)
    push(upsert(7, "Raise a bid slowly."))
    look()
    assert source.best("refund") == "refunds"
    assert source.documents("title") == {"refunds": "退款", "urgent": "urgent", "7": "7"}

    push(upsert(7, "First."), {"op": "delete", "key": 7}, upsert(7, "First."), {"op": "delete", "key": "urgent"})
    push(upsert("refunds", "Changed."), {"op": "delete", "key": "refunds"})
    look()
    assert source.documents() == {"7": "First."}
    assert (broker.keys(), status(source)["received"]) == ([], 9)


def test_an_empty_queue_makes_no_job(given, broker, connect, look):
    source = connect("queue", given)
    look()
    assert status(source)["error"] == ""
    with scopes_disabled():
        assert not Job.objects.filter(kind__startswith="knowledge.").exists()


def test_bad_messages_are_shown_and_hold_up_nothing(given, connect, send, push, broker, look):
    source = connect("queue", given)
    send(upsert("pickled", "text"), serializer="pickle")
    push(b"<b>\xff\0", b"[" * 100_000, [1], {"op": "drop", "key": "a"}, {"op": "upsert", "key": "a"}, upsert("\0", "a"))
    push({"body": "?", "properties": 1}, upsert("good", "It\0 arrived."))
    look()
    assert source.documents() == {"good": "It arrived."}
    shown = status(source)
    assert (shown["received"], shown["rejected"], broker.keys()) == (1, 8, [])
    assert {"It is not JSON.", "text: Field required"} < {each["reason"] for each in shown["rejections"]}
    page = render_to_string("knowledge/queue_status.html", {"source": source.row()})
    assert "&lt;b&gt;" in page
    assert "text: Field required" in page


def test_messages_stay_in_order_until_they_are_stored(given, connect, push, broker, look, monkeypatch):
    source = connect("queue", given)
    push(upsert("a", "Old."), upsert("a", "New."))
    before = broker.lrange("docs", 0, -1)
    with monkeypatch.context() as patch:
        patch.setattr(documents, "start_indexing", lambda *arguments: 1 / 0)
        look()
    assert "ZeroDivisionError" in status(source)["error"]
    assert (source.documents(), broker.lrange("docs", 0, -1)) == ({}, before)
    let_time_pass()
    look()
    assert source.documents() == {"a": "New."}


def test_a_backlog_is_taken_in_batches(given, connect, push, broker, look, monkeypatch):
    monkeypatch.setattr(draining, "BATCH_MESSAGES", 2)
    source = connect("queue", given)
    push(*(upsert(key, "Text.") for key in "abc"))
    look()
    assert (set(source.documents()), broker.llen("docs")) == ({"a", "b"}, 1)


def test_a_queue_has_one_reader_and_an_overtaken_one_stores_nothing(given, connect, push, broker, turns, monkeypatch):
    source = connect("queue", given)
    push(upsert("a", "Text."))
    [turn] = turns()
    assert turns() == []
    real = draining.settings_of
    monkeypatch.setattr(draining, "settings_of", lambda source: let_time_pass() or real(source))
    tasks.drain_queue(*turn)
    assert (source.documents(), broker.llen("docs")) == ({}, 1)


def test_a_wrong_password_is_shown_and_tried_again_only_later(given, broker, connect, look, turns):
    source = connect("queue", given | {"password": "not hunter2"})
    look()
    assert "invalid username-password pair" in status(source)["error"]
    assert turns() == []
    source.api.patch(source.path, {"settings": {"password": servers.PASSWORD}})
    let_time_pass()
    look()
    assert status(source)["error"] == ""


@pytest.mark.parametrize("transport", ["redis", "amqp"])
def test_our_own_broker_is_never_read(given, connect, look, settings, transport):
    settings.OWN_SERVERS = [("localhost", given["port"])]
    source = connect("queue", given | {"transport": transport})
    look()
    assert "AdSteward's own" in status(source)["error"]


def test_tls_checks_the_authority_and_the_name(given, ports, broker, connect, look, certificate, monkeypatch):
    secure = given | {"port": ports[1], "tls": True}
    named, unnamed = connect("queue", secure | {"host": "localhost"}), connect("queue", secure)
    look()
    assert "certificate verify failed" in status(named)["error"]
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    let_time_pass()
    look()
    assert status(named)["error"] == ""
    assert "mismatch" in status(unnamed)["error"]


def test_over_amqp_a_bad_message_is_dead_lettered_and_a_good_one_acknowledged(given, connect, look, monkeypatch):
    """The broker is a mock here. Its empty body is text, as the driver gives it."""
    messages = [amqp.Message(""), amqp.Message(json.dumps(upsert("a", "Text.")).encode())]
    for tag, message in enumerate(messages, 1):
        message.delivery_info = {"delivery_tag": tag}
    channel = Mock(**{"basic_get.side_effect": [*messages, None]})
    source = connect("queue", given | {"transport": "amqp"})
    with socket.socket() as unused:
        link = Mock(sock=unused, channel=lambda: channel)
        monkeypatch.setattr(pyamqp.Transport, "establish_connection", lambda transport: link)
        look()
    assert source.documents() == {"a": "Text."}
    channel.basic_reject.assert_called_once_with(1, requeue=False)
    channel.basic_ack.assert_called_once_with(2)


@pytest.mark.parametrize("transport", ["redis", "amqp"])
def test_a_server_of_another_kind_is_a_plain_error(given, serve, connect, look, transport, monkeypatch):
    monkeypatch.setattr(brokers, "CONNECT_SECONDS", 0.3)
    source = connect("queue", given | {"transport": transport, "port": serve().server_port})
    look()
    assert status(source)["error"].startswith("The queue could not be read")
