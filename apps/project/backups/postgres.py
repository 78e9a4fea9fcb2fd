"""Runs pg_dump, pg_restore and psql on the instance's database."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from apps.project.embedded import programs
from apps.project.terminal import CannotStart, one_line

PROGRAMS = ("pg_dump", "pg_restore", "psql")
# That of the embedded server. An older pg_restore could not read its dumps.
LEAST_VERSION = 18
PIECE = 2**20


def folder_for(server_version: int) -> Path:
    """The embedded programs, unless they would have to be downloaded or are too old, and those on the PATH will do."""
    major = server_version // 10_000
    if (major > LEAST_VERSION or not programs.location().exists()) and (found := shutil.which("pg_dump")):
        said = subprocess.run([found, "--version"], capture_output=True, text=True).stdout
        number, folder = re.search(r"\d+", said), Path(found).parent
        if number and int(number[0]) >= max(major, LEAST_VERSION) and all((folder / x).exists() for x in PROGRAMS):
            return folder
    if major > LEAST_VERSION:
        raise CannotStart(f"The server is PostgreSQL {major}. Put its pg_dump, pg_restore and psql on the PATH.")
    return programs.install()


def dump(folder: Path, snapshot: str) -> Generator[bytes, None, None]:
    with running([folder / "pg_dump", "--format=custom", f"--snapshot={snapshot}", *address()]) as process:
        assert process.stdout
        while piece := process.stdout.read(PIECE):
            yield piece


def load(folder: Path, source: IO[bytes], first: str) -> None:
    """Run the statement `first`, and then the dump, in one transaction. Without its last word, nothing is kept."""
    quiet = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", f"--output={os.devnull}"]
    bare = ["--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces"]
    unpack: list[str | Path] = [folder / "pg_restore", "--file=-", *bare]
    # If psql ends early, its own complaint is the one to give.
    with running([folder / "psql", *quiet, *address()]) as psql, suppress(BrokenPipeError):
        assert psql.stdin
        psql.stdin.write(f"BEGIN; SET client_min_messages = error; {first};\n".encode())
        with ThreadPoolExecutor(1) as thread, running(unpack) as unpacking:
            assert unpacking.stdin
            assert unpacking.stdout
            fed = thread.submit(_feed, source, unpacking.stdin)
            _copy_script(unpacking.stdout, psql.stdin)
            fed.result()
        psql.stdin.write(b"\nCOMMIT;\n")


def _feed(source: IO[bytes], pipe: IO[bytes]) -> None:
    with suppress(BrokenPipeError), pipe:
        shutil.copyfileobj(source, pipe, PIECE)


def _copy_script(script: IO[bytes], pipe: IO[bytes]) -> None:
    for line in script:
        # A server before version 17 has no such setting.
        if not line.startswith(b"SET transaction_timeout"):
            pipe.write(line)
        if line.startswith(b"SET row_security"):
            break
    shutil.copyfileobj(script, pipe, PIECE)


def address() -> list[str]:
    """Anyone on the machine can read a command line, so the password goes in the environment."""
    public = {each.keyword.decode() for each in pq.Conninfo.get_defaults() if each.dispchar != b"*"}
    given: dict[str, Any] = {
        name: value for name, value in connection.get_connection_params().items() if name in public
    }
    return ["--no-password", f"--dbname={make_conninfo(**given)}"]


@contextmanager
def running(command: list[str | Path]) -> Iterator[subprocess.Popen[bytes]]:
    password = connection.get_connection_params().get("password")
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    name = Path(command[0]).name
    with tempfile.TemporaryFile() as complaints:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=complaints, env=environment
            )
        except OSError as error:
            raise CannotStart(f"Cannot run {command[0]}: {error.strerror}.") from error
        with suppress(BrokenPipeError), process:
            try:
                yield process
            except BaseException:
                process.kill()
                raise
        if process.wait():
            complaints.seek(0)
            raise CannotStart(f"{name} failed: {one_line(complaints.read(4096).decode(errors='replace'))}")
