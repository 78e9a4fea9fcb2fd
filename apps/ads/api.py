from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, File, Router, Schema, Status, UploadedFile

from apps.accounts.access import ASKERS, Key, member_of
from apps.accounts.models import Member, Role
from apps.ads import actions
from apps.ads.goals.actions import set_target_roi
from apps.ads.imports.coverage import Coverage, coverage
from apps.ads.imports.summary import Question, Summary, open_question
from apps.ads.models import AdAccount, ColumnMapping, Import, ImportState
from apps.ads.reports import Choices
from apps.ads.views.accounts import find_account
from apps.ads.views.imports import find_import
from apps.core.api import paged
from apps.jobs.api import Accepted

router = Router(auth=Key(*ASKERS), tags=["ads"])
for part in ("goals", "calendar", "pulls"):
    router.add_router("", f"apps.ads.{part}.api.router")
OPERATORS = Key(Role.OPERATOR)


class NewAccount(Schema):
    name: str
    time_zone: str | None = None


class AccountChange(Schema):
    name: str | None = None
    time_zone: str | None = None
    target_roi: float | None = Field(None, description="Null clears it.")


class AccountSummary(Schema):
    id: UUID
    name: str
    platform: str
    currency: str
    time_zone: str
    target_roi: float | None
    simulated: bool
    created_at: datetime


class AccountDetail(AccountSummary):
    coverage: list[Coverage]

    @staticmethod
    def resolve_coverage(account: AdAccount) -> list[Coverage]:
        return coverage(account)


class AccountMember(Schema):
    id: UUID
    username: str
    name: str
    role: Role


class ImportStarted(Accepted):
    id: UUID
    account_id: UUID


class ImportDetail(Schema):
    id: UUID
    account_id: UUID
    job_id: UUID | None
    name: str
    size: int
    state: ImportState
    error: str | None
    question: Question | None
    summary: Summary | None
    uploaded_by_id: UUID | None
    created_at: datetime

    @staticmethod
    def resolve_error(source: Import) -> str | None:
        return source.job.error or None if source.job else None

    @staticmethod
    def resolve_question(source: Import) -> Question | None:
        return open_question(source)


class Move(Schema):
    name: str = ""


class RememberedMapping(Schema):
    id: UUID
    signature: str
    columns: dict[str, str]
    file_name: str
    created_at: datetime


@router.get("/ads/accounts", response=list[AccountSummary])
@paged
def list_accounts(request: HttpRequest) -> QuerySet[AdAccount]:
    return AdAccount.visible_to(member_of(request)).order_by("name", "id")


@router.post("/ads/accounts", response={201: AccountDetail})
def create_account(request: HttpRequest, body: NewAccount) -> Status[AdAccount]:
    return Status(201, actions.create_account(member_of(request), body.name, body.time_zone))


@router.get("/ads/accounts/{account_id}", response=AccountDetail)
def get_account(request: HttpRequest, account_id: UUID) -> AdAccount:
    return find_account(request, account_id)


@router.patch("/ads/accounts/{account_id}", response=AccountDetail)
def change_account(request: HttpRequest, account_id: UUID, body: AccountChange) -> AdAccount:
    account = find_account(request, account_id)
    with transaction.atomic():
        actions.change_account(member_of(request), account, body.name, body.time_zone)
        if "target_roi" in body.model_fields_set:
            set_target_roi(member_of(request), account, body.target_roi)
    return account


@router.get("/ads/accounts/{account_id}/members", response=list[AccountMember], auth=OPERATORS)
@paged
def list_account_members(request: HttpRequest, account_id: UUID) -> QuerySet[Member]:
    return find_account(request, account_id).members.order_by("username")


@router.put("/ads/accounts/{account_id}/members/{member_id}", response={204: None}, auth=OPERATORS)
def grant_account(request: HttpRequest, account_id: UUID, member_id: UUID) -> None:
    member = get_object_or_404(Member.objects, id=member_id)
    actions.grant(member_of(request), find_account(request, account_id), member)


@router.delete("/ads/accounts/{account_id}/members/{member_id}", response={204: None}, auth=OPERATORS)
def revoke_account(request: HttpRequest, account_id: UUID, member_id: UUID) -> None:
    member = get_object_or_404(Member.objects, id=member_id)
    actions.revoke(member_of(request), find_account(request, account_id), member)


@router.get("/ads/accounts/{account_id}/imports", response=list[ImportDetail])
@paged
def list_imports(request: HttpRequest, account_id: UUID) -> QuerySet[Import]:
    return find_account(request, account_id).imports.select_related("job").order_by("-created_at")


@router.post("/ads/accounts/{account_id}/imports", response={202: ImportStarted})
def start_import(request: HttpRequest, account_id: UUID, file: File[UploadedFile]) -> Status[Import]:
    """The job's result is the import's summary. If the job fails, the import may hold a question."""
    return Status(202, actions.start_import(member_of(request), find_account(request, account_id), file))


@router.get("/ads/imports/{import_id}", response=ImportDetail)
def get_import(request: HttpRequest, import_id: UUID) -> Import:
    return find_import(request, import_id)


@router.post("/ads/imports/{import_id}/answer", response={202: ImportStarted})
def answer_import(request: HttpRequest, import_id: UUID, body: Choices) -> Status[Import]:
    """Send the field that the question's `kind` names."""
    source = find_import(request, import_id)
    actions.answer(member_of(request), source, body)
    return Status(202, source)


@router.post("/ads/imports/{import_id}/move", response={202: ImportStarted})
def move_import(request: HttpRequest, import_id: UUID, body: Move) -> Status[Import]:
    """Answer a question of the kind `account`: make a new account and import the file there."""
    source = find_import(request, import_id)
    actions.move_to_new_account(member_of(request), source, body.name)
    return Status(202, source)


@router.post("/ads/imports/{import_id}/undo", response=ImportDetail)
def undo_import(request: HttpRequest, import_id: UUID) -> Import:
    source = find_import(request, import_id)
    actions.undo(member_of(request), source)
    return source


@router.get("/ads/mappings", response=list[RememberedMapping])
@paged
def list_mappings(request: HttpRequest) -> QuerySet[ColumnMapping]:
    return ColumnMapping.visible_to(member_of(request)).order_by("-created_at")


@router.delete("/ads/mappings/{mapping_id}", response={204: None})
def forget_mapping(request: HttpRequest, mapping_id: UUID) -> None:
    member = member_of(request)
    actions.forget_mapping(member, get_object_or_404(ColumnMapping.visible_to(member), id=mapping_id))
