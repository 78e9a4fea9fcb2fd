from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import ASKERS, Key, member_of
from apps.ads.models import AdAccount
from apps.advisor.inspection import actions
from apps.advisor.inspection.models import IN_STATE, Finding, Inspection, Rule, State
from apps.advisor.inspection.reading import report_of
from apps.advisor.inspection.reports import FindingItem, Report, RuleItem
from apps.advisor.inspection.rules import actions as rule_actions
from apps.advisor.inspection.signs import Kind
from apps.core.api import paged

router = Router(auth=Key(*ASKERS), tags=["inspection"])


class Mute(Schema):
    days: int | None = Field(None, description="Without it, for good.")


class NewRule(Schema):
    text: str


class RuleChange(Schema):
    paused: bool


def account_of(request: HttpRequest, account_id: UUID) -> AdAccount:
    return get_object_or_404(AdAccount.visible_to(member_of(request)), id=account_id)


@router.post("/ads/accounts/{account_id}/inspection", response=Report)
def inspect_now(request: HttpRequest, account_id: UUID) -> Report:
    member = member_of(request)
    return report_of(member, actions.inspect(account_of(request, account_id), watching=member))


@router.get("/ads/accounts/{account_id}/inspection", response=Report)
def latest_inspection(request: HttpRequest, account_id: UUID) -> Report:
    """`until` is null before the first."""
    account = account_of(request, account_id)
    return report_of(
        member_of(request), Inspection.objects.filter(account=account).first() or Inspection(account=account)
    )


@router.get("/findings", response=list[FindingItem])
@paged
def list_findings(
    request: HttpRequest, account_id: UUID | None = None, state: State = State.OPEN, kind: Kind | None = None
) -> QuerySet[Finding]:
    """The most money at stake first."""
    found = Finding.visible_to(member_of(request)).filter(IN_STATE[state])
    found = found.filter(account=account_of(request, account_id)) if account_id else found
    return found.filter(kind=kind) if kind else found


@router.get("/findings/{finding_id}", response=FindingItem)
def get_finding(request: HttpRequest, finding_id: UUID) -> Finding:
    return get_object_or_404(Finding.visible_to(member_of(request)), id=finding_id)


@router.post("/findings/{finding_id}/mute", response=FindingItem)
def mute_finding(request: HttpRequest, finding_id: UUID, body: Mute) -> Finding:
    finding: Finding = get_finding(request, finding_id)
    actions.mute(member_of(request), finding, body.days)
    return finding


@router.delete("/findings/{finding_id}/mute", response=FindingItem)
def unmute_finding(request: HttpRequest, finding_id: UUID) -> Finding:
    finding: Finding = get_finding(request, finding_id)
    actions.unmute(member_of(request), finding)
    return finding


@router.get("/ads/accounts/{account_id}/rules", response=list[RuleItem])
@paged
def list_rules(request: HttpRequest, account_id: UUID) -> QuerySet[Rule]:
    """The caller's own."""
    return Rule.visible_to(member_of(request)).filter(account=account_of(request, account_id)).order_by("number")


@router.post("/ads/accounts/{account_id}/rules", response=RuleItem)
def add_rule(request: HttpRequest, account_id: UUID, body: NewRule) -> Rule:
    return rule_actions.add_rule(member_of(request), account_of(request, account_id), body.text)


@router.patch("/rules/{rule_id}", response=RuleItem)
def change_rule(request: HttpRequest, rule_id: UUID, body: RuleChange) -> Rule:
    member = member_of(request)
    return rule_actions.set_paused(member, get_object_or_404(Rule.visible_to(member), id=rule_id), body.paused)


@router.delete("/rules/{rule_id}", response={204: None})
def delete_rule(request: HttpRequest, rule_id: UUID) -> Status[None]:
    member = member_of(request)
    rule_actions.delete_rule(member, get_object_or_404(Rule.visible_to(member), id=rule_id))
    return Status(204, None)
