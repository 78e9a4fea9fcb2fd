"""Whether a database and this version of AdSteward fit each other. Django must be loaded."""

from collections.abc import Iterable
from importlib.metadata import version

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from apps.project.terminal import CannotStart, command

Migration = tuple[str, str]  # its app and its name


def unknown(applied: Iterable[Migration]) -> list[str]:
    """Those that only a later version can have made."""
    loader = MigrationLoader(None, load=False)
    loader.load_disk()
    known = {*loader.disk_migrations, *(old for each in loader.disk_migrations.values() for old in each.replaces)}
    return sorted(f"{app}.{name}" for app, name in applied if (app, name) not in known)


def refuse_newer() -> None:
    if later := unknown(MigrationRecorder(connection).applied_migrations()):
        raise CannotStart(
            f"The database is newer than this AdSteward ({version('adsteward')}), which does not know its migration "
            f"{later[0]}. Install the later version, or restore a backup made by this one. Nothing was changed."
        )


def is_behind() -> bool:
    """An empty database is, too."""
    loader = MigrationLoader(connection)
    return any(each not in loader.applied_migrations for each in loader.graph.nodes)


def require_current() -> None:
    """For a command that uses the database and does not migrate it."""
    refuse_newer()
    if is_behind():
        raise CannotStart(f"The database is not migrated for this version. Run `{command('migrate')}` first.")
