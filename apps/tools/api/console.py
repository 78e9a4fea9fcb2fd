"""What the operator's pages do beyond a tool's life cycle: the playground, comparisons, statistics and files."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, File, Query, Router, Schema, UploadedFile

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import in_order
from apps.releases.comparison import Line, compare
from apps.tools import files, playground
from apps.tools.api.lookup import named, version_of
from apps.tools.api.tools import definition_in
from apps.tools.definition import Definition
from apps.tools.direct import Outcome
from apps.tools.registry import registrations
from apps.tools.statistics import Period, Statistics, calls_of, statistics_of
from apps.tools.tool import Arguments
from apps.traces.models import Status, Step

router = Router(auth=Key(Role.OPERATOR), tags=["tools"])


class UnsavedCode(Definition):
    kind: Literal["python"] = "python"
    arguments: Arguments = {}
    account_id: UUID | None = None


class Comparison(Schema):
    stretches: list[list[Line]]


class CallItem(Schema):
    trace_id: UUID
    created_at: datetime = Field(alias="trace.created_at")
    member_id: UUID = Field(alias="trace.member_id")
    status: Status
    error: str
    duration_ms: float


class Import(Schema):
    tools: list[files.Imported]


@router.post("/tool-playground", response=Outcome)
def run_code(request: HttpRequest, body: UnsavedCode) -> Outcome:
    """Run code without saving it. It is stopped at its first call of a tool that writes."""
    return playground.try_code(member_of(request), definition_in(body), body.arguments, body.account_id)


@router.get("/tool-files")
def export_tools(request: HttpRequest, name: Query[list[str]] = []) -> HttpResponse:  # noqa: B006
    """YAML of the tools named, or else of all."""
    by = member_of(request)
    rows = registrations(by.organisation_id)
    return files.export(by, rows.filter(id__in=[named(request, each).id for each in name]) if name else rows)


@router.post("/tool-files", response=Import)
def import_tools(request: HttpRequest, file: File[UploadedFile]) -> dict[str, object]:
    """Makes drafts of all the file's tools, or of none."""
    return {"tools": files.import_file(member_of(request), file)}


@router.get("/tools/{name}/comparison", response=Comparison)
def compare_versions(request: HttpRequest, name: str, old: int, new: int) -> dict[str, object]:
    tool = named(request, name)
    return {"stretches": compare(version_of(tool, old).content, version_of(tool, new).content)}


@router.get("/tools/{name}/statistics", response=Statistics)
def get_statistics(request: HttpRequest, name: str, period: Period = "24h") -> Statistics:
    """By the hour for 24 hours, and else by the day, in UTC."""
    return statistics_of(named(request, name), period)


@router.get("/tools/{name}/calls", response=list[CallItem])
@paged
def list_calls(request: HttpRequest, name: str, period: Period = "24h", status: Status | None = None) -> QuerySet[Step]:
    """`unsupported` was refused before anything was sent, and `waiting` asked for a confirmation and did not run."""
    calls = calls_of(named(request, name), period).select_related("trace").defer("input", "output")
    calls = in_order(calls, "-created_at")
    return calls.filter(status=status) if status else calls
