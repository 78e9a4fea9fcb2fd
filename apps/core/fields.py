"""Model fields that more than one app needs."""

import json
from typing import Any

from django.db import models
from django.db.models.functions import Cast


class OrderedJSONField(models.JSONField):
    """JSON whose objects keep the order of their keys, as a form's fields must. `jsonb` sorts them by length."""

    def db_type(self, connection: Any) -> str:
        return "json"

    def get_placeholder(self, value: Any, compiler: Any, connection: Any) -> str:
        """Having one keeps `bulk_create` from sending columns as arrays, in which psycopg escapes JSON very slowly."""
        return "%s"

    def get_transform(self, name: str) -> Any:
        """A key is looked up as `jsonb`, since Postgres cannot compare `json`."""
        transform: Any = super().get_transform(name)
        return lambda column: transform(Cast(column, models.JSONField()))

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        # Django has psycopg leave `jsonb` as text, but `json` arrives decoded.
        return value
