from collections import defaultdict
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from apps.ads.goals.models import PlanGoal
from apps.ads.models import AdAccount, Mention
from apps.ads.vocabulary import Dimension


@dataclass(frozen=True)
class Goals:
    target_roi: float | None = None
    # Daily budgets and bids for a click, in the account's currency, by the plan's entity id. Only those that are set.
    budgets: dict[int, float] = field(default_factory=dict)
    bids: dict[int, float] = field(default_factory=dict)


def goals_of(account: AdAccount) -> Goals:
    if account.recording:
        return TypeAdapter(Goals).validate_python(account.recording.content["goals"])
    plans = plan_goals(account)
    return Goals(
        target_roi=float(account.target_roi) if account.target_roi else None,
        budgets={plan: float(goal.budget) for plan, goal in plans.items() if goal.budget},
        bids={plan: float(goal.bid) for plan, goal in plans.items() if goal.bid},
    )


def plan_goals(account: AdAccount) -> dict[int, PlanGoal]:
    """By entity id. Where two goals have come to mean one plan, the one saved later holds."""
    goals = list(PlanGoal.objects.filter(account=account).order_by("created_at"))
    if not goals:
        return {}
    plans = list(account.entities.filter(dimension=Dimension.CAMPAIGN).values_list("id", "external_id", "name"))
    by_id = {external_id: plan for plan, external_id, _name in plans if external_id}
    bare = {name: plan for plan, external_id, name in plans if not external_id}
    ids_called = defaultdict(list)
    for external_id, names in names_by_id(account).items():
        for name in names:
            ids_called[name].append(external_id)

    def meant(goal: PlanGoal) -> int | None:
        if goal.external_id in by_id:
            return by_id[goal.external_id]
        for name in goal.names:
            ids = ids_called[name]
            # A goal that has an id is not for a namesake with another.
            if name in bare and not (goal.external_id and ids):
                return bare[name]
            if len(ids) == 1 and not goal.external_id:
                return by_id.get(ids[0])
        return None

    return {plan: goal for goal in goals if (plan := meant(goal))}


def names_by_id(account: AdAccount) -> dict[str, set[str]]:
    """Every name under which the reports in force show each plan's id."""
    mentions = Mention.objects.filter(report__account=account, dimension=Dimension.CAMPAIGN).exclude(external_id="")
    names = defaultdict(set)
    for external_id, name in mentions.values_list("external_id", "name").distinct():
        names[external_id].add(name)
    return names
