"""Telling the workers that a job is waiting."""

import logging
from uuid import UUID

from celery import current_app
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

# A request must not wait for a broker that is down: the sweep sends the job once it is back.
IMPATIENT = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}


def send(*job_ids: UUID) -> None:
    try:
        with current_app.connection_for_write(transport_options=IMPATIENT) as connection:
            for job_id in job_ids:
                current_app.send_task("jobs.run", [str(job_id)], connection=connection, retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("The broker cannot be reached, so jobs wait for the next sweep: %s", error)
