"""Keeps the list of a table with millions of rows as quick as a short one.

A model asks for this with `is_vast = True`, and needs an index that ends in `created_at` for each filter and sort.
It may set its own `search_window`, and name in `never_blank` the annotations that it is sorted by.
"""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, Q, QuerySet
from django.forms import DateInput
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_filters import DateFilter
from ninja import FilterSchema

from apps.core.errors import Problem

COUNTED, SEARCHED, LAST_PAGE = 1000, 10_000, 10**7
Row = TypeVar("Row", bound=Model)


def is_vast(rows: object) -> bool:
    return isinstance(rows, QuerySet) and getattr(rows.model, "is_vast", False)


def counted(rows: QuerySet[Any], seen: int = 0) -> tuple[int, bool]:
    """How many there are, up to the next thousand after those `seen`, and whether there are more than that."""
    most = (seen // COUNTED + 1) * COUNTED
    # In the order of time, or Postgres scans the table in the hope of meeting enough of them early.
    count = rows.order_by("-created_at").values_list("created_at")[: most + 1].count()
    return min(count, most), count > most


class Pages(Paginator):  # type: ignore[type-arg]
    has_more = False

    @property
    def total(self) -> str:
        return f"{self.count:,}{'+' * self.has_more}"


def page_of(rows: QuerySet[Any], size: int, number: str | None) -> "Page[Any]":
    pages = Pages(rows, size)
    if is_vast(rows):
        seen = size
        with suppress(ValueError):
            seen *= min(max(int(number or 1), 1), LAST_PAGE)
        pages.__dict__["count"], pages.has_more = counted(rows, seen)
    return pages.get_page(number)


def search_window(rows: QuerySet[Row], before: str | None) -> tuple[QuerySet[Row], datetime | None]:
    """The newest rows, for a search to read, and the time at which they end if older ones are left."""
    if not is_vast(rows):
        return rows, None
    if before:
        rows = rows.filter(created_at__lt=moment_in(before))
    size = getattr(rows.model, "search_window", SEARCHED)
    last = list(rows.order_by("-created_at").values_list("created_at", flat=True)[size - 1 : size + 1])
    return (rows.filter(created_at__gte=last[0]), last[0]) if len(last) == 2 else (rows, None)


def api_window(rows: QuerySet[Row], text: str, before: str, response: HttpResponse) -> QuerySet[Row]:
    rows, edge = search_window(rows, before) if text.strip() else (rows, None)
    if edge:
        response["Search-Before"] = f"{edge.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"
    return rows


def moment_in(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError) as error:
        raise Problem(_("“before” must be a time, such as 2026-03-01T08:00:00Z.")) from error


def bound_of(day: date, lookup: str) -> datetime:
    """The first moment of a day in UTC for `gte`, and the last for `lte`. Comparing dates would use no index."""
    return datetime.combine(day, time.min if lookup == "gte" else time.max, UTC)


class DayFilter(DateFilter):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, widget=DateInput({"type": "date"}), **kwargs)

    def filter(self, rows: QuerySet[Any], day: date | None) -> Any:
        return super().filter(rows, day and bound_of(day, self.lookup_expr))


class DayFilters(FilterSchema):
    """For the API. Both days are in UTC, and included."""

    since: date | None = None
    until: date | None = None

    def filter_since(self, day: date | None) -> Q:
        return Q(created_at__gte=bound_of(day, "gte")) if day else Q()

    def filter_until(self, day: date | None) -> Q:
        return Q(created_at__lte=bound_of(day, "lte")) if day else Q()
