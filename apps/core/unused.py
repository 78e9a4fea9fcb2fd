"""Rows that nothing refers to, whichever apps might."""

from collections.abc import Container
from typing import TypeVar

from django.db.models import Exists, ManyToOneRel, Model, OuterRef, QuerySet

Row = TypeVar("Row", bound=Model)


def unused(rows: QuerySet[Row], apart_from: Container[str] = ()) -> QuerySet[Row]:
    """`apart_from` holds the `related_name`s of references that do not count."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_name not in apart_from:
            users = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(users))
    return rows
