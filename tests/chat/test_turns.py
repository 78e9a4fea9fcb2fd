"""Turns over the socket, and the ways in which Channels loses or holds up messages."""

import json
import math
import time
from datetime import timedelta
from itertools import islice

import redis
from django.db import connection
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.agents.models import Conversation, Turn
from apps.chat import actions, events, pool
from apps.chat.consumer import Close
from apps.chat.models import Lease
from apps.core.outages import DATABASE
from apps.traces.models import Trace
from tests.ads.helpers import upload
from tests.ads.imports.samples import PLAIN
from tests.instance import eventually
from tests.jobs.helpers import run_jobs


def settle():
    eventually(lambda: not pool.POOL.held)


def test_a_step_shows_while_it_runs_and_then_the_answer(tab, echo, advertiser):
    page = tab(advertiser).ask("slow").until("Looking")
    assert "Adding up" not in page.html
    echo.release.set()
    page.until("Echo of slow").until("2 steps")
    assert page.html.count("beforeend:#entries") == 1


def test_a_slow_tool_holds_up_no_other_chat_and_no_connection(tab, advertiser, colleague):
    slow = [tab(advertiser).ask("slow").until("Looking") for _ in range(3)]
    tab(colleague).ask("quick").until("Echo of quick")
    assert [page.send("sync") for page in slow] == [""] * 3
    assert not any("Echo" in page.html for page in slow)
    connection.close()
    eventually(lambda: (stats := connection.pool.get_stats())["pool_available"] == stats["pool_size"], seconds=20)


def test_questions_of_one_conversation_are_answered_in_order(tab, echo, advertiser):
    page = tab(advertiser).ask("slow")
    waiting = [f"question {number}" for number in range(actions.MAX_UNANSWERED - 1)]
    for text in waiting:
        page.ask(text)
    assert "still waiting" in page.send("ask", text="one too many")
    echo.release.set()
    page.until(f"Echo of {waiting[-1]}")
    assert [text for text, label in echo.finished_steps if label == "Looking"] == ["slow", *waiting]


def test_a_full_pool_refuses_and_stores_nothing(tab, advertiser, settings):
    settings.TURN_THREADS = 1
    tab(advertiser).ask("slow")
    assert "busy" in tab(advertiser).send("ask", text="quick")
    with scopes_disabled():
        assert Conversation.objects.count() == 1


def test_an_answer_that_came_while_the_socket_was_down_is_caught_up(tab, echo, advertiser):
    before = tab(advertiser).ask("slow").until("Looking")
    before.socket.close(1001)
    echo.release.set()
    settle()
    after = tab(advertiser).take_over(before)
    assert "Echo of slow" in after.html
    assert "beforeend" not in after.html, "the page has the question already"
    assert tab(advertiser).take_over(after).html == ""


def test_a_question_sent_again_after_a_drop_is_asked_once(tab, echo, advertiser):
    first = tab(advertiser).ask("once", id="send-1").until("Echo of once")
    again = tab(advertiser).ask("once", id="send-1")
    assert again.conversation == first.conversation
    assert "Echo of once" in again.html
    settle()
    assert len(echo.finished_steps) == 2


def test_the_heartbeat_brings_what_the_channel_layer_dropped(tab, echo, advertiser, monkeypatch):
    page = tab(advertiser).ask("slow").until("Looking")
    monkeypatch.setattr(events, "wake", lambda conversation_id, can_wait=False: None)
    echo.release.set()
    settle()
    page.send("sync")
    assert "Echo of slow" in page.html


def test_a_later_question_is_drawn_before_its_receipt_though_no_hint_comes(tab, echo, advertiser, monkeypatch):
    page = tab(advertiser).ask("first").until("Echo of first")
    monkeypatch.setattr(events, "wake", lambda conversation_id, can_wait=False: None)
    assert "slow second" in page.ask("slow second").html


def test_receipts_keep_their_order_for_a_page_that_does_not_wait(tab, echo, advertiser):
    page = tab(advertiser).ask("first").until("Echo of first")
    for id, text in (("a", "slow"), ("b", "next"), ("c", "")):
        page.socket.send(json.dumps({"action": "ask", "id": id, "conversation": page.conversation, "text": text}))
    receipts = islice(filter(None, iter(page.read, "never")), 3)
    assert [(each["id"], bool(each["refused"])) for each in receipts] == [("a", False), ("b", False), ("c", True)]


