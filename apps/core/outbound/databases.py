"""Running one query, read-only, on an operator's PostgreSQL or MySQL."""

import re
import socket
from collections.abc import Generator, Mapping
from contextlib import closing
from typing import Any

import psycopg
import pymysql
from django.utils.translation import gettext as _
from psycopg.rows import dict_row

from apps.core import outbound
from apps.core.errors import Problem, TooLarge
from apps.core.outbound import tls
from apps.core.outbound.watchdog import Watchdog, watchdog
from apps.core.secrets import without

Row = dict[str, Any]
# The cleaned data of a `DatabaseForm`, and the `query`.
Settings = Mapping[str, Any]

SECONDS = 60
CONNECT_SECONDS = 10
MAX_ROWS = 50_000
MAX_CHARACTERS = 100_000_000

# A read-only transaction does not keep these accounts from the server's files and programs. A superuser has each role.
POSTGRES_PRIVILEGED = """
    SELECT bool_or(pg_has_role(oid, 'MEMBER')) AS privileged FROM pg_catalog.pg_roles
    WHERE rolsuper OR rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')
"""
MYSQL_PRIVILEGED = re.compile(r"GRANT [A-Z_, ]*\b(FILE|SUPER|ALL PRIVILEGES)\b[A-Z_, ]* ON \*\.\*")


def rows_of(settings: Settings) -> list[Row]:
    run, usual_port = ENGINES[settings["engine"]]
    port = settings.get("port") or usual_port
    address = outbound.checked_address(settings["host"], port)
    # As a subquery it can only be a SELECT, and neither driver, as used here, takes a second statement.
    query = settings["query"].strip().rstrip("; \t\r\n")
    statement = f"SELECT * FROM (\n{query}\n) AS given LIMIT {MAX_ROWS + 1}"
    rows, size = [], 0
    # The server is told the limit too, and gets a moment to say so itself.
    with watchdog(SECONDS + 1) as dog:
        try:
            with closing(run(settings, address, port, statement, dog)) as stream:
                for row in stream:
                    rows.append(row)
                    size += sum(len(str(value)) for value in row.values())
                    if len(rows) > MAX_ROWS or size > MAX_CHARACTERS:
                        limits = {"rows": MAX_ROWS, "characters": MAX_CHARACTERS}
                        raise TooLarge(
                            _("The query gives more than %(rows)s rows or %(characters)s characters.") % limits
                        )
        except (psycopg.Error, pymysql.Error, OSError, UnicodeError) as error:
            if dog.fired or _timed_out(error):
                raise Problem(_("The query took longer than %(seconds)s seconds.") % {"seconds": SECONDS}) from None
            reason = without(str(error.args[-1] if isinstance(error, pymysql.Error) else error), _password(settings))
            raise Problem(_("The database could not be read: %(reason)s") % {"reason": reason}) from None
    return rows


def _postgres(settings: Settings, address: str, port: int, statement: str, dog: Watchdog) -> Generator[Row]:
    verified: dict[str, Any] = {"sslmode": "verify-full", "sslrootcert": tls.authorities()}
    connection = psycopg.connect(
        host=settings["host"],
        hostaddr=address,
        port=port,
        dbname=settings["database"],
        user=settings["user"],
        # Whatever is left out, libpq takes from our own environment and home, where our own credentials may be.
        password=_password(settings),
        passfile="/dev/null/none",
        sslcertmode="disable",
        gssencmode="disable",
        require_auth="!gss,!sspi",
        options="",
        client_encoding="utf8",
        application_name="AdSteward",
        connect_timeout=CONNECT_SECONDS,
        row_factory=dict_row,
        **(verified if settings.get("tls") else {"sslmode": "prefer"}),
    )
    # Closed without a commit.
    with closing(connection):
        dog.watch(connection.fileno())
        connection.read_only = True
        connection.execute("SELECT set_config('statement_timeout', %s, true)", [f"{SECONDS}s"])
        if any(row["privileged"] for row in connection.execute(POSTGRES_PRIVILEGED)):
            raise _too_privileged()
        yield from connection.cursor().stream(statement.encode())


def _mysql(settings: Settings, address: str, port: int, statement: str, dog: Watchdog) -> Generator[Row]:
    connection = pymysql.Connection(
        host=settings["host"],
        port=port,
        database=settings["database"],
        user=settings["user"],
        password=_password(settings).encode(),
        ssl=tls.context() if settings.get("tls") else None,
        local_infile=False,
        defer_connect=True,
    )
    with socket.create_connection((address, port), CONNECT_SECONDS) as link:
        dog.watch(link.fileno())
        connection.connect(link)
        with closing(connection):
            cursor = connection.cursor(pymysql.cursors.SSDictCursor)
            cursor.execute("SHOW GRANTS")
            if any(MYSQL_PRIVILEGED.match(grant) for row in cursor.fetchall() for grant in row.values()):
                raise _too_privileged()
            maria = "MariaDB" in connection.get_server_info()
            limit = f"max_statement_time = {SECONDS}" if maria else f"max_execution_time = {SECONDS * 1000}"
            # GROUP_CONCAT would cut a text short without an error.
            cursor.execute(f"SET SESSION {limit}, group_concat_max_len = {MAX_CHARACTERS}")
            cursor.execute("START TRANSACTION READ ONLY")
            with cursor:
                cursor.execute(statement)
                yield from cursor


ENGINES = {"postgresql": (_postgres, 5432), "mysql": (_mysql, 3306)}


def _password(settings: Settings) -> str:
    return settings.get("password") or ""


def _timed_out(error: Exception) -> bool:
    if isinstance(error, pymysql.Error):
        return error.args[0] in (3024, 1969)  # MySQL's number, and MariaDB's
    return isinstance(error, psycopg.errors.QueryCanceled)


def _too_privileged() -> Problem:
    return Problem(_("This account can reach the database server's files. Use one that may only SELECT."))
