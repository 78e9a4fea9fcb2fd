"""What the log and the metrics are told of each try of a job."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from apps.core import log_context
from apps.core.metrics import JOB_TRIES
from apps.jobs.models import State
from apps.jobs.run import Run

logger = logging.getLogger(__name__)

OUTCOMES = {State.QUEUED: "retrying", None: "lost"}


@contextmanager
def reported(run: Run) -> Iterator[None]:
    job, began = run.job, perf_counter()
    with log_context.about(job_id=job.id):
        try:
            yield
        finally:
            seconds, outcome = perf_counter() - began, OUTCOMES.get(run.released_as, str(run.released_as))
            JOB_TRIES.labels(job.kind, outcome).observe(seconds)
            fields = {
                "organisation_id": str(job.organisation_id),
                "kind": job.kind,
                "try": job.tries,
                "outcome": outcome,
                "duration_ms": round(seconds * 1000, 2),
            }
            logger.info("Job ended", extra={"fields": fields})
