"""The embedded PostgreSQL. It has no TCP port, and trusts whoever can enter the folder of its socket."""

import shutil
import signal
import subprocess
from pathlib import Path
from typing import IO

import psutil
import psycopg

from apps.project.child import Child
from apps.project.embedded import user
from apps.project.home import Home
from apps.project.terminal import CannotStart, one_line

CLUSTER = (
    "--username=adsteward --auth=trust --encoding=UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8"
)
SETTINGS = ("listen_addresses=", "timezone=UTC", "log_checkpoints=off", "jit=off")


def child(home: Home, programs: Path, log: IO[bytes]) -> Child:
    def before_start() -> None:
        if not home.postgres.exists():
            _create(home, programs)
        user.private_folder(home.postgres)
        _forget_last_run(home)

    return Child(
        "postgres",
        home,
        [programs / "postgres", "-D", home.postgres, "-k", home.sockets, *(f"--{each}" for each in SETTINGS)],
        user.process_options() | {"stdout": log, "stderr": log},
        before_start,
        stop_signal=signal.SIGINT,  # on SIGTERM it would wait for every client to leave
        grace=30,
    )


def answers(home: Home) -> bool:
    try:
        psycopg.connect(home.database_url, connect_timeout=5).close()
    except psycopg.OperationalError:
        return False
    return True


def _create(home: Home, programs: Path) -> None:
    """Build the data folder aside, so that an interrupted first start leaves no half of one."""
    partial = home.postgres.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    user.private_folder(partial)
    _run([programs / "initdb", "-D", partial, *CLUSTER.split()])
    _run(
        [programs / "postgres", "--single", "-D", partial, "-c", "exit_on_error=on", "postgres"],
        "CREATE DATABASE adsteward",
    )
    partial.rename(home.postgres)


def _run(command: list[str | Path], statement: str = "") -> None:
    done = subprocess.run(command, input=statement, capture_output=True, text=True, **user.process_options())
    if done.returncode:
        raise CannotStart(f"Could not create the database: {one_line(done.stderr)}")


def _forget_last_run(home: Home) -> None:
    """After a crash, PostgreSQL takes any process that now has its old number for itself, and will not start."""
    for process in psutil.process_iter(["name", "cmdline"]):
        if process.info["name"] == "postgres" and str(home.postgres) in (process.info["cmdline"] or ()):
            raise CannotStart(f"A PostgreSQL started by hand (process {process.pid}) uses {home.postgres}. Stop it.")
    (home.postgres / "postmaster.pid").unlink(missing_ok=True)
    (home.sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
