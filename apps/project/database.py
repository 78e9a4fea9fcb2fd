"""How the commands open the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django
import psycopg
from django.db import Error as DatabaseError
from django.db import connection

from apps.core.errors import Problem
from apps.project import schema
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.terminal import CannotStart, one_line

LOCK = int.from_bytes(b"adstewrd")


@contextmanager
def of_existing_instance() -> Iterator[None]:
    """For a command that works on an instance's data, whether or not `up` is running."""
    home = Home.current()
    if not home.run.exists() and not os.environ.get("DATABASE_URL"):
        raise no_instance(home)
    with servers.running(home):
        with taking_turns():
            if not connection.introspection.table_names():
                raise no_instance(home)
            schema.require_current()
        try:
            with _connected():
                yield
        except Problem as problem:
            raise CannotStart(str(problem)) from problem


def no_instance(home: Home) -> CannotStart:
    return CannotStart(f"There is no instance in {home.path}. Set ADSTEWARD_HOME, or run `adsteward up` first.")


@contextmanager
def taking_turns() -> Iterator[None]:
    """Load Django, and keep out other commands that prepare the same database, on any machine."""
    django.setup()
    with direct() as holder, holder.transaction():
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK])
        with _connected():
            yield


@contextmanager
def direct() -> Iterator[psycopg.Connection[Any]]:
    """Past the pool, which would retry a wrong address for half a minute and then hide the cause."""
    try:
        with psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}, autocommit=True) as made:
            yield made
    except psycopg.Error as error:
        raise CannotStart(f"Cannot use the database: {one_line(error)}") from error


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
