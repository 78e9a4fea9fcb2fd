"""Telling a database that is away from a fault of ours."""

import logging
import math
import sys
from contextvars import ContextVar
from time import monotonic

import psycopg
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

# Set while serving a request or a socket, which are told at once. Turns and jobs wait for the database to come back.
IMPATIENT = ContextVar("impatient", default=False)

# Connection errors, a server that stops or starts, and one that is full.
AWAY = ("08", "57P", "53300")
# The time that a lease's holder gets to renew it, once the database is back.
GRACE_SECONDS = 5


class Database:
    """How this process's last try to connect went, which tells a server that is away from a pool that is busy."""

    is_away = False
    back_at = -math.inf

    def refused(self, error: Exception) -> None:
        if not self.is_away:
            logger.warning("The database cannot be reached: %s", error)
        self.is_away = True

    def answered(self) -> None:
        if self.is_away:
            self.back_at, self.is_away = monotonic(), False
            logger.warning("The database can be reached again.")

    @property
    def is_just_back(self) -> bool:
        """Then a lapsed lease says nothing of its holder, who could not renew it."""
        return monotonic() - self.back_at < GRACE_SECONDS


DATABASE = Database()


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError) or not isinstance(error.__cause__, psycopg.Error):
        return False
    # Without a state, no server answered.
    return (error.__cause__.sqlstate or AWAY[0]).startswith(AWAY)


def reraise_outage() -> None:
    """For a handler that would make any error a result, such as a failed answer. An outage says nothing of the work."""
    if is_outage(error := sys.exception()) and error:
        raise error
