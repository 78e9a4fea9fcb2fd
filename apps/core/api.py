"""What every app's operations share: clean input, and lists as `{items, count}`."""

import json
import math
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination, paginate
from ninja.parser import Parser

from apps.core.text import storable_json


class StorableParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return storable_json(json.loads(request.body, parse_float=finite, parse_constant=finite))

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


def paged(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Put it under `@router.get(..., response=list[Item])`, and return an ordered queryset or a list."""
    return paginate(Pages)(operation)  # type: ignore[no-any-return]
