from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.ads.pulls import actions
from apps.ads.pulls.models import Outcome, Pull, PullKind, PullRun
from apps.ads.pulls.views import find_pull
from apps.ads.views.accounts import find_account
from apps.core.api import paged
from apps.jobs.api import Accepted

router = Router(auth=Key(Role.OPERATOR))


class PullChange(Schema):
    name: str | None = None
    settings: dict[str, str | int | bool | None] = Field({}, description="A `password` that is left out is kept.")
    hour: int | None = None
    window_days: int | None = None
    with_today: bool | None = None
    enabled: bool | None = None


class NewPull(PullChange):
    name: str
    kind: PullKind


class PullItem(Schema):
    id: UUID
    account_id: UUID
    name: str
    kind: PullKind
    settings: dict[str, Any] = Field(..., description="Without the password.")
    hour: int
    window_days: int
    with_today: bool
    enabled: bool
    next_at: datetime | None


class PullRunItem(Schema):
    id: UUID
    created_at: datetime
    scheduled: bool
    start: date
    end: date
    outcome: Outcome
    error: str
    job_id: UUID | None
    import_id: UUID | None = Field(None, alias="source_id")


@router.get("/ads/accounts/{account_id}/pulls", response=list[PullItem])
@paged
def list_pulls(request: HttpRequest, account_id: UUID) -> QuerySet[Pull]:
    return (
        Pull.objects.filter(account=find_account(request, account_id)).select_related("account").order_by("name", "id")
    )


@router.post("/ads/accounts/{account_id}/pulls", response={201: PullItem})
def create_pull(request: HttpRequest, account_id: UUID, body: NewPull) -> Status[Pull]:
    account = find_account(request, account_id)
    return Status(201, actions.create_pull(member_of(request), account, **body.model_dump(exclude_none=True)))


@router.get("/ads/pulls/{pull_id}", response=PullItem)
def get_pull(request: HttpRequest, pull_id: UUID) -> Pull:
    return find_pull(pull_id)


@router.patch("/ads/pulls/{pull_id}", response=PullItem)
def change_pull(request: HttpRequest, pull_id: UUID, body: PullChange) -> Pull:
    pull = find_pull(pull_id)
    actions.change_pull(member_of(request), pull, **body.model_dump(exclude_none=True))
    return pull


@router.delete("/ads/pulls/{pull_id}", response={204: None})
def delete_pull(request: HttpRequest, pull_id: UUID) -> None:
    actions.delete_pull(member_of(request), find_pull(pull_id))


@router.post("/ads/pulls/{pull_id}/runs", response={202: Accepted})
def pull_now(request: HttpRequest, pull_id: UUID) -> Status[Accepted]:
    """The job's result is that of an import, or `{unchanged: true}`."""
    return Status(202, Accepted(job_id=actions.pull_now(member_of(request), find_pull(pull_id)).id))


@router.get("/ads/pulls/{pull_id}/runs", response=list[PullRunItem])
@paged
def list_pull_runs(request: HttpRequest, pull_id: UUID) -> QuerySet[PullRun]:
    return find_pull(pull_id).history()
