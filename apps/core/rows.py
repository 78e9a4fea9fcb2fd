"""For the few look-ups of every turn, where building the ORM's statement costs several times what running it does."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def one_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    """No scope is checked, so the statement must name its organisation."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def all_rows(statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
    """Likewise."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall())


def lock_name(name: str) -> None:
    """For what has no row to lock. Others who lock this name wait until the transaction ends."""
    one_row("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", name)


def columns(model: type[Model]) -> str:
    """What to select for `instance`."""
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in model._meta.concrete_fields)


def instance(model: type[Row], values: Iterator[Any]) -> Row:
    """Takes as many of the values as the model has columns."""
    names, conversions = _layout(model)
    taken = list(islice(values, len(names)))
    for place, field, convert in conversions:
        taken[place] = convert(taken[place], field, connection)
    return model.from_db(DEFAULT_DB_ALIAS, names, taken)


@cache
def _layout(model: type[Model]) -> tuple[list[str], list[tuple[int, Any, Any]]]:
    fields = model._meta.concrete_fields
    conversions = [
        (place, field, convert) for place, field in enumerate(fields) for convert in field.get_db_converters(connection)
    ]
    return [field.attname for field in fields], conversions
