import math
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import BoundedSemaphore, Event

import pytest
from django.db import connection, transaction
from django.db.models.functions import Now
from django.utils import translation
from django_scopes import scopes_disabled

from apps.accounts.models import Notice
from apps.core.errors import Conflict, Problem
from apps.core.outages import DATABASE
from apps.jobs import actions, health, run, worker
from apps.jobs.models import Job, Schedule, Worker
from apps.jobs.schedule import Periodic
from tests.instance import eventually
from tests.jobs.handlers import greet

AGO = Now() - timedelta(minutes=1)
# Other connections must see the rows.
committed = pytest.mark.django_db(transaction=True)


def elsewhere(function):
    """Run on another connection, as another process would."""

    def call():
        try:
            with scopes_disabled():
                return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


def raising(error):
    def step(_run):
        raise error

    return step


def execute(job):
    worker.execute(job.id)
    job.refresh_from_db()


def change(job, **fields):
    Job._base_manager.filter(id=job.id).update(**fields)


def greetings():
    return Notice._base_manager.filter(text="Hello").count()


@pytest.fixture
def sent(monkeypatch):
    ids = []
    for module in (actions, worker):
        monkeypatch.setattr(module, "send", lambda *job_ids: ids.extend(job_ids))
    return ids


def test_a_handler_gets_typed_arguments_its_scope_and_the_starters_language(advertiser):
    with translation.override("zh-hans"):
        job = actions.enqueue(greet(advertiser.id), advertiser)
    execute(job)
    assert (job.state, job.progress, job.result) == ("succeeded", 1, {"type": "UUID", "language": "zh-hans"})
    assert [line.text for line in job.lines] == ["Greeting"]


def test_a_message_that_comes_twice_runs_once(job):
    execute(job)
    execute(job)
    assert (job.tries, greetings()) == (1, 1)


@committed
def test_a_job_is_sent_only_after_its_commit(advertiser, sent):
    with transaction.atomic():
        job = actions.enqueue(greet(advertiser.id), advertiser)
        assert sent == []
    assert sent == [job.id]


def test_a_problem_fails_at_once_with_its_message(job, steps):
    steps.append(raising(Problem("Row 3 is\x00 wrong.")))
    execute(job)
    assert (job.state, job.error, greetings()) == ("failed", "Row 3 is wrong.", 0)


def test_a_fault_backs_off_and_fails_only_after_the_last_try(job, steps):
    steps.extend([raising(OSError("secret"))] * 3)
    for tries in (1, 2):
        execute(job)
        execute(job)
        assert (job.state, job.tries, job.error) == ("queued", tries, "")
        change(job, due_at=AGO)
    execute(job)
    assert (job.state, job.error, greetings()) == ("failed", "An internal error (OSError) stopped the job.", 0)


def test_a_cancelled_job_does_not_run_until_it_is_tried_again(scoped, advertiser, job):
    actions.cancel(advertiser, job)
    execute(job)
    assert (job.state, greetings()) == ("cancelled", 0)
    actions.retry(advertiser, job)
    execute(job)
    assert (job.state, greetings()) == ("succeeded", 1)
    for action in (actions.retry, actions.cancel):
        with pytest.raises(Conflict):
            action(advertiser, job)


@committed
def test_progress_shows_and_cancel_works_inside_a_transaction(advertiser, job, steps, monkeypatch):
    monkeypatch.setattr(run, "HEARTBEAT_SECONDS", 0.02)

    def wait_for_the_cancel(current):
        eventually(lambda: elsewhere(lambda: Job.objects.filter(progress=0.5, note="Greeting").exists()), 10)
        elsewhere(lambda: actions.cancel(advertiser, job))
        eventually(lambda: current.progress(0.6), 10)

    steps.append(wait_for_the_cancel)
    execute(job)
    assert (job.state, greetings()) == ("cancelled", 0)
    assert [line.text for line in job.lines] == ["Greeting", "Cancelled. Unfinished changes were undone."]


