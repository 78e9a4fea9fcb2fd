"""Asks a server that may be down or frozen, and does not wait long for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Generic, TypeVar

from django.db import Error as DatabaseError
from django.db import connection
from redis import RedisError

from apps.core.outages import IMPATIENT

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 3.0
# A question this old may hang on a dead connection, so the next caller asks anew.
ABANDON_SECONDS = 10

Answer = TypeVar("Answer")


class Question(Generic[Answer]):
    """Callers who come while it is being asked share the answer, so a flood of probes takes one connection.

    It has a thread of its own, since nothing can interrupt a wait for a server that is frozen.
    """

    def __init__(self, ask: Callable[[], Answer]) -> None:
        self.ask, self.lock = ask, Lock()
        self.pending: Future[Answer | None] | None = None
        self.began = 0.0

    async def answer(self) -> Answer | None:
        """None if the server failed, or took too long."""
        with self.lock:
            if not self.pending or self.pending.done() or time.monotonic() - self.began > ABANDON_SECONDS:
                self.pending, self.began = Future(), time.monotonic()
                self.pending.set_running_or_notify_cancel()  # so that a caller who gives up does not cancel it
                Thread(target=self._settle, args=[self.pending], name="probe", daemon=True).start()
            pending = self.pending
        try:
            return await asyncio.wait_for(asyncio.wrap_future(pending), PATIENCE_SECONDS)
        except TimeoutError:
            return None

    def _settle(self, pending: Future[Answer | None]) -> None:
        answer = None
        IMPATIENT.set(True)
        try:
            answer = self.ask()
        except (DatabaseError, RedisError) as error:
            log.debug("A probe failed: %s", error)
        finally:
            try:
                connection.close()
            finally:
                pending.set_result(answer)
