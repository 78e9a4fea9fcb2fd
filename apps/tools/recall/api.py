from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Member, Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.tools.models import RecallReport
from apps.tools.recall import actions
from apps.tools.recall.finding import MAX_LIMIT, recall
from apps.tools.recall.findings import Findings
from apps.tools.recall.ranking import Neighbour

router = Router(auth=Key(Role.OPERATOR), tags=["tools"])


class Tagged(Schema):
    tags: list[str] = Field([], description="A tool needs all of them.")


class RecallQuery(Tagged):
    query: str
    limit: int = Field(5, ge=1, description=f"At most {MAX_LIMIT} are given.")
    member_id: UUID | None = Field(None, description="Only the tools granted to this member.")


class RankedTool(Schema):
    name: str
    score: float
    nearest: Neighbour = Field(description="Its positive sample or description that is most like the query.")


class VetoedTool(Schema):
    name: str
    negative: Neighbour


class RecallAnswer(Schema):
    tools: list[RankedTool]
    match: str | None = Field(description="The first name, or null when no tool fits.")
    clear: bool = Field(description="Chat may run the match unasked, if it only reads.")
    likely: list[str] = Field(description="What chat would offer otherwise.")
    vetoed: list[VetoedTool] = Field(description="Near tools that a negative sample kept out.")
    by_meaning: bool = Field(description="False when no embedding model took part.")


class RecallReportSummary(Schema):
    id: UUID
    created_at: datetime
    tags: list[str]
    model: str
    samples: int
    first: float
    first_five: float
    matched: float


class RecallReportDetail(RecallReportSummary):
    findings: Findings


@router.post("/tools/recall", response=RecallAnswer)
def recall_tools(request: HttpRequest, body: RecallQuery) -> RecallAnswer:
    member = get_object_or_404(Member, id=body.member_id) if body.member_id else member_of(request)
    found = recall(member, body.query, body.tags, min(body.limit, MAX_LIMIT), granted_only=bool(body.member_id))
    return RecallAnswer(
        tools=[
            RankedTool(name=tool.name, score=tool.score, nearest=standing.nearest)
            for tool, standing in zip(found.tools, found.ranking.standings, strict=False)
        ],
        match=found.match,
        clear=found.clear,
        likely=list(found.likely),
        vetoed=[VetoedTool(name=each.tool.name, negative=each.veto) for each in found.ranking.vetoed if each.veto],
        by_meaning=found.ranking.by_meaning,
    )


@router.post("/recall-reports", response={202: Accepted})
def start_recall_report(request: HttpRequest, body: Tagged = Tagged(tags=[])) -> Status[Accepted]:  # noqa: B008
    """The job's result has `report_id` and the figures."""
    return Status(202, Accepted(job_id=actions.start_report(member_of(request), body.tags).id))


@router.get("/recall-reports", response=list[RecallReportSummary])
@paged
def list_recall_reports(request: HttpRequest) -> QuerySet[RecallReport]:
    return RecallReport.objects.defer("findings", "outcomes").order_by("-created_at")


@router.get("/recall-reports/{report_id}", response=RecallReportDetail)
def get_recall_report(request: HttpRequest, report_id: UUID) -> RecallReport:
    return get_object_or_404(RecallReport.objects.defer("outcomes"), id=report_id)


@router.delete("/recall-reports/{report_id}", response={204: None})
def delete_recall_report(request: HttpRequest, report_id: UUID) -> Status[None]:
    actions.delete_report(member_of(request), get_object_or_404(RecallReport, id=report_id))
    return Status(204, None)
