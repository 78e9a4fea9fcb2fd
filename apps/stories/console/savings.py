"""Which route answered the turns of each day, and what the stories have spared the model."""

from datetime import date

from pydantic import BaseModel, Field

from apps.traces import tallies
from apps.traces.models import Route

DAYS = 30


class Day(BaseModel):
    day: date
    turns: int
    workflow: int
    story: int
    policy: int


class Savings(BaseModel):
    days: list[Day]
    turns: int
    story_turns: int
    policy_turns: int
    calls_per_policy_turn: float | None
    cost_per_policy_turn: float | None = Field(description="Of those that had a price.")
    model_calls_saved: int | None = Field(description="An estimate. Null without a policy turn to estimate from.")
    money_saved: float | None = Field(description="An estimate, in the currency of the models' prices, if any.")


def savings_of(count: int = DAYS) -> Savings:
    """Each story turn is taken to have spared one average policy turn of the same days."""
    starts = tallies.last_days(count)
    days = tallies.read(tallies.TURNS, starts)
    whole = tallies.total(days)
    stories, policies, priced = whole["route:story"], whole["route:policy"], whole["policy_priced"]
    calls = whole["policy_calls"] / policies if policies else None
    cost = whole["policy_cost"] / priced if priced else None
    return Savings(
        days=[
            Day(day=start.date(), turns=day["all"], **{route: day[f"route:{route}"] for route in Route.values})
            for start, day in zip(starts, days, strict=True)
        ],
        turns=whole["all"],
        story_turns=stories,
        policy_turns=policies,
        calls_per_policy_turn=calls,
        cost_per_policy_turn=cost,
        model_calls_saved=None if calls is None else round(calls * stories),
        money_saved=None if cost is None else cost * stories,
    )
