"""Runs the embedded servers for as long as any command needs them."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from filelock import FileLock

from apps.project.child import Child, stop, try_lock, wait_for
from apps.project.embedded import postgres, programs, user, valkey
from apps.project.home import Home, cache_folder
from apps.project.terminal import CannotStart

# Each server, by the variable that replaces it.
SERVERS = {"DATABASE_URL": (postgres.child, postgres.answers), "REDIS_URL": (valkey.child, valkey.answers)}

# Long enough for PostgreSQL to recover from a crash on a slow disk.
START_SECONDS = 300


@contextmanager
def running(home: Home) -> Iterator[list[Child]]:
    """The first command to enter starts the servers, and the last to leave stops them.

    So `up`, `key` and manage.py may overlap in any order, and servers that a killed command left are taken over.
    """
    home.prepare()
    wanted = {variable: server for variable, server in SERVERS.items() if not os.environ.get(variable)}
    if not wanted:
        yield []
        return

    user.let_through(home.path, "ADSTEWARD_HOME")
    folder = programs.install()
    user.let_through(cache_folder(), "ADSTEWARD_CACHE")
    door = FileLock(home.run / "servers.lock")
    with ExitStack() as stack:
        log = stack.enter_context((home.logs / "servers.log").open("ab"))
        presence = stack.enter_context((home.run / "users.lock").open("ab"))
        servers = [(make(home, folder, log), answers) for make, answers in wanted.values()]
        children = [child for child, _ in servers]
        stack.callback(_leave, home, children, door, presence)
        with door:
            fcntl.flock(presence, fcntl.LOCK_SH)
            user.private_folder(home.sockets)
            for child, answers in servers:
                _start(child, answers)
        yield children


def _start(child: Child, answers: Callable[[Home], bool]) -> None:
    child.start()
    wait_for(lambda: answers(child.home) or not child.running(), START_SECONDS)
    if not answers(child.home):
        raise CannotStart(f"The embedded {child.name} did not start. See the end of {child.home.logs / 'servers.log'}.")


def _leave(home: Home, children: list[Child], door: FileLock, presence: IO[bytes]) -> None:
    with door, presence:
        if try_lock(presence):
            stop(children)
            shutil.rmtree(home.sockets, ignore_errors=True)
