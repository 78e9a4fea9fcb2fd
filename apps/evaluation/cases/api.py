from datetime import date, datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.errors import Conflict
from apps.core.lists import in_order, search
from apps.core.sheets import download
from apps.core.vast import DayFilters, api_window
from apps.evaluation.cases import actions, screenshots
from apps.evaluation.cases.frozen import Frozen
from apps.evaluation.cases.models import Case, CaseSettings, FrozenPicture, Group, Reason, Screenshot
from apps.evaluation.cases.reading import STAFF, searched, sheet_for, trace_for, words_for
from apps.traces.api import TraceStep
from apps.traces.models import Route, Status, Trace

router = Router(auth=Key(*STAFF), tags=["cases"])
OPERATORS = Key(Role.OPERATOR)

Asking = dict[str, HttpRequest]


class CaseSummary(Schema):
    id: UUID
    trace_id: UUID
    question: str
    answer: str
    reasons: list[Reason]
    status: Status
    route: Route
    group_id: UUID
    group_count: int
    asker_id: UUID | None = Field(description="Null for an annotator.")
    account_id: UUID | None = Field(description="Null for an annotator.")
    today: date
    created_at: datetime

    @staticmethod
    def resolve_question(case: Case, context: Asking) -> str:
        return words_for(member_of(context["request"]), case)[0]

    @staticmethod
    def resolve_answer(case: Case, context: Asking) -> str:
        return words_for(member_of(context["request"]), case)[1]

    @staticmethod
    def resolve_group_count(case: Case) -> int:
        return case.group.count

    @staticmethod
    def resolve_asker_id(case: Case, context: Asking) -> UUID | None:
        return case.asker_id if member_of(context["request"]).is_operator else None

    @staticmethod
    def resolve_account_id(case: Case, context: Asking) -> UUID | None:
        return case.account_id if member_of(context["request"]).is_operator else None


class CaseTurn(Schema):
    input: str
    text: str
    html: str
    pictures: list[UUID]
    withheld_pictures: int


class CaseDetail(CaseSummary):
    versions: dict[str, Any]
    conversation: list[CaseTurn]
    screenshot: screenshots.Progress

    @staticmethod
    def resolve_conversation(case: Case, context: Asking) -> list[Frozen]:
        return case.shown_to(member_of(context["request"]))

    @staticmethod
    def resolve_screenshot(case: Case) -> str:
        return screenshots.progress_of(case)


class CaseTrace(Schema):
    id: UUID
    input: str
    answer: str
    duration_ms: float
    steps: list[TraceStep]


class CaseGroup(Schema):
    id: UUID
    question: str
    count: int
    created_at: datetime
    last_at: datetime


class CaseFilters(DayFilters):
    trace_id: UUID | None = None
    group_id: UUID | None = None
    reason: Reason | None = None
    status: Status | None = None
    route: Route | None = None

    def filter_reason(self, reason: Reason | None) -> Q:
        return Q(reasons__contains=[reason]) if reason else Q()


class CaseFromTrace(Schema):
    trace_id: UUID


class CaseChoices(Schema):
    slow_seconds: float = Field(ge=0, le=3600)
    sample_percent: float = Field(ge=0, le=100)


def found(request: HttpRequest, filters: CaseFilters, words: str) -> QuerySet[Case]:
    return in_order(search(filters.filter(Case.objects.all()), searched(member_of(request)), words), "-created_at")


@router.get("/evaluation/cases", response=list[CaseSummary])
@paged
def list_cases(
    request: HttpRequest, response: HttpResponse, filters: Query[CaseFilters], q: str = "", before: str = ""
) -> QuerySet[Case]:
    """Newest first. An annotator gets, and searches, masked text. `before` continues a search, as for traces."""
    cases = api_window(filters.filter(Case.objects.prefetch_related("group")), q, before, response)
    return in_order(search(cases, searched(member_of(request)), q), "-created_at")


@router.post("/evaluation/cases", response=CaseSummary, auth=OPERATORS)
def add_case_from_trace(request: HttpRequest, body: CaseFromTrace) -> Case:
    return actions.add(member_of(request), get_object_or_404(Trace, id=body.trace_id))


@router.get("/evaluation/case-groups", response=list[CaseGroup])
@paged
def list_case_groups(request: HttpRequest, q: str = "") -> QuerySet[Group]:
    """The largest first."""
    return in_order(search(Group.objects.filter(count__gt=0), ["question"], q), "-count")


@router.get("/evaluation/case-export")
def export_cases(
    request: HttpRequest, filters: Query[CaseFilters], q: str = "", format: Literal["csv", "xlsx"] = "xlsx"
) -> HttpResponse:
    return download(sheet_for(member_of(request), found(request, filters, q)), _("Cases"), format)


@router.get("/evaluation/case-settings", response=CaseChoices, auth=OPERATORS)
def get_case_settings(request: HttpRequest) -> CaseSettings:
    return actions.settings_of(member_of(request).organisation_id)


@router.put("/evaluation/case-settings", response=CaseChoices, auth=OPERATORS)
def set_case_settings(request: HttpRequest, body: CaseChoices) -> CaseSettings:
    return actions.choose(member_of(request), body.slow_seconds, body.sample_percent)


@router.get("/evaluation/case-pictures/{picture_id}", auth=OPERATORS)
def get_case_picture(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    picture = get_object_or_404(FrozenPicture, id=picture_id)
    return HttpResponse(picture.content, content_type=picture.media_type)


@router.get("/evaluation/cases/{case_id}", response=CaseDetail)
def get_case(request: HttpRequest, case_id: UUID) -> Case:
    return get_object_or_404(Case, id=case_id)


@router.get("/evaluation/cases/{case_id}/trace", response=CaseTrace)
def get_case_trace(request: HttpRequest, case_id: UUID) -> dict[str, object]:
    trace, steps = trace_for(member_of(request), get_object_or_404(Case, id=case_id))
    return {name: getattr(trace, name) for name in ("id", "input", "answer", "duration_ms")} | {"steps": steps}


@router.get("/evaluation/cases/{case_id}/screenshot")
def get_case_screenshot(request: HttpRequest, case_id: UUID, again: bool = False) -> HttpResponse:
    """The PNG, or 202 while it is being taken. `again` tries once more after a failure."""
    case = get_object_or_404(Case, id=case_id)
    match screenshots.ask(case, again):
        case "ready":
            return HttpResponse(Screenshot.objects.get(case=case).content, content_type="image/png")
        case "unavailable":
            raise Conflict(_("Chromium is not installed on the server, so there is no screenshot."))
        case "failed":
            raise Conflict(Screenshot.objects.get(case=case).error)
    return JsonResponse({"screenshot": "waiting"}, status=202, headers={"Retry-After": "2"})