def test_the_heartbeat_joins_a_group_that_valkey_was_away_for(tab, echo, advertiser, monkeypatch):
    async def refuse(*_arguments, **_options):
        raise redis.ConnectionError

    with monkeypatch.context() as away:
        away.setattr(redis.asyncio.client.PubSub, "subscribe", refuse)
        page = tab(advertiser).ask("slow")
    page.send("sync")
    echo.release.set()
    page.until("Echo of slow")


def test_a_chat_goes_on_without_valkey(tab, advertiser, settings, tmp_path, caplog):
    nowhere = {"hosts": [f"unix://{tmp_path}/none"]}
    settings.CHANNEL_LAYERS = {"default": settings.CHANNEL_LAYERS["default"] | {"CONFIG": nowhere}}
    page = tab(advertiser).ask("spend")
    settle()
    page.send("sync")
    assert "Echo of spend" in page.html
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_an_idle_socket_outlasts_the_clients_time_out_and_a_slow_turn_keeps_its_lease(tab, echo, advertiser):
    page = tab(advertiser).ask("slow").until("Looking")
    with scopes_disabled():
        taken = Lease.objects.get().renewed_at
        time.sleep(6)
        eventually(lambda: Lease.objects.get().renewed_at > taken, seconds=10)
    echo.release.set()
    page.until("Echo of slow")


def test_stop_shows_at_once_runs_no_further_step_and_frees_the_conversation(tab, echo, advertiser):
    page = tab(advertiser).ask("slow").until("Looking").ask("waiting")
    page.send("stop")
    assert page.html.count("Stopped.") == 2
    page.ask("next").until("Echo of next")
    echo.release.set()
    settle()
    page.send("sync")
    assert "Echo of slow" not in page.html
    assert set(echo.finished_steps) == {("slow", "Looking"), ("next", "Looking"), ("next", "Adding up")}
    with scopes_disabled():
        assert dict(Trace.objects.values_list("input", "status")) == {"slow": "stopped", "next": "success"}


def test_the_turn_of_a_dead_process_can_be_asked_again(tab, api, advertiser, monkeypatch):
    with monkeypatch.context() as dead:
        dead.setattr(pool.POOL, "start", lambda lease, work: None)
        page = tab(advertiser).ask("orphan")
    page.send("sync")
    assert "interrupted" not in page.html
    with scopes_disabled():
        Lease.objects.update(renewed_at=timezone.now() - timedelta(minutes=1))
    with monkeypatch.context() as after_an_outage:
        after_an_outage.setattr(DATABASE, "back_at", math.inf)
        page.send("sync")
        assert "interrupted" not in page.html
    page.send("sync")
    assert "interrupted" in page.html
    page.ask("orphan").until("Echo of orphan")
    turns = api(advertiser).get(f"/conversations/{page.conversation}/turns").json()["items"]
    assert [(turn["interrupted"], turn["unanswered_write"]) for turn in turns] == [(True, False), (False, False)]


def test_a_fault_is_answered_without_its_details(tab, advertiser):
    page = tab(advertiser).ask("crash").until("Something went wrong").until("Ask again")
    assert "secret" not in page.html
    page.ask("next").until("Echo of next")


def test_another_tab_follows_a_rename_and_a_deletion_in_mid_answer(tab, echo, api, advertiser, caplog):
    page = tab(advertiser).ask("slow").until("Looking")
    api(advertiser).patch(f"/conversations/{page.conversation}", {"title": "<May>"})
    page.until("&lt;May&gt;")
    api(advertiser).delete(f"/conversations/{page.conversation}")
    assert page.close_code() == Close.NOT_FOUND
    echo.release.set()
    settle()
    with scopes_disabled():
        assert not Turn.objects.exists()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_question_waits_for_the_report_dropped_before_it(tab, echo, browser, advertiser):
    browser(advertiser).post("/chat/upload/", {"file": upload(PLAIN)})
    page = tab(advertiser)
    with scopes_disabled():
        page.conversation = str(Conversation.objects.get().id)
    page.ask("spend").until("Waiting for the report")
    assert echo.finished_steps == []
    run_jobs()
    page.until("Echo of spend")
