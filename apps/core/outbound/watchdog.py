"""A limit on the whole of a conversation, for drivers that can limit only each read."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Watchdog:
    def __init__(self) -> None:
        self.fired = False
        self._sockets: list[socket.socket] = []

    def watch(self, descriptor: int) -> None:
        # A copy of our own, since the driver may close its one, and the number pass to another connection.
        self._sockets.append(socket.socket(fileno=os.dup(descriptor)))
        if self.fired:
            self._fire()

    def _fire(self) -> None:
        self.fired = True
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


@contextmanager
def watchdog(seconds: float) -> Iterator[Watchdog]:
    """When the time is up, the watched sockets are shut, and the driver fails as if the server had hung up."""
    dog = Watchdog()
    timer = threading.Timer(seconds, dog._fire)
    timer.daemon = True
    timer.start()
    try:
        yield dog
    finally:
        timer.cancel()
        timer.join()
        for each in dog._sockets:
            each.close()
