from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest
from django_scopes import scope

from apps.configuration.settings import Models
from apps.core import lanes
from apps.core.errors import Busy
from apps.llm import client
from apps.llm.messages import ModelUnavailable, Prompt
from tests.instance import eventually

HELLO = Prompt([{"role": "user", "content": "hello"}])


@pytest.fixture
def narrow(monkeypatch, settings):
    settings.TURN_THREADS = 2
    monkeypatch.setattr(lanes, "SEATS", 1)
    monkeypatch.setattr(lanes, "LANES", lanes.Lanes())
    return lanes.LANES


def test_a_turn_queues_for_a_seat_until_another_steps_aside(narrow):
    seated = Event()

    def work():
        with lanes.Place().held():
            seated.set()

    with ThreadPoolExecutor() as threads, lanes.Place().held():
        threads.submit(work)
        eventually(lambda: len(narrow.quick) == 2)
        assert not seated.is_set()
        with pytest.raises(Busy):
            lanes.check_room()
        assert lanes.step_aside()
        assert lanes.step_aside(), "a second wait takes no second place"
        assert seated.wait(60)
        lanes.check_room()
    assert (narrow.quick, narrow.slow) == (set(), set())
    assert [narrow.seats.acquire(blocking=False) for _ in range(2)] == [True, False]


def test_costly_turns_queue_for_a_back_seat_and_leave_the_front_free(narrow):
    seated = Event()

    def search():
        with lanes.Place().held():
            lanes.give_way()
            seated.set()

    with ThreadPoolExecutor() as threads, ExitStack() as stack:
        for _ in range(lanes.BACK_SEATS):
            stack.enter_context(lanes.Place().held())
            lanes.give_way()
            lanes.give_way()
        threads.submit(search)
        eventually(lambda: len(narrow.quick) > lanes.BACK_SEATS)
        with lanes.Place().held():
            assert not seated.is_set()
        assert lanes.step_aside()
        assert seated.wait(60)
    taken = [narrow.back_seats.acquire(blocking=False) for _ in range(lanes.BACK_SEATS + 1)]
    assert taken == [True] * lanes.BACK_SEATS + [False]


def test_a_turn_that_fails_gives_its_seat_back(narrow):
    with pytest.raises(ZeroDivisionError), lanes.Place().held():
        _ = 1 / 0
    assert not narrow.quick
    assert narrow.seats.acquire(blocking=False)


def test_a_full_slow_lane_refuses_a_model_and_leaves_room_for_other_turns(narrow, llm, organisation):
    llm.play("one", "two", "three")
    with scope(organisation=organisation), ExitStack() as stack:
        for said in ("one", "two"):
            stack.enter_context(lanes.Place().held())
            assert client.complete(Models(), "policy", HELLO).text == said
        lanes.check_room()
        with lanes.Place().held(), pytest.raises(ModelUnavailable, match="busy"):
            client.complete(Models(), "policy", HELLO)
    assert len(llm.requests) == 2
