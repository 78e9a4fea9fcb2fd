from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.evaluation.cases.models import Case
from apps.evaluation.labels import actions, agreement, contributing, queues
from apps.evaluation.labels.judgement import MAX_REFERENCE, Judgement
from apps.evaluation.labels.models import INDEPENDENT, Category, Contribution, Label, Queue, Verdict
from apps.evaluation.labels.visibility import as_seen, visible_to

router = Router(auth=Key(*queues.STAFF))
OPERATORS = Key(Role.OPERATOR)


class NewLabel(Judgement):
    model: str = Field("", max_length=200, description="The model that judged, if one did. For operators only.")


class LabelOut(Schema):
    id: UUID
    case_id: UUID
    by_id: UUID | None = Field(description="The person who judged. A model's label has none.")
    model: str
    verdict: Verdict
    category: str
    scores: dict[str, int]
    expectation: dict[str, Any]
    note: str
    settled: bool = Field(description="It is the case's verdict.")
    is_ruling: bool
    copied_from_id: UUID | None
    ticket_id: UUID | None = Field(description="None for a good answer, and while the case has no verdict.")
    created_at: datetime

    @staticmethod
    def resolve_by_id(label: Label) -> UUID | None:
        return None if label.model else label.by_id

    @staticmethod
    def resolve_note(label: Label, context: dict[str, Any]) -> str:
        return as_seen(label, member_of(context["request"])).note

    @staticmethod
    def resolve_expectation(label: Label, context: dict[str, Any]) -> Any:
        return as_seen(label, member_of(context["request"])).expectation


class ConflictOut(Schema):
    case_id: UUID = Field(validation_alias="id")
    question: str = Field(validation_alias="masked_question")
    labels: list[LabelOut]

    @staticmethod
    def resolve_labels(case: Case) -> list[Label]:
        return list(case.labels.all())


class NewContribution(Schema):
    kind: Contribution.Kind


class Wording(Schema):
    question: str | None = Field(default=None, max_length=10_000)
    answer: str | None = Field(default=None, max_length=MAX_REFERENCE)


class ContributionOut(Schema):
    id: UUID
    case_id: UUID
    kind: Contribution.Kind
    state: Contribution.State
    created_at: datetime


class ContributionDetail(ContributionOut):
    question: str
    answer: str
    tool: str
    by_id: UUID | None
    decided_by_id: UUID | None


@router.post("/cases/{case_id}/labels", response={201: LabelOut})
def label_case(request: HttpRequest, case_id: UUID, body: NewLabel) -> Status[Label]:
    """Sending another corrects the caller's first. 409 if the case is someone else's."""
    by, case = member_of(request), get_object_or_404(Case, id=case_id)
    label = actions.label_as_model(by, case, body, body.model) if body.model else actions.label_case(by, case, body)
    return Status(201, label)


@router.get("/cases/{case_id}/labels", response=list[LabelOut])
@paged
def list_case_labels(request: HttpRequest, case_id: UUID) -> QuerySet[Label]:
    return visible_to(member_of(request)).filter(case=get_object_or_404(Case, id=case_id)).order_by("created_at")


@router.get("/labels", response=list[LabelOut])
@paged
def list_labels(
    request: HttpRequest, verdict: Verdict | None = None, category: Category | None = None, settled: bool | None = None
) -> QuerySet[Label]:
    given = {"verdict": verdict, "category": category, "settled": settled}
    wanted = {name: value for name, value in given.items() if value is not None}
    return visible_to(member_of(request)).filter(**wanted).order_by("-created_at", "id")


@router.post("/cases/{case_id}/labels/group", response=list[LabelOut])
def label_group(request: HttpRequest, case_id: UUID) -> list[Label]:
    """Applies the case's verdict to up to 200 of its near-duplicates, and gives the new labels."""
    return actions.label_group(member_of(request), get_object_or_404(Case, id=case_id))


@router.get("/conflicts", response=list[ConflictOut], auth=OPERATORS)
@paged
def list_conflicts(request: HttpRequest) -> QuerySet[Case]:
    sides = Prefetch("labels", Label.objects.filter(INDEPENDENT).order_by("created_at"))
    return queues.conflicts().prefetch_related(sides).order_by("created_at", "id")


@router.put("/cases/{case_id}/ruling", response=LabelOut, auth=OPERATORS)
def rule_on_case(request: HttpRequest, case_id: UUID, body: Judgement) -> Label:
    """Settles a conflict, or overrules a verdict."""
    return actions.rule(member_of(request), get_object_or_404(Case, id=case_id), body)


@router.get("/agreement", response=list[agreement.Agreement], auth=OPERATORS)
@paged
def get_agreement(request: HttpRequest, queue_id: UUID | None = None) -> list[agreement.Agreement]:
    return agreement.report(queues.passing(get_object_or_404(Queue, id=queue_id)) if queue_id else None)


@router.post("/cases/{case_id}/contributions", response=ContributionOut)
def contribute(request: HttpRequest, case_id: UUID, body: NewContribution) -> Contribution:
    return contributing.contribute(member_of(request), get_object_or_404(Case, id=case_id), body.kind)


@router.get("/contributions", response=list[ContributionDetail], auth=OPERATORS)
@paged
def list_contributions(request: HttpRequest, state: Contribution.State | None = None) -> QuerySet[Contribution]:
    rows = Contribution.objects.order_by("-created_at", "id")
    return rows.filter(state=state) if state else rows


@router.post("/contributions/{contribution_id}/approve", response=ContributionDetail, auth=OPERATORS)
def approve_contribution(request: HttpRequest, contribution_id: UUID, body: Wording = Wording()) -> Contribution:  # noqa: B008
    made = get_object_or_404(Contribution, id=contribution_id)
    return contributing.approve(member_of(request), made, body.question, body.answer)


@router.post("/contributions/{contribution_id}/decline", response=ContributionDetail, auth=OPERATORS)
def decline_contribution(request: HttpRequest, contribution_id: UUID) -> Contribution:
    return contributing.decline(member_of(request), get_object_or_404(Contribution, id=contribution_id))
