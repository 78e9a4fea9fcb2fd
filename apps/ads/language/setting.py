"""What a question is read against, and what reading it gives."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from apps.ads.language.phrases import Direction
from apps.ads.query.catalog import Catalog
from apps.ads.query.spec import Key, Query
from apps.phrases.period import Period

ChartKind = Literal["", "any", "line", "bar", "pie", "dual", "none"]


@dataclass(frozen=True)
class Ask:
    """One query, and how its asker wants it answered. `name` is the variable that will hold the result."""

    name: str
    query: Query
    chart: ChartKind = ""
    # "How many plans…"
    counting: bool = False
    # "Did it rise?" wants a yes or a no.
    expects: Direction | None = None
    # It only chooses the rows of a later step.
    inner: bool = False
    # The ranking that its rows came from, which "make it five" goes back to.
    origin: Query | None = None
    # Unknown words that were taken to change nothing.
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class Earlier:
    """A result that a question may follow. One of the same request has no keys yet."""

    name: str
    query: Query
    keys: tuple[Key, ...] | None = None
    origin: Query | None = None

    @property
    def size(self) -> int | None:
        return self.query.limit if self.keys is None else len(self.keys)


@dataclass(frozen=True)
class Setting:
    catalog: Catalog
    today: date
    earlier: Earlier | None = None
    # The number in the name of the first result.
    number: int = 1
    # That of the question before, when it named one and got no answer.
    period: Period | None = None
