"""Lets a worker's heavy work give way to the web process on the same machine.

A thread's niceness counts only within its session where Linux groups processes by session, as desktops and many servers
do. `up` starts each part in a session of its own, so there the worker's whole group has to step back.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

NICENESS = 19
# Linux takes one write in this time from ordinary users.
WRITE_SECONDS = 0.1


class Group:
    def __init__(self, file: Path = Path("/proc/self/autogroup")) -> None:
        self.file = file
        self.is_ours = False
        self.heavy = 0
        self.lock = Lock()

    def claim(self) -> None:
        """A worker calls it. One that was started from a shell shares that shell's group, and leaves it alone."""
        self.is_ours = os.getsid(0) == os.getpid()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        with self.lock:
            self.heavy += change
            if self.is_ours:
                self._set(NICENESS if self.heavy else 0)

    def _set(self, niceness: int) -> None:
        with suppress(OSError):  # other systems have no such file
            try:
                self.file.write_text(str(niceness))
            except BlockingIOError:
                time.sleep(WRITE_SECONDS)
                self.file.write_text(str(niceness))


GROUP = Group()
