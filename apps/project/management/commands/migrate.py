from typing import Any

from django.core.management.base import no_translations
from django.core.management.commands import migrate
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from apps.project.migrating import migrate_from_nothing

# With any of these, the command is asked for something other than the whole schema.
NARROWING = ("app_label", "fake", "fake_initial", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    """Django's command, which is quicker on a new database."""

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        if not any(options[name] for name in NARROWING) and not MigrationRecorder(connection).has_table():
            self.verbosity = options["verbosity"]
            executor = MigrationExecutor(connection, self.migration_progress_callback)  # type: ignore[arg-type]
            if not executor.loader.detect_conflicts():
                migrate_from_nothing(executor)
        super().handle(*args, **options)
