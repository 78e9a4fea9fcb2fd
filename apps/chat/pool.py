"""The threads that run turns, apart from every socket, and the one that keeps their leases alive."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, Thread
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models.functions import Now
from django_scopes import scope, scopes_disabled

from apps.chat.models import LEASE_TIME, Lease

log = logging.getLogger(__name__)


class Pool:
    def __init__(self, threads: int, waiting: int) -> None:
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix="turn")
        self.capacity = threads + waiting
        self.held: set[UUID] = set()
        self.lock = Lock()
        self.renewing = False

    @property
    def full(self) -> bool:
        return len(self.held) >= self.capacity

    def start(self, lease: Lease, work: Callable[[], None]) -> None:
        with self.lock:
            self.held.add(lease.id)
            if not self.renewing:
                self.renewing = True
                Thread(target=self.renew_while_held, name="leases", daemon=True).start()
        self.executor.submit(self.run, lease, work)

    def run(self, lease: Lease, work: Callable[[], None]) -> None:
        try:
            with scope(organisation=lease.organisation):
                work()
        except Exception:
            # The lease will lapse, and the asker is then told.
            log.exception("Conversation %s could not be answered", lease.conversation_id)
        finally:
            with self.lock:
                self.held.remove(lease.id)
            connection.close()

    def renew_while_held(self) -> None:
        while True:
            time.sleep(LEASE_TIME.total_seconds() / 4)
            with self.lock:
                if not (held := list(self.held)):
                    self.renewing = False
                    return
            try:
                with scopes_disabled():
                    Lease.objects.filter(id__in=held).update(renewed_at=Now())
            except DatabaseError as error:
                log.warning("Leases could not be renewed: %s", error)
            finally:
                connection.close()


POOL = Pool(threads=settings.TURN_THREADS, waiting=settings.TURN_THREADS)
