"""How many turns one process takes on, so that those which wait for a model never hold up those which do not.

A turn begins in the quick lane, where a few have a seat and the rest queue. Before costly work, such as a search, it
changes to one of the fewer back seats. When it is about to wait for something outside, it moves to the slow lane for
good, and its seat goes to the next.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock, Semaphore

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from apps.core.errors import Busy
from apps.core.metrics import BUSY

# Threads share one core, so more would only slow each other, and take the connections that pages and sockets need.
SEATS = 8
BACK_SEATS = 2


class Lanes:
    def __init__(self) -> None:
        self.seats, self.back_seats = Semaphore(SEATS), Semaphore(BACK_SEATS)
        self.quick: set[Place] = set()
        self.slow: set[Place] = set()
        self.lock = Lock()


class Place:
    """It counts from when it is made, which may be on another thread than the one that holds it."""

    def __init__(self) -> None:
        self.lanes = LANES
        self.seat: Semaphore | None = None
        with self.lanes.lock:
            self.lanes.quick.add(self)

    @contextmanager
    def held(self) -> Iterator[None]:
        self._take(self.lanes.seats)
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)
            with self.lanes.lock:
                self._leave_seat()
                self.lanes.slow.discard(self)

    def give_way(self) -> None:
        with self.lanes.lock:
            if self.seat is not self.lanes.seats:
                return
            self.seat = None
            self.lanes.seats.release()
        self._take(self.lanes.back_seats)

    def step_aside(self) -> bool:
        with self.lanes.lock:
            if self in self.lanes.quick:
                if len(self.lanes.slow) >= settings.TURN_THREADS:
                    return False
                self._leave_seat()
                self.lanes.slow.add(self)
        return True

    def _take(self, seats: Semaphore) -> None:
        if not seats.acquire(blocking=False):
            if not connection.in_atomic_block:
                connection.close()
            seats.acquire()
        with self.lanes.lock:
            self.seat = seats
            # Another part of the same request may have stepped aside meanwhile.
            if self not in self.lanes.quick:
                self._leave_seat()

    def _leave_seat(self) -> None:
        self.lanes.quick.discard(self)
        if self.seat:
            self.seat.release()
            self.seat = None


LANES = Lanes()
_current: ContextVar[Place | None] = ContextVar("place", default=None)


def busy() -> Busy:
    BUSY.inc()
    return Busy(_("The assistant is busy just now. Send your question again in a moment."))


def check_room() -> None:
    if len(LANES.quick) >= settings.TURN_THREADS:
        raise busy()


def give_way() -> None:
    """Call it before costly work, which then queues apart from the turns that need none."""
    if place := _current.get():
        place.give_way()


def step_aside() -> bool:
    """Call it before a wait that may be long. False if the slow lane is full. Work with no place may always wait."""
    place = _current.get()
    return place is None or place.step_aside()
