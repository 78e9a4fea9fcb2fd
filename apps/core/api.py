"""What every app's operations share: clean input, and lists as `{items, count}`."""

import json
import math
from collections.abc import Callable
from operator import not_
from typing import Any

from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination, paginate
from ninja.parser import Parser

from apps.core.text import shallow, storable_json
from apps.core.vast import counted, is_vast


class StorableParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return storable_json(shallow(json.loads(request.body, parse_float=finite, parse_constant=finite)))

    def parse_querydict(self, data: MultiValueDict[str, Any], list_fields: list[str], request: HttpRequest) -> Any:
        return storable_json(super().parse_querydict(data, list_fields, request))


def finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


class Pages(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(100, ge=1, le=1000)
        offset: int = Field(0, ge=0, le=10**9)

    class Output(Schema):
        items: list[Any]
        count: int
        has_more: bool = Field(False, exclude_if=not_, description="Given only if counting stopped at `count`.")

    def paginate_queryset(self, queryset: Any, pagination: Any, request: HttpRequest, **params: Any) -> Any:
        if not is_vast(queryset):
            return super().paginate_queryset(queryset, pagination, request, **params)
        count, has_more = counted(queryset, pagination.offset + pagination.limit)
        items = queryset[pagination.offset : pagination.offset + pagination.limit]
        return {"items": items, "count": count, "has_more": has_more}


def paged(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Put it under `@router.get(..., response=list[Item])`, and return an ordered queryset or a list."""
    return paginate(Pages)(operation)  # type: ignore[no-any-return]
