from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.stories.evolution import actions, tasks
from apps.stories.evolution.models import Candidate, EvolutionSettings, Replayed
from apps.stories.evolution.original import OriginalStep, original_of
from apps.traces.models import Trace

router = Router(auth=Key(Role.OPERATOR), tags=["stories"])


class EvolutionChoices(Schema):
    nightly: bool
    needs_approval: bool = Field(description="No learnt story goes live by itself.")


class CandidateSummary(Schema):
    id: UUID
    name: str
    title: str
    state: Candidate.State
    reason: str = Field(description="Why it was rejected, or waits.")
    cases: int
    agreeing: int
    story_id: UUID | None
    extends: bool = Field(description="It only adds triggers to a live story.")
    updated_at: datetime


class CandidateDetail(CandidateSummary):
    definition: dict[str, Any] | None
    example_id: UUID | None = Field(description="The trace of the original run.")
    original: list[OriginalStep]
    replays: list[Replayed]

    @staticmethod
    def resolve_definition(candidate: Candidate) -> Any:
        return candidate.content

    @staticmethod
    def resolve_original(candidate: Candidate) -> list[OriginalStep]:
        return original_of(candidate)


@router.post("/stories/evolve", response={202: Accepted})
def evolve_stories(request: HttpRequest) -> Status[Accepted]:
    """The job's result has `admitted`, `rejected`, `waiting` and `extended`."""
    return Status(202, Accepted(job_id=tasks.start(member_of(request)).id))


@router.get("/stories/evolution", response=EvolutionChoices)
def get_evolution(request: HttpRequest) -> EvolutionSettings:
    return actions.settings_of(member_of(request).organisation_id)


@router.put("/stories/evolution", response=EvolutionChoices)
def set_evolution(request: HttpRequest, body: EvolutionChoices) -> EvolutionSettings:
    return actions.choose(member_of(request), body.nightly, body.needs_approval)


@router.get("/stories/candidates", response=list[CandidateSummary])
@paged
def list_candidates(request: HttpRequest, state: Candidate.State | None = None) -> QuerySet[Candidate]:
    rows = Candidate.objects.defer("content", "replays").order_by("-updated_at")
    return rows.filter(state=state) if state else rows


@router.get("/stories/candidates/{candidate_id}", response=CandidateDetail)
def get_candidate(request: HttpRequest, candidate_id: UUID) -> Candidate:
    return get_object_or_404(Candidate, id=candidate_id)


@router.post("/stories/candidates/{candidate_id}/approve", response=CandidateSummary)
def approve_candidate(request: HttpRequest, candidate_id: UUID) -> Candidate:
    actions.admit(member_of(request), candidate := get_object_or_404(Candidate, id=candidate_id))
    return candidate


@router.post("/stories/candidates/{candidate_id}/decline", response=CandidateSummary)
def decline_candidate(request: HttpRequest, candidate_id: UUID) -> Candidate:
    actions.decline(member_of(request), candidate := get_object_or_404(Candidate, id=candidate_id))
    return candidate


@router.put("/traces/{trace_id}/confirmation", response={204: None}, auth=Key(*actions.STAFF))
def confirm_trace(request: HttpRequest, trace_id: UUID) -> Status[None]:
    """Makes an answer of the policy a confirmed case."""
    actions.confirm(get_object_or_404(Trace, id=trace_id), member_of(request))
    return Status(204, None)


@router.delete("/traces/{trace_id}/confirmation", response={204: None}, auth=Key(*actions.STAFF))
def unconfirm_trace(request: HttpRequest, trace_id: UUID) -> Status[None]:
    actions.unconfirm(get_object_or_404(Trace, id=trace_id), member_of(request))
    return Status(204, None)
