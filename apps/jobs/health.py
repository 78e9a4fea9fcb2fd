"""Whether any worker is there to run jobs."""

import logging
import threading
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models.functions import Now

from apps.jobs.models import Worker

logger = logging.getLogger(__name__)

PULSE_SECONDS = 2
SILENCE = timedelta(seconds=10)


def workers_alive() -> bool:
    return Worker.objects.filter(seen_at__gt=Now() - SILENCE).exists()


def pulse(name: str, stop: threading.Event) -> None:
    """Give signs of life until told to stop. It is a thread and not a task, since a busy worker is alive too."""
    while not stop.is_set():
        try:
            Worker.objects.update_or_create(name=name, defaults={"seen_at": Now()})
        except DatabaseError as error:
            logger.warning("The worker cannot reach the database: %s", error)
            connection.close()
        stop.wait(PULSE_SECONDS)
    Worker.objects.filter(name=name).delete()
    connection.close()


def forget_dead_workers() -> None:
    Worker.objects.filter(seen_at__lt=Now() - SILENCE).delete()
