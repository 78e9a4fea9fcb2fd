"""The threads that run turns, apart from every socket, and the one that keeps their leases alive."""

import logging
import time
from collections.abc import Callable
from threading import Lock, Thread
from uuid import UUID

from django.db import DatabaseError, connection
from django.db.models.functions import Now
from django_scopes import scope, scopes_disabled

from apps.accounts.models import Organisation
from apps.chat.models import LEASE_TIME, Lease
from apps.core.lanes import Place

log = logging.getLogger(__name__)


class Pool:
    """A thread for each piece of work. The caller has checked that the lanes have room."""

    def __init__(self) -> None:
        self.held: set[UUID] = set()
        self.lock = Lock()
        self.renewing = False

    def start(self, lease: Lease, work: Callable[[], None]) -> None:
        self.submit(lease.id, lease.organisation, work)
        with self.lock:
            if not self.renewing:
                self.renewing = True
                Thread(target=self.renew_while_held, name="leases", daemon=True).start()

    def submit(self, id: UUID, organisation: Organisation, work: Callable[[], None]) -> None:
        """`id` is the lease's id, or a new one for work whose caller waits for it."""
        with self.lock:
            self.held.add(id)
        Thread(target=self.run, args=[id, Place(), organisation, work], name="turn", daemon=False).start()

    def run(self, id: UUID, place: Place, organisation: Organisation, work: Callable[[], None]) -> None:
        try:
            with place.held(), scope(organisation=organisation):
                work()
        except Exception:
            # The lease will lapse, and the asker is then told.
            log.exception("The questions of lease %s could not be answered", id)
        finally:
            with self.lock:
                self.held.remove(id)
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


POOL = Pool()
