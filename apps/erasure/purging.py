"""Deletes rows and all that depends on them. Django's own way would load each row, and stop at a restriction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import SET_NULL, BooleanField, ManyToOneRel, Model, QuerySet, UUIDField
from django.db.models.expressions import RawSQL

BATCH = 1000
NOTED = "pg_temp.purged"
UUID_PATTERN = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


@dataclass
class Purge:
    """Sends no signal, and holds a batch of keys at a time. Outside a transaction, each batch commits."""

    pulse: Callable[[], None] = lambda: None
    # Each is called with the keys of a batch of its model, while those rows still exist.
    before: dict[type[Model], Callable[[list[Any]], None]] = field(default_factory=dict)
    is_noting: bool = False

    def __call__(self, rows: QuerySet[Any]) -> None:
        model, rows = rows.model, rows.order_by()
        relations = relations_to(model)
        if not relations and model not in self.before:
            self._delete(rows)
            return
        for keys in batches(rows):
            self.pulse()
            batch = model._base_manager.filter(pk__in=keys)
            with transaction.atomic(savepoint=False):
                # From here on, nobody can add a row that refers to these.
                list(batch.select_for_update().values_list("pk"))
                if model in self.before:
                    self.before[model](keys)
                for relation in relations:
                    name = relation.field.name
                    dependants = relation.field.model._base_manager.filter(**{f"{name}__in": keys})
                    if relation.on_delete is SET_NULL:
                        dependants.update(**{name: None})
                    else:
                        self(dependants)
                self._delete(batch)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """A transaction in which `purged` and `names_purged` know the ids of what has been deleted so far."""
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE {NOTED} (id uuid PRIMARY KEY)")
            self.is_noting = True
            yield
            self.is_noting = False
            cursor.execute(f"DROP TABLE {NOTED}")

    def _delete(self, rows: QuerySet[Any]) -> None:
        if self.is_noting and isinstance(rows.model._meta.pk, UUIDField):
            ids, parameters = rows.values("pk").query.sql_with_params()
            with connection.cursor() as cursor:
                cursor.execute(f"INSERT INTO {NOTED} {ids} ON CONFLICT DO NOTHING", parameters)
        rows._raw_delete(rows.db)


def relations_to(model: type[Model]) -> list[ManyToOneRel]:
    return [each for each in model._meta.get_fields(include_hidden=True) if isinstance(each, ManyToOneRel)]


def batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = rows.values_list("pk", flat=True).iterator(BATCH)
    while batch := list(islice(keys, BATCH)):
        yield batch


def purged() -> RawSQL:
    """For `__in`."""
    return RawSQL(f"SELECT id FROM {NOTED}", [])


def names_purged(*columns: str) -> RawSQL:
    """A condition: one of these columns, of text or JSON, holds the id of a deleted row."""
    found = f"regexp_matches(concat_ws(' ', {', '.join(columns)}), %s, 'g') AS found"
    statement = f"EXISTS (SELECT FROM {found} JOIN {NOTED} ON purged.id = found[1]::uuid)"
    return RawSQL(statement, [UUID_PATTERN], BooleanField())
