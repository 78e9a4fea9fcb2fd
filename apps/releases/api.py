from typing import Self
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema
from pydantic import BaseModel, ConfigDict, model_validator

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.releases import steering
from apps.releases.models import Release
from apps.releases.plans import AT_ONCE, STAGES, USES, Plan
from apps.releases.status import CanaryStatus, status_of

router = Router(auth=Key(Role.OPERATOR), tags=["releases"])


class Publication(BaseModel):
    """With only a version, it is for everybody. A misspelt field must not come to mean that."""

    model_config = ConfigDict(extra="forbid")

    version: int | None = Field(default=None, ge=1, le=10**9, description="By default the latest.")
    percent: int | None = Field(default=None, description="A canary that holds at this share of users.")
    staged: bool = Field(default=False, description="A canary that climbs by itself. `stages` or `uses` implies it.")
    stages: list[int] | None = Field(default=None, description="By default 5, 25, 100.")
    uses: int | None = Field(default=None, description=f"Of the canary, in each stage. By default {USES}.")

    @property
    def is_staged(self) -> bool:
        return self.staged or self.stages is not None or self.uses is not None

    @model_validator(mode="after")
    def has_one_way(self) -> Self:
        if self.is_staged and self.percent is not None:
            raise ValueError(_("Give either a percent or stages."))
        return self

    def plan(self) -> Plan:
        if not self.is_staged:
            return AT_ONCE if self.percent is None else Plan(percent=self.percent)
        stages = STAGES if self.stages is None else tuple(self.stages)
        return Plan(stages=stages, uses=USES if self.uses is None else self.uses)


class CanaryMove(Schema):
    percent: int = Field(description="It holds there. At 100 it becomes the stable version.")


class ReleaseState(Schema):
    id: UUID
    stable: int | None = Field(None, alias="stable.number")
    canary: int | None = Field(None, alias="canary.number")
    percent: int
    status: CanaryStatus | None = Field(description="Of the present canary, or else the last.")

    @staticmethod
    def resolve_status(release: Release) -> CanaryStatus | None:
        return status_of(release)


@router.get("/releases/{release_id}", response=ReleaseState)
def get_release(request: HttpRequest, release_id: UUID) -> Release:
    return get_object_or_404(Release, id=release_id)


@router.patch("/releases/{release_id}/canary", response=ReleaseState)
def move_canary(request: HttpRequest, release_id: UUID, body: CanaryMove) -> Release:
    return steering.move_canary(member_of(request), release_id, body.percent)


@router.delete("/releases/{release_id}/canary", response=ReleaseState)
def stop_canary(request: HttpRequest, release_id: UUID) -> Release:
    return steering.stop_canary(member_of(request), release_id)
