"""Everything that Celery knows of jobs: two tasks, and the worker's sign of life."""

import os
import socket
import threading
from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import worker_ready, worker_shutdown

from apps.jobs import health, worker
from apps.jobs.schedule import periodic

periodic("jobs.forget_dead_workers", every=timedelta(days=1))(health.forget_dead_workers)


@shared_task(name="jobs.run", ignore_result=True)
def run(job_id: str) -> None:
    worker.execute(UUID(job_id))


@shared_task(name="jobs.tick", ignore_result=True)
def tick() -> None:
    worker.sweep()
    worker.fire_schedules()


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
