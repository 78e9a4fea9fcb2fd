from datetime import date, datetime
from typing import Annotated, Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Body, FilterLookup, FilterSchema, Query, Router, Schema, Status
from pydantic import ValidationError as Invalid

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.configuration.reading import configured
from apps.core.api import paged
from apps.llm import actions, usage
from apps.llm.definition import STORED, EndpointDefinition
from apps.llm.models import Endpoint, Usage
from apps.llm.presets import Preset, presets
from apps.llm.probing import Probe, probe

router = Router(auth=Key(Role.OPERATOR), tags=["models"])


class EndpointDetail(Schema):
    id: UUID
    name: str
    base_url: str
    model: str
    has_key: bool
    is_default: bool
    sees_images: bool
    input_price: float
    cached_price: float | None
    output_price: float
    temperature: float | None
    max_output: int | None
    timeout: float
    extra_body: dict[str, Any]
    last_error: str
    created_at: datetime

    @staticmethod
    def resolve_has_key(endpoint: Endpoint) -> bool:
        return bool(endpoint.sealed_key)


class DayOfUsage(Schema):
    day: date
    endpoint_id: UUID
    endpoint_name: str
    calls: int
    failures: int
    prompt_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float


class UsageFilters(FilterSchema):
    endpoint_id: UUID | None = None
    since: Annotated[date | None, FilterLookup("day__gte")] = None
    until: Annotated[date | None, FilterLookup("day__lte")] = None


class DailyBudget(Schema):
    day: date
    tokens: int
    cost: float
    daily_tokens: int | None
    daily_cost: float | None
    is_spent: bool


@router.get("/models", response=list[EndpointDetail])
@paged
def list_models(request: HttpRequest) -> QuerySet[Endpoint]:
    return Endpoint.objects.order_by("created_at", "id")


@router.post("/models", response={201: EndpointDetail})
def add_model(request: HttpRequest, body: EndpointDefinition) -> Status[Endpoint]:
    """Add an OpenAI-compatible endpoint. It is not called, and the first becomes the default."""
    return Status(201, actions.add_endpoint(member_of(request), body))


@router.get("/models/presets", response=list[Preset])
@paged
def list_model_presets(request: HttpRequest) -> list[Preset]:
    return presets()


@router.get("/models/usage", response=list[DayOfUsage])
@paged
def list_model_usage(request: HttpRequest, filters: Query[UsageFilters]) -> QuerySet[Usage]:
    """A row for each day (UTC) and endpoint, newest first."""
    return filters.filter(Usage.objects.order_by("-day", "endpoint_name", "id"))


@router.get("/models/budget", response=DailyBudget)
def get_model_budget(request: HttpRequest) -> dict[str, object]:
    """Today's usage, and the limits of the configuration in force."""
    models = configured(member_of(request).organisation_id).settings.models
    tokens, cost = usage.used_today()
    return dict(models, day=usage.today(), tokens=tokens, cost=cost, is_spent=usage.is_spent(models))


@router.get("/models/{uuid:model_id}", response=EndpointDetail)
def get_model_endpoint(request: HttpRequest, model_id: UUID) -> Endpoint:
    return get_object_or_404(Endpoint, id=model_id)


@router.patch("/models/{uuid:model_id}", response=EndpointDetail)
def change_model(request: HttpRequest, model_id: UUID, body: Body[dict[str, Any]]) -> Endpoint:
    """Takes any of the fields of `POST /models`. A move to another server needs `api_key`, which may be blank."""
    endpoint = get_object_or_404(Endpoint, id=model_id)
    try:
        given = EndpointDefinition.model_validate({name: getattr(endpoint, name) for name in STORED} | body)
    except Invalid as refusal:
        raise ValidationError({str(each["loc"][0]): each["msg"] for each in refusal.errors()}) from None
    return actions.change_endpoint(member_of(request), endpoint, given)


@router.delete("/models/{uuid:model_id}", response={204: None})
def delete_model(request: HttpRequest, model_id: UUID) -> Status[None]:
    """409 while the configuration in force, or its draft, names it. The oldest other succeeds a default."""
    actions.delete_endpoint(member_of(request), get_object_or_404(Endpoint, id=model_id))
    return Status(204, None)


@router.post("/models/{uuid:model_id}/default", response=EndpointDetail)
def make_model_default(request: HttpRequest, model_id: UUID) -> Endpoint:
    return actions.make_default(member_of(request), get_object_or_404(Endpoint, id=model_id))


@router.post("/models/{uuid:model_id}/test", response=Probe)
def test_model(request: HttpRequest, model_id: UUID) -> Probe:
    """Try an answer, streaming and a tool call. The calls count as usage, but the budget does not stop them."""
    return probe(get_object_or_404(Endpoint, id=model_id))
