"""Finding rows by the members of an array column."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row", bound=Model)


def holding_any(rows: QuerySet[Row], column: str, texts: Iterable[str]) -> QuerySet[Row]:
    """As `__overlap`, for many texts of which few are held. The `text[]` needs a GIN index without `fastupdate`.

    Given them all at once, the planner expects many matches and reads the whole table. So each is looked up alone.
    """
    held = f"""SELECT unnest(ARRAY(SELECT id FROM unnest(%s::text[]) wanted, LATERAL (
                   SELECT id FROM {rows.model._meta.db_table} WHERE {column} @> ARRAY[wanted] OFFSET 0) found))"""
    return rows.filter(id__in=RawSQL(held, [[*texts]]))
