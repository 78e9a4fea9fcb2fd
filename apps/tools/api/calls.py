from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema

from apps.accounts.access import ASKERS, Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.tools import confirmations, direct
from apps.tools.api.lookup import named, version_of
from apps.tools.direct import Outcome
from apps.tools.models import Confirmation
from apps.tools.registry import tool_at
from apps.tools.tool import Arguments

router = Router(auth=Key(*ASKERS), tags=["tools"])


class Call(Schema):
    arguments: Arguments = {}
    account_id: UUID | None = None
    version: int | None = Field(None, description="By default the one in force, or else the latest.")


class ConfirmationItem(Schema):
    id: UUID
    tool: str
    arguments: Arguments
    state: Confirmation.State = Field(alias="present_state")
    created_at: datetime


@router.post("/tools/{name}/call", auth=Key(Role.OPERATOR), response=Outcome)
def call_tool(request: HttpRequest, name: str, body: Call) -> Outcome:
    """Run any version, a draft too. A tool that writes does so: this request confirms its arguments."""
    tool = named(request, name)
    version = None if body.version is None else version_of(tool, body.version)
    return direct.try_tool(member_of(request), tool_at(tool, version), body.arguments, body.account_id)


@router.get("/confirmations", response=list[ConfirmationItem])
@paged
def list_confirmations(request: HttpRequest) -> QuerySet[Confirmation]:
    return confirmations.confirmations_of(member_of(request)).defer("standstill").order_by("-created_at")


@router.get("/confirmations/{confirmation_id}", response=ConfirmationItem)
def get_confirmation(request: HttpRequest, confirmation_id: UUID) -> Confirmation:
    return get_object_or_404(confirmations.confirmations_of(member_of(request)), id=confirmation_id)


@router.post("/confirmations/{confirmation_id}", response=Outcome)
def confirm(request: HttpRequest, confirmation_id: UUID) -> Outcome:
    """Run a write that you were asked about. A second request is a 409."""
    return direct.confirm(member_of(request), confirmation_id)


@router.delete("/confirmations/{confirmation_id}", response=ConfirmationItem)
def cancel_confirmation(request: HttpRequest, confirmation_id: UUID) -> Confirmation:
    return confirmations.cancel(member_of(request), confirmation_id)
