"""What reading one table gives."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from apps.ads.vocabulary import Dimension, Metric


class Named(NamedTuple):
    """A campaign, product or the like. Its identity is the id when there is one, else the name."""

    external_id: str
    name: str


class Row(NamedTuple):
    """The sums for one day, or span of days, and one combination of entities."""

    start: date | None
    end: date | None
    # In the order of the report's dimensions. One id always comes with one name, the newest in the file.
    entities: tuple[Named, ...]
    # In the order of the report's metrics.
    values: tuple[Decimal, ...]


class LeftOut(NamedTuple):
    """The rows that were not counted for one reason, and the numbers of the first few."""

    reason: str
    rows: int
    first: tuple[int, ...]


@dataclass(frozen=True)
class ReadReport:
    table: str
    # Empty for a hand-kept sheet or a warehouse table, which fits any account.
    platform: str
    # Empty when the file does not say.
    currency: str
    dimensions: tuple[Dimension, ...]
    metrics: tuple[Metric, ...]
    daily: bool
    # Both are None when the file covers "All time", or has neither rows nor a stated period.
    start: date | None
    end: date | None
    # The listed rows are only part of the account's total.
    partial: bool
    rows: list[Row]
    totals: dict[Metric, Decimal]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]
    # The header that each field was read from.
    columns: dict[str, str]
    # What the file's signs allow: $ rules out CNY without saying which dollar. Empty when nothing is known.
    possible_currencies: frozenset[str] = frozenset()
