"""One try at a job: what its handler reports to, and the lease that makes it the only one."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django_scopes import scope

from apps.core import log_context
from apps.core.text import storable, storable_json
from apps.jobs.models import Job, LogLine, State
from apps.jobs.registry import Result

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
HEARTBEAT_SECONDS = 0.5
LOG_LINES = 200


class Stopped(BaseException):
    """The job was cancelled or given to another worker. Not an Exception, so that no handler swallows it."""


class Run:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.released_as: State | None = None
        self._told_to_stop = False

    def progress(self, fraction: float, note: str = "") -> None:
        """Say how far the work is, and stop here if told to. It makes no query, so call it often."""
        if self._told_to_stop:
            raise Stopped
        self.job.progress = min(max(fraction, 0), 1)
        if note and note != self.job.note:
            self.job.note = storable(note)
            self.log(note)

    def log(self, text: str) -> None:
        line = LogLine(at=timezone.now(), text=storable(text)).model_dump(mode="json")
        self.job.log = [*self.job.log, line][-LOG_LINES:]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A transaction that commits only if this worker still holds the job and nobody has cancelled it."""
        with transaction.atomic():
            yield
            # The row stays locked until the commit, so neither a sweep nor a cancel can slip in between.
            if not self._held().filter(cancel_requested=False).update(leased_until=Now() + LEASE):
                raise Stopped

    def succeed(self, result: Result) -> Result:
        """Record success. As the last step of a transaction, it makes the work happen exactly once."""
        self.release(State.SUCCEEDED, result=storable_json(result), progress=1, error="")
        return result

    def release(self, state: State, **fields: Any) -> bool:
        """End this try, unless it has ended or the job has passed to another worker."""
        ended = {"state": state, "note": "", "finished_at": None if state == State.QUEUED else Now()}
        if is_ours := bool(self._held().filter(state=State.RUNNING).update(**self._report() | ended | fields)):
            self.released_as = state
        return is_ours

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        done = threading.Event()
        thread = threading.Thread(target=self._beat_until, args=[done], name="job-heartbeat", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _beat_until(self, done: threading.Event) -> None:
        # A thread has its own connection, so this is seen at once even while the handler is in a transaction.
        with scope(organisation=self.job.organisation_id), log_context.about(job_id=self.job.id):
            while not done.wait(HEARTBEAT_SECONDS):
                try:
                    self._beat()
                except DatabaseError as error:
                    logger.warning("Job %s could not renew its lease: %s", self.job.id, error)
                finally:
                    # Kept, these would be half of the pool.
                    connection.close()

    def _beat(self) -> None:
        self._held().filter(state=State.RUNNING).update(leased_until=Now() + LEASE, **self._report())
        row = Job.objects.filter(id=self.job.id)
        self._told_to_stop = row.exclude(lease=self.job.lease, cancel_requested=False).exists()

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, lease=self.job.lease)

    def _report(self) -> dict[str, Any]:
        return {"progress": self.job.progress, "note": self.job.note, "log": self.job.log}