@committed
def test_a_cancel_that_the_handler_never_saw_still_stops_its_commit(advertiser, job, steps):
    steps.append(lambda _run: elsewhere(lambda: actions.cancel(advertiser, job)))
    execute(job)
    assert (job.state, job.result, greetings()) == ("cancelled", None, 0)


@committed
def test_a_worker_that_lost_its_lease_cannot_commit(job, steps, monkeypatch):
    monkeypatch.setattr(run, "HEARTBEAT_SECONDS", 60)

    def another_worker_takes_over():
        change(job, leased_until=AGO)
        worker.sweep()
        change(job, due_at=AGO)
        worker.execute(job.id)

    steps.append(lambda _run: elsewhere(another_worker_takes_over))
    execute(job)
    assert (job.state, job.tries, greetings()) == ("succeeded", 2, 1)


def test_a_job_that_kills_every_worker_fails_in_the_end(job, sent):
    for _ in range(3):
        change(job, due_at=AGO)
        assert worker.claim(job.id)
        worker.sweep()
        job.refresh_from_db()
        assert job.state == "running"
        change(job, leased_until=AGO)
        worker.sweep()
    job.refresh_from_db()
    assert (job.state, job.error) == ("failed", "The worker stopped while it was running the job.")
    notice = Notice._base_manager.get()
    assert (notice.member, notice.url) == (job.started_by, job.get_absolute_url())
    assert notice.text == "“Greet: <b>Ann</b>” failed. You can try it again."


def test_a_lease_that_lapsed_in_an_outage_can_still_be_renewed(job, sent, monkeypatch):
    worker.claim(job.id)
    change(job, leased_until=AGO)
    monkeypatch.setattr(DATABASE, "back_at", math.inf)
    worker.sweep()
    job.refresh_from_db()
    assert job.state == "running"


def test_a_full_worker_leaves_a_job_waiting_and_sends_it_when_another_ends(job, advertiser, sent, monkeypatch):
    later = actions.enqueue(greet(advertiser.id), advertiser)
    monkeypatch.setattr(worker, "SLOTS", slots := BoundedSemaphore(1))
    with slots:
        worker.take(later.id)
    worker.take(job.id)
    assert (greetings(), sent) == (1, [later.id])


def test_a_lost_message_is_sent_again_once(job, sent):
    worker.sweep()
    assert sent == []
    change(job, sent_at=AGO)
    worker.sweep()
    worker.sweep()
    assert sent == [job.id]


@committed
def test_periodic_work_fires_once_for_each_due_time(monkeypatch):
    fired = []

    def fire():
        fired.append(True)
        elsewhere(worker.fire_schedules)

    monkeypatch.setattr(worker, "PERIODIC", {"yearly": Periodic(timedelta(days=365), fire)})
    worker.fire_schedules()
    worker.fire_schedules()
    assert len(fired) == 1
    Schedule.objects.update(due_at=Now() - timedelta(days=1000))
    worker.fire_schedules()
    worker.fire_schedules()
    assert len(fired) == 2


def test_broken_periodic_work_does_not_stop_the_rest(db, monkeypatch):
    fired, year = [], timedelta(days=365)
    entries = {"broken": Periodic(year, lambda: 1 / 0), "sound": Periodic(year, lambda: fired.append(True))}
    monkeypatch.setattr(worker, "PERIODIC", entries)
    worker.fire_schedules()
    assert fired == [True]
    assert Schedule.objects.filter(name="broken", due_at__lte=Now() + worker.SCHEDULE_BACK_OFF).exists()


@committed
def test_a_worker_is_alive_from_its_start_to_its_end():
    Worker.objects.create(name="killed", seen_at=AGO)
    assert not health.workers_alive()
    stop = Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(health.pulse, "worker", stop)
        try:
            eventually(health.workers_alive, 10)
        finally:
            stop.set()
    assert not health.workers_alive()
