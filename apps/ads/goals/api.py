from uuid import UUID

from django.http import HttpRequest
from ninja import Field, Router, Schema

from apps.accounts.access import ASKERS, Key, member_of
from apps.ads.goals import actions
from apps.ads.goals.plans import RECENT_DAYS, Plan, plans_of
from apps.ads.views.accounts import find_account
from apps.core.api import paged

MAX_PLANS = 1000

router = Router(auth=Key(*ASKERS))


class PlanItem(Schema):
    id: int
    external_id: str
    name: str
    budget: float | None
    bid: float | None
    daily_spend: float | None = Field(..., description=f"Over the last {RECENT_DAYS} days of the reports, as is `cpc`.")
    cpc: float | None


class PlanChange(Schema):
    """What is left out stays, and null clears."""

    id: int = Field(..., ge=0, lt=2**63)
    budget: float | None = None
    bid: float | None = None


class PlanChanges(Schema):
    plans: list[PlanChange] = Field(..., max_length=MAX_PLANS)


@router.get("/ads/accounts/{account_id}/plans", response=list[PlanItem])
@paged
def list_plans(request: HttpRequest, account_id: UUID, q: str = "") -> list[Plan]:
    return plans_of(find_account(request, account_id), q)


@router.patch("/ads/accounts/{account_id}/plans", response={204: None})
def set_plan_goals(request: HttpRequest, account_id: UUID, body: PlanChanges) -> None:
    """All of the changes are saved, or none."""
    changes: dict[int, dict[str, float | None]] = {}
    for plan in body.plans:
        changes.setdefault(plan.id, {}).update(plan.model_dump(exclude_unset=True, exclude={"id"}))
    actions.set_plan_goals(member_of(request), find_account(request, account_id), changes)
