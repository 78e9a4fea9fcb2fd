"""What a query gives, and what it can fail with."""

from datetime import date

from pydantic import BaseModel

from apps.ads.query.spec import Key, Query
from apps.ads.vocabulary import Dimension, Metric
from apps.core.errors import Problem
from apps.phrases.period import Period

Row = dict[str, str | int | float | None]


class Source(BaseModel):
    """The reports that one period was read from."""

    dimensions: tuple[Dimension, ...]
    first: date
    last: date
    # Days of the period that the reports cover.
    days: int
    partial: bool


class Result(BaseModel):
    query: Query
    period: tuple[date, date]
    currency: str
    metrics: tuple[Metric, ...]
    rows: list[Row] = []
    # What each row stands for, so that a later question can mean exactly these rows.
    keys: list[Key] = []
    # Rows that met the conditions, before the limit; and rows there were to test.
    matched: int = 0
    candidates: int = 0
    # Each metric over all candidates, and over the listed rows.
    whole: Row = {}
    listed: Row = {}
    # What a share is a share of.
    share_of: Row = {}
    # Entities with figures in the earlier period only, which are therefore not listed.
    ended: int = 0
    source: Source | None = None
    earlier_source: Source | None = None
    # From the first to the last day that the account has suitable figures for.
    available: Period | None = None


class Unanswerable(Problem):
    """The reports cannot answer this. `instead` holds nearby queries that they can."""

    def __init__(self, message: str, *instead: Query) -> None:
        super().__init__(message)
        self.instead = instead
