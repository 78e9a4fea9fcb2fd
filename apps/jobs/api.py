from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router, Schema

from apps.accounts.access import EVERYONE, Key, member_of
from apps.core.api import paged
from apps.jobs import actions
from apps.jobs.health import workers_alive
from apps.jobs.models import Job, LogLine, State
from apps.jobs.views import find

router = Router(auth=Key(*EVERYONE), tags=["jobs"])


class Accepted(Schema):
    """What an operation that starts long work answers, with status 202."""

    job_id: UUID


class JobSummary(Schema):
    id: UUID
    kind: str
    label: str
    subject: str
    state: State
    progress: float
    note: str
    error: str | None
    tries: int
    cancel_requested: bool
    started_by_id: UUID | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None

    @staticmethod
    def resolve_error(job: Job) -> str | None:
        return job.error or None


class JobDetail(JobSummary):
    result: dict[str, Any] | None
    log: list[LogLine]


class Workers(Schema):
    alive: bool


@router.get("/jobs", response=list[JobSummary])
@paged
def list_jobs(request: HttpRequest, state: State | None = None, kind: str = "") -> QuerySet[Job]:
    wanted = {field: value for field, value in {"state": state, "kind": kind}.items() if value}
    return Job.visible_to(member_of(request)).filter(**wanted).defer("log", "result")


@router.get("/workers", response=Workers)
def get_workers(request: HttpRequest) -> Workers:
    return Workers(alive=workers_alive())


@router.get("/jobs/{job_id}", response=JobDetail)
def get_job(request: HttpRequest, job_id: UUID) -> Job:
    return find(request, job_id)


@router.post("/jobs/{job_id}/retry", response=JobDetail)
def retry_job(request: HttpRequest, job_id: UUID) -> Job:
    job = find(request, job_id)
    actions.retry(member_of(request), job)
    return job


@router.post("/jobs/{job_id}/cancel", response=JobDetail)
def cancel_job(request: HttpRequest, job_id: UUID) -> Job:
    job = find(request, job_id)
    actions.cancel(member_of(request), job)
    return job
