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
from django.utils.translation import gettext as _
from django_scopes import scope, scopes_disabled

from apps.accounts.models import Organisation
from apps.chat.models import LEASE_TIME, Lease
from apps.core.errors import Busy

log = logging.getLogger(__name__)


class Pool:
    def __init__(self, threads: int, waiting: int) -> None:
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix="turn")
        self.capacity = threads + waiting
        self.held: set[UUID] = set()
        self.lock = Lock()
        self.renewing = False

    def check_room(self) -> None:
        if len(self.held) >= self.capacity:
            raise Busy(_("The assistant is busy just now. Send your question again in a moment."))

    def start(self, lease: Lease, work: Callable[[], None]) -> None:
        self.submit(lease.id, lease.organisation, work)
        with self.lock:
            if not self.renewing:
                self.renewing = True
                Thread(target=self.renew_while_held, name="leases", daemon=True).start()

    def submit(self, place: UUID, organisation: Organisation, work: Callable[[], None]) -> None:
        """`place` is the lease's id, or a new one for work whose caller waits for it."""
        with self.lock:
            self.held.add(place)
        self.executor.submit(self.run, place, organisation, work)

    def run(self, place: UUID, organisation: Organisation, work: Callable[[], None]) -> None:
        try:
            with scope(organisation=organisation):
                work()
        except Exception:
            # The lease will lapse, and the asker is then told.
            log.exception("The questions of lease %s could not be answered", place)
        finally:
            with self.lock:
                self.held.remove(place)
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
