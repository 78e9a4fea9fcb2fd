from collections.abc import Mapping
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.goals.amounts import AmountField, roi_field
from apps.ads.goals.models import PlanGoal
from apps.ads.goals.reading import names_by_id, plan_goals
from apps.ads.imports.store import lock
from apps.ads.models import AdAccount
from apps.ads.signals import goals_set
from apps.ads.vocabulary import Dimension
from apps.core.errors import Problem
from apps.core.punctuation import commas

Amount = Decimal | float | None


@transaction.atomic
def set_target_roi(member: Member, account: AdAccount, target: Amount) -> None:
    lock(account)
    cleaned = checked(roi_field(), "target_roi", target)
    if cleaned != account.target_roi:
        account.target_roi = cleaned
        account.save(update_fields=["target_roi"])
        audit.record(member, "ad_account.target", account, target_roi=str(cleaned or ""))
        goals_set.send(AdAccount, account=account)


@transaction.atomic
def set_plan_goals(member: Member, account: AdAccount, changes: Mapping[int, Mapping[str, Amount]]) -> None:
    """`changes` gives a `budget`, a `bid` or both by entity id. None clears one."""
    lock(account)
    plans = account.entities.filter(dimension=Dimension.CAMPAIGN).in_bulk(changes)
    if missing := changes.keys() - plans.keys():
        raise Problem(_("The account has no plan %(id)s. Its import may have been undone.") % {"id": min(missing)})
    goals, names, field, saved = plan_goals(account), names_by_id(account), AmountField(), []
    for plan in plans.values():
        goal = goals.get(plan.id) or PlanGoal(organisation_id=account.organisation_id, account=account, names=[])
        goal.external_id = plan.external_id or goal.external_id
        goal.names = list(dict.fromkeys([plan.name, *sorted(names.get(plan.external_id, ())), *goal.names]))
        goal.created_at = timezone.now()
        for name, amount in changes[plan.id].items():
            setattr(goal, name, checked(field, commas([plan.name, name]), amount))
        saved.append(goal)
    changing = ["external_id", "names", "created_at", "budget", "bid"]
    PlanGoal.objects.bulk_create(saved, update_conflicts=True, unique_fields=["id"], update_fields=changing)
    if saved:
        audit.record(member, "ad_account.goals", account, plans=len(saved))
        goals_set.send(AdAccount, account=account)


def checked(field: AmountField, name: str, amount: Amount) -> Decimal | None:
    try:
        cleaned: Decimal | None = field.clean(amount)
    except ValidationError as error:
        raise ValidationError({name: error.messages}) from None
    return cleaned
