"""How the commands open the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
import psycopg
from django.db import Error as DatabaseError
from django.db import connection

from apps.core.errors import Problem
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.terminal import CannotStart, one_line

LOCK = int.from_bytes(b"adstewrd")


@contextmanager
def of_existing_instance() -> Iterator[None]:
    """For a command that works on an instance's data, whether or not `up` is running."""
    home = Home.current()
    missing = CannotStart(f"There is no instance in {home.path}. Set ADSTEWARD_HOME, or run `adsteward up` first.")
    if not home.run.exists() and not os.environ.get("DATABASE_URL"):
        raise missing
    with servers.running(home):
        with taking_turns():
            if not connection.introspection.table_names():
                raise missing
        try:
            with _connected():
                yield
        except Problem as problem:
            raise CannotStart(str(problem)) from problem


@contextmanager
def taking_turns() -> Iterator[None]:
    """Load Django, and keep out other commands that prepare the same database, on any machine."""
    django.setup()
    try:
        # Past the pool, which would retry a wrong address for half a minute and then hide the cause.
        holder = psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()})
    except psycopg.Error as error:
        raise CannotStart(f"Cannot use the database: {one_line(error)}") from error
    with holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK])
        with _connected():
            yield


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        # Such as a role that may not create tables, a read-only replica, or too old a server.
        raise CannotStart(f"Cannot use the database: {one_line(error)}") from error
    finally:
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
