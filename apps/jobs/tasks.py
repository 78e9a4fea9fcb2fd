"""Everything that Celery knows of jobs: two tasks, and the worker's sign of life."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import worker_ready, worker_shutdown
from django.db import Error as DatabaseError

from apps.core.outages import is_outage
from apps.jobs import health, worker
from apps.jobs.priority import GROUP
from apps.jobs.schedule import periodic

logger = logging.getLogger(__name__)

periodic("jobs.forget_dead_workers", every=timedelta(days=1))(health.forget_dead_workers)


@contextmanager
def left_to_the_next_tick() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if not is_outage(error):
            raise
        logger.info("Work waits for the database: %s", error)


@shared_task(name="jobs.run", ignore_result=True)
def run(job_id: str) -> None:
    with left_to_the_next_tick():
        worker.take(UUID(job_id))


@shared_task(name="jobs.tick", ignore_result=True)
def tick() -> None:
    with left_to_the_next_tick():
        worker.sweep()
        worker.fire_schedules()


@worker_ready.connect
def claim_group(**_signal: Any) -> None:
    GROUP.claim()


@worker_ready.connect
def start_pulse(**_signal: Any) -> None:
    stop = threading.Event()
    name = f"{socket.gethostname()}:{os.getpid()}"
    thread = threading.Thread(target=health.pulse, args=[name, stop], name="worker-pulse", daemon=True)
    thread.start()

    def stop_pulse(**_signal: Any) -> None:
        stop.set()
        thread.join(health.PULSE_SECONDS)

    worker_shutdown.connect(stop_pulse, weak=False)
