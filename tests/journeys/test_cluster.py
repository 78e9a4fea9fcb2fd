"""What crosses from one process to another. Tabs here go to one web process, past the proxy."""

import socket
from contextlib import closing

import httpx
import psycopg
import pytest

from apps.project.home import Home
from tests.chat.tab import Tab
from tests.cluster import Cluster
from tests.instance import Instance, eventually
from tests.journeys.steps import answers_held

QUESTION = "top 2 campaigns by spend"


@pytest.fixture(autouse=True)
def only_a_cluster(live):
    if not isinstance(live, Cluster):
        pytest.skip("The journeys run on `adsteward up`.")


@pytest.fixture
def database(live):
    with psycopg.connect(Home(live.home).database_url, autocommit=True) as connection:
        yield connection


@pytest.fixture(scope="module")
def tab(live):
    """`tab("web-1")`, logged in through the proxy: the form comes from one process and goes to the other."""
    with httpx.Client(base_url=live.url, trust_env=False, follow_redirects=True, timeout=60) as browser:
        form = browser.get("/")
        fields = {"username": "advertiser", "password": live.passwords["advertiser"]}
        browser.post(form.url, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        session = browser.cookies["sessionid"]
    return lambda node: Tab(f"127.0.0.1:{live.webs[node]}", session, f"http://127.0.0.1:{live.webs[node]}")


def state_of_turn(database, tab):
    return database.execute("SELECT state FROM agents_turn WHERE conversation_id = %s", [tab.conversation]).fetchall()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_turn_begun_on_one_web_process_streams_on_the_other(live, tab):
    with tab("web-1") as asking, tab("web-2") as watching:
        with answers_held(live):
            watching.take_over(asking.ask(QUESTION))
            assert "<table" not in watching.html
        # It sends nothing more, so the answer is pushed to it.
        watching.until("<table")
        assert asking.until("<table").conversation == watching.conversation


def test_a_turn_is_stopped_from_the_other_web_process(live, tab, database):
    with tab("web-2") as asking, tab("web-1") as stopping:
        with answers_held(live):
            stopping.take_over(asking.ask(QUESTION)).send("stop")
            asking.until("Stopped.")
        assert state_of_turn(database, asking) == [("stopped",)]


def test_a_web_process_told_to_stop_finishes_its_turns_for_the_other_to_show(live, tab, database):
    with tab("web-1") as asking, tab("web-2") as watching:
        try:
            with answers_held(live):
                watching.take_over(asking.ask(QUESTION))
                live.nodes["web-1"].terminate()
                eventually(lambda: not is_listening(live.webs["web-1"]))
            watching.until("<table")
            assert live.nodes["web-1"].wait(90) == 0
        finally:
            live.nodes["web-1"].wait(90)
            live.launch_node("web-1")
            live.wait_for_nodes()
        assert state_of_turn(database, watching) == [("done",)]


def test_each_schedule_fires_once_and_its_pop_up_reaches_both_web_processes(tab, database):
    def firings():
        return database.execute("SELECT text FROM accounts_notice WHERE text LIKE 'Probe %'").fetchall()

    with tab("web-1") as one, tab("web-2") as other:
        for each in (one, other):
            each.send("sync")
            assert "data-due" not in each.html
        database.execute("INSERT INTO jobs_schedule (name) VALUES ('probe.wanted')")
        try:
            one.until("data-due")
            other.until("data-due")
            eventually(lambda: len(firings()) >= 3)
        finally:
            database.execute("DELETE FROM jobs_schedule WHERE name = 'probe.wanted'")
            fired = firings()
            database.execute("DELETE FROM accounts_notice WHERE text LIKE 'Probe %'")
    assert len(set(fired)) == len(fired)
    assert database.execute("SELECT count(*) FROM jobs_worker").fetchone() == (2,)


def refusal(live, *words, **changes):
    with closing(Instance()) as node:
        node.environment = live.environment | {"ADSTEWARD_HOME": str(node.home)} | changes
        done = node.run(*words, timeout=120)
    assert done.returncode == 1, done
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(("word", "variable"), [("migrate", "ADSTEWARD_SECRET_KEY"), ("beat", "REDIS_URL")])
def test_an_outside_database_needs_the_rest_shared_too(live, word, variable):
    assert refusal(live, word, **{variable: ""}).startswith(f"With DATABASE_URL, set {variable}")


def test_a_node_with_another_secret_key_is_refused(live):
    assert "not the one that this database" in refusal(live, "beat", ADSTEWARD_SECRET_KEY="another")


def test_a_node_refuses_a_database_that_is_not_migrated(live):
    empty = Home(live.home).database_url.removesuffix("adsteward") + "postgres"
    assert "is not migrated" in refusal(live, "worker", DATABASE_URL=empty)
