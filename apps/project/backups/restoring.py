"""Restoring a backup. Whatever is refused or fails leaves the database and the secret key as they were."""

import os
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import django
from psycopg import Connection, sql

from apps.project import database, schema
from apps.project.backups import archive, postgres, saving
from apps.project.child import try_lock, wait_for
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.terminal import CannotStart, command, say

# A connection that was just closed is listed a little longer.
CLOSING_SECONDS = 2


def restore(path: Path, *, replace: bool) -> None:
    home = Home.current()
    with archive.opened(path) as backup, ExitStack() as stack:
        _check_key(path, backup)
        home.prepare()
        django.setup()
        if schema.unknown(backup.manifest.migrations):
            raise archive.newer(path, backup.manifest)
        if not try_lock(stack.enter_context((home.run / "up.lock").open("ab"))):
            raise CannotStart(f"AdSteward is running on {home.path}. Stop it first.")
        stack.enter_context(servers.running(home))
        connection = stack.enter_context(database.direct())
        _be_alone(connection)
        clearing = _make_room(home, connection, replace=replace)
        say(f"Restoring the backup of {backup.manifest.created_at:%Y-%m-%d %H:%M} UTC...")
        with _adopting(home, backup.secret_key), backup.dump() as dump:
            try:
                postgres.load(postgres.folder_for(connection.info.server_version), dump, clearing)
            except CannotStart as error:
                raise CannotStart(f"Nothing was restored, and the database is as it was. {error}") from error
        connection.execute("ANALYZE")
    say(f"Restored. To start it: {command('up')}")


def _check_key(path: Path, backup: archive.Archive) -> None:
    if os.environ.get("ADSTEWARD_SECRET_KEY", "") not in ("", backup.secret_key):
        raise CannotStart(
            "ADSTEWARD_SECRET_KEY differs from the backup's key, so the saved credentials could not be read. "
            f"Unset it, or set it to what `unzip -p {shlex.quote(str(path))} {archive.KEY}` prints."
        )


def _be_alone(connection: Connection[Any]) -> None:
    """Parts that run singly, or on other machines, hold no lock in this home. But they keep a connection open."""
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user"
        " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    if not wait_for(lambda: not connection.execute(others).fetchone(), CLOSING_SECONDS):
        raise CannotStart("The database is in use. Stop AdSteward on every machine, and close other connections to it.")
    connection.execute("SELECT pg_advisory_lock(%s)", [database.LOCK])


def _make_room(home: Home, connection: Connection[Any], *, replace: bool) -> str:
    """The statement that empties the database."""
    tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()").fetchall()
    if not tables:
        return ""
    if not saving.is_ours(connection):
        raise CannotStart("The database holds tables that are not AdSteward's. Restore into an empty one.")
    if not replace:
        raise CannotStart(
            "The database is not empty. Restore into a new ADSTEWARD_HOME or an empty database, "
            "or add --replace, which backs this one up first."
        )
    say(f"What is there now is kept in {saving.save(connection, saving.new_path(home, 'before-restoring'))}")
    names = sql.SQL(", ").join(sql.Identifier(name) for (name,) in tables)
    return sql.SQL("DROP TABLE {} CASCADE").format(names).as_string(connection)


@contextmanager
def _adopting(home: Home, secret_key: str) -> Iterator[None]:
    """The key is written first, so that a full disk is met in time, and takes effect only if the block succeeds."""
    if os.environ.get("ADSTEWARD_SECRET_KEY"):
        yield
        return
    try:
        with archive.replacing(home.key_file) as file:
            file.write(os.fsencode(secret_key) + b"\n")
            file.flush()
            yield
    except OSError as error:
        raise CannotStart(f"Cannot restore into {home.path}: {error.strerror}.") from error
