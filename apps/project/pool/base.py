"""PostgreSQL's backend, with a pool that gets over a restart."""

import math
import select
from time import monotonic
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from apps.core.outages import DATABASE, IMPATIENT

GLANCE_SECONDS = 0.5
TRUSTED_SECONDS = 5


class Connection(psycopg.Connection[Any]):
    checked_at = -math.inf

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        try:
            connection = super().connect(conninfo, **{"connect_timeout": 5} | options)
        except psycopg.OperationalError as error:
            DATABASE.refused(error)
            raise
        DATABASE.answered()
        return connection

    def check(self) -> None:
        """A server that goes away says so, or hangs up. Only a network loses a connection silently, when it is idle."""
        (news := select.poll()).register(self, select.POLLIN)
        if news.poll(0) or monotonic() - self.checked_at > TRUSTED_SECONDS:
            ConnectionPool.check_connection(self)
            self.checked_at = monotonic()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        if options := settings_dict["OPTIONS"].get("pool"):
            # Connect when somebody asks. The pool's own pauses double, so it would miss the end of a long outage.
            options.update(connection_class=Connection, reconnect_timeout=0)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Check each connection before it is lent.

        CONN_HEALTH_CHECKS does so too, but sleeps twice as long after each dead one, so that after a restart five of
        them use up a request's whole time.
        """
        if not (pool := self.pool):
            return super().get_new_connection(conn_params)
        pool.open()
        for _ in range(pool.max_size):
            connection = borrow(pool)
            try:
                connection.check()
            except psycopg.OperationalError:
                pool.putconn(connection)  # which replaces it
            else:
                return connection
        return borrow(pool)


def borrow(pool: ConnectionPool[Any]) -> Any:
    deadline, wait = monotonic() + pool.timeout, GLANCE_SECONDS
    while True:
        try:
            return pool.getconn(wait)
        except PoolTimeout:
            left = deadline - monotonic()
            if left <= 0 or (DATABASE.is_away and IMPATIENT.get()):
                raise
            # Asking anew makes the pool try to connect, but loses the place in a busy pool's queue.
            wait = GLANCE_SECONDS if DATABASE.is_away else left
