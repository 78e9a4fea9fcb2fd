"""For the few look-ups of every turn, where building the ORM's statement costs several times what running it does."""

from typing import Any

from django.db import connection


def one_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    """No scope is checked, so the statement must name its organisation."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
