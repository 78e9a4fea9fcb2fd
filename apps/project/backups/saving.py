"""Making a backup. It is of one moment, whatever the instance is doing meanwhile."""

import os
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from psycopg import Connection

from apps.project import database, schema, secret_key
from apps.project.backups import archive, postgres
from apps.project.embedded import servers
from apps.project.home import Home
from apps.project.terminal import CannotStart, say

# Of the backups that were made before a migration. No other is ever deleted.
KEPT = 3
BEFORE_MIGRATING = "before-migrating"


def backup(given: Path | None) -> None:
    home = Home.current()
    if not (os.environ.get("DATABASE_URL") or home.postgres.exists()):
        raise database.no_instance(home)
    path = backup_path(given) if given else None
    with servers.running(home):
        with database.taking_turns():
            # A scheduled backup easily lacks a variable that the instance has, and would hold a useless key.
            if complaint := secret_key.complaint():
                raise CannotStart(complaint)
        with database.direct() as connection:
            if not is_ours(connection):
                raise database.no_instance(home)
            path = save(connection, path or new_path(home, "adsteward"))
    say(f"Backed up {path.stat().st_size / 1e6:,.1f} MB. It holds the secret key, so keep it private:\n{path}")


def back_up_before_migrating(home: Home) -> None:
    """Unless there is nothing to lose. Call it inside `database.taking_turns`."""
    with database.direct() as connection:
        if not (is_ours(connection) and connection.execute("SELECT 1 FROM accounts_organisation").fetchone()):
            return
        say("Backing up the database before migrating it...")
        try:
            # A migration that fails is tried again at each start, which must not push out the backup from before it.
            state = f"-at-{len(_migrations(connection))}"
            path = save(connection, new_path(home, BEFORE_MIGRATING, state))
        except CannotStart as error:
            raise CannotStart(f"The database was not migrated, since it could not be backed up. {error}") from error
    say(f"The backup is {path}")
    earlier = sorted(set(path.parent.glob(f"{BEFORE_MIGRATING}-*.zip")) - {path}, reverse=True)
    others = [each for each in earlier if not each.stem.endswith(state)]
    for each in set(earlier) - set(others[: KEPT - 1]):
        each.unlink(missing_ok=True)


def save(connection: Connection[Any], path: Path) -> Path:
    folder = postgres.folder_for(connection.info.server_version)
    with connection.transaction():
        # The manifest and the dump see the same moment.
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        [(snapshot,)] = connection.execute("SELECT pg_export_snapshot()")
        try:
            with closing(postgres.dump(folder, snapshot)) as dump:
                archive.write(path, dump, settings.SECRET_KEY, _migrations(connection))
        except OSError as error:
            raise CannotStart(f"Cannot write {path}: {error.strerror}.") from error
    return path


def is_ours(connection: Connection[Any]) -> bool:
    [(found,)] = connection.execute("SELECT to_regclass('accounts_organisation')")
    return found is not None


def new_path(home: Home, purpose: str, note: str = "") -> Path:
    folder = home.path / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise CannotStart(f"Cannot keep backups in {folder}: {error.strerror}.") from error
    return folder / _name(purpose, note)


def _name(purpose: str, note: str = "") -> str:
    return f"{purpose}-{datetime.now(UTC):%Y%m%d-%H%M%S}{note}.zip"


def backup_path(given: Path) -> Path:
    try:
        path = given.expanduser().resolve()
        if path.is_dir():
            return path / _name("adsteward")
        if not path.parent.is_dir():
            raise CannotStart(f"There is no folder {path.parent}.")
        # An empty one is what mktemp leaves.
        if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.begins_as_backup(path))):
            raise CannotStart(f"{path} exists and is not a backup, so it is not replaced. Choose another name.")
    except OSError as error:
        raise CannotStart(f"Cannot write {given}: {error.strerror}.") from error
    return path


def _migrations(connection: Connection[Any]) -> list[schema.Migration]:
    return connection.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
