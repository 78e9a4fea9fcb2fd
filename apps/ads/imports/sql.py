"""Bulk statements, which the ORM would send a row at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model


def column_list(names: Sequence[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def execute(statement: str, parameters: Sequence[Any] | dict[str, Any] = ()) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> list[int]:
    """COPY rows into a model's table, and return their ids in order."""
    if not rows:
        return []
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [table])
        cursor.execute("SELECT array(SELECT nextval(%s) FROM generate_series(1, %s))", [*cursor.fetchone(), len(rows)])
        ids: list[int] = cursor.fetchone()[0]
        with cursor.copy(f"COPY {table} (id, {column_list(columns)}) FROM STDIN") as copy:
            for row_id, row in zip(ids, rows, strict=True):
                copy.write_row((row_id, *row))
    return ids


@contextmanager
def without_nested_loops() -> Iterator[None]:
    """The planner has no statistics on rows that were just copied in: it takes them for one, and loops for minutes."""
    execute("SET LOCAL enable_nestloop = off; SET LOCAL jit = off")
    yield
    execute("SET LOCAL enable_nestloop = DEFAULT; SET LOCAL jit = DEFAULT")
