from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import FilterLookup, Query, Router, Schema

from apps.accounts.access import ASKERS, Key, member_of
from apps.core.api import paged
from apps.core.lists import in_order, search
from apps.core.vast import DayFilters, api_window
from apps.traces import actions
from apps.traces.disclosure import steps_for
from apps.traces.models import Origin, Rating, Route, Status, Step, Trace
from apps.traces.views import SEARCHED, of_conversation

router = Router(auth=Key(*ASKERS), tags=["traces"])


class TraceSummary(Schema):
    id: UUID
    member_id: UUID
    input: str
    answer: str
    status: Status
    route: Route
    rating: Rating | None
    duration_ms: float
    prompt_tokens: int
    output_tokens: int
    cost: float
    created_at: datetime

    @staticmethod
    def resolve_rating(trace: Trace) -> str | None:
        return trace.rating or None


class TraceStep(Schema):
    number: int
    parent: int | None
    kind: Step.Kind
    name: str
    label: str
    input: Any
    output: Any
    status: Status
    error: str
    is_withheld: bool
    started_ms: float
    duration_ms: float


class TraceDetail(TraceSummary):
    context: dict[str, Any]
    versions: dict[str, Any]
    steps: list[TraceStep]

    @staticmethod
    def resolve_steps(trace: Trace, context: dict[str, HttpRequest]) -> list[Step]:
        return steps_for(member_of(context["request"]), trace)


class TraceFilters(DayFilters):
    status: Status | None = None
    rating: Rating | None = None
    route: Route | None = None
    origin: Annotated[Origin | None, FilterLookup(None, ignore_none=False)] = None
    member_id: UUID | None = None

    def filter_origin(self, origin: Origin | None) -> Q:
        return Q(origin=origin) if origin else ~Q(origin=Origin.EVALUATION)


class Feedback(Schema):
    rating: Rating | None


@router.get("/traces", response=list[TraceSummary])
@paged
def list_traces(
    request: HttpRequest, response: HttpResponse, filters: Query[TraceFilters], q: str = "", before: str = ""
) -> QuerySet[Trace]:
    """Newest first. An advertiser sees only their own. `since` and `until` are days in UTC, both included.

    A search that left older traces unread answers with the header `Search-Before`. Send it as `before` to go on.
    """
    rows = of_conversation(filters.filter(Trace.visible_to(member_of(request))), q)
    return in_order(search(api_window(rows, q, before, response), SEARCHED, q), "-created_at")


@router.get("/traces/{trace_id}", response=TraceDetail)
def get_trace(request: HttpRequest, trace_id: UUID) -> Trace:
    """Only operators get the input and output of steps that hold a prompt or a model's unchecked words."""
    return get_object_or_404(Trace.visible_to(member_of(request)), id=trace_id)


@router.post("/traces/{trace_id}/feedback", response=TraceSummary)
def rate_trace(request: HttpRequest, trace_id: UUID, body: Feedback) -> Trace:
    """Rate an answer that you asked for. A null rating takes it back."""
    member = member_of(request)
    trace = get_object_or_404(Trace, id=trace_id, member=member)
    actions.rate(member, trace, body.rating)
    return trace
