"""A long-running process of an instance, which any later command can find and stop."""

import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from apps.project.home import Home


def try_lock(file: IO[Any], kind: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@dataclass
class Child:
    """The process inherits a lock on its pid file, and the kernel drops that lock when it ends.

    So the lock, not the number in the file, says whether it runs. That stays true after a `kill -9` or a reboot, and
    a number that has since gone to another process is never signalled.
    """

    name: str
    home: Home
    command: Sequence[str | Path]
    options: dict[str, Any] = field(default_factory=dict)  # for subprocess.Popen
    before_start: Callable[[], None] = lambda: None
    stop_signal: signal.Signals = signal.SIGTERM
    grace: float = 5  # seconds from that signal to SIGKILL
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def pid_file(self) -> Path:
        return self.home.run / f"{self.name}.pid"

    def running(self) -> bool:
        if self._process:
            self._process.poll()  # leaves no zombie
        with self._open_lock() as lock:
            return not try_lock(lock, fcntl.LOCK_SH)

    def start(self) -> None:
        """Start it, unless it runs already."""
        with self._open_lock() as lock:
            if not try_lock(lock):
                return
            self.pid_file.write_text("")
            self.before_start()
            # A session of its own keeps the terminal's Ctrl-C away, so that children stop in our order.
            self._process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, pass_fds=[lock.fileno()], start_new_session=True, **self.options
            )
            self.pid_file.write_text(str(self._process.pid))

    def _signal(self, number: signal.Signals) -> None:
        if self.running() and (pid := self.pid_file.read_text()):
            with suppress(ProcessLookupError):
                os.killpg(int(pid), number)

    def _open_lock(self) -> IO[bytes]:
        return os.fdopen(os.open(self.pid_file, os.O_RDONLY | os.O_CREAT, 0o600), "rb")

    def ask_to_stop(self) -> None:
        self._signal(self.stop_signal)

    def finish(self) -> None:
        """Wait for it to end, and kill it if it overstays."""
        if not wait_for(lambda: not self.running(), self.grace):
            self._signal(signal.SIGKILL)
            wait_for(lambda: not self.running(), self.grace)
        if self._process:
            self._process.wait()


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.finish()
