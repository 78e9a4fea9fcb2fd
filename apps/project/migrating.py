"""Runs the migrations of a new database, with the SQL that Django would send, in a fraction of its time.

After each operation Django rebuilds every model that is related to the changed one, however distantly. Nearly all
of ours are, through the organisation, so the time grows with the square of their number. But the SQL that only adds
something needs no more of other models than their tables and keys, which it leaves as they are.
"""

from django.contrib.postgres.operations import CreateExtension
from django.db import migrations
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState

ADDITIONS = (
    migrations.CreateModel,
    migrations.AddField,
    migrations.AddIndex,
    migrations.AddConstraint,
    CreateExtension,
)


def leaves_other_models(operation: Operation) -> bool:
    is_only_sql = isinstance(operation, migrations.RunSQL) and not operation.state_operations
    return is_only_sql or isinstance(operation, ADDITIONS)


class State(ProjectState):
    only_adding = False

    def prepare_for(self, migration: migrations.Migration) -> None:
        self.only_adding = all(map(leaves_other_models, migration.operations))
        if not self.only_adding:
            self.clear_delayed_apps_cache()  # a change may have to follow relations backwards
        _ = self.apps  # built once here, and not again for each operation's copy

    def _find_reload_model(self, app_label: str, model_name: str, delay: bool = False) -> set[tuple[str, str]]:
        if not self.only_adding:
            return super()._find_reload_model(app_label, model_name, delay)  # type: ignore[misc,no-any-return]
        self.is_delayed = True
        model = self.models[app_label, model_name]
        # A many-to-many field's own table is a model too, and is built with its owner.
        links = [f"{model_name}_{name}".lower() for name, field in model.fields.items() if field.many_to_many]
        return {(app_label, name) for name in (model_name, *links)}


def migrate_from_nothing(executor: MigrationExecutor) -> None:
    state = State(real_apps=executor.loader.unmigrated_apps)
    executor.recorder.ensure_schema()
    for migration, _backwards in executor.migration_plan(executor.loader.graph.leaf_nodes()):
        state.prepare_for(migration)
        executor.apply_migration(state, migration)
