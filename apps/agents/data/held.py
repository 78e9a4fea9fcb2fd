"""A result as a variable of the conversation."""

from pydantic import BaseModel, JsonValue

from apps.ads.query.result import Result, Row
from apps.ads.query.spec import Key, Query


class Held(BaseModel):
    query: Query
    keys: tuple[Key, ...] = ()
    # The ranking that its rows came from.
    origin: Query | None = None
    # Each metric over all candidates, and over the listed rows.
    whole: Row = {}
    listed: Row = {}

    @classmethod
    def of(cls, result: Result, origin: Query | None) -> JsonValue:
        held = cls.model_construct(
            query=result.query, keys=tuple(result.keys), origin=origin, whole=result.whole, listed=result.listed
        )
        return {"keys": [], **held.model_dump(mode="json", exclude_defaults=True)}
