"""Which route answered the turns of each day, and what the stories have spared the model."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_scopes import get_scope
from pydantic import BaseModel, ConfigDict, Field

from apps.cards.blocks import Card, Chart, Series
from apps.stories.console.models import RouteDay
from apps.traces.models import Origin, Route, Step, Trace
from apps.traces.values import money

DAYS = 30
# A turn that began before midnight may be stored after it.
SETTLING = timedelta(hours=1)


class Day(BaseModel):
    model_config = ConfigDict(from_attributes=True)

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


def counted(organisation_id: UUID, first: date) -> list[RouteDay]:
    """From the traces themselves."""
    since = datetime.combine(first, time.min, UTC)
    turns = Trace.objects.filter(origin=Origin.TURN, created_at__gte=since)
    by_policy = Q(route=Route.POLICY)
    rows: Iterable[Any] = turns.values(day=TruncDate("created_at", tzinfo=UTC)).annotate(
        **{route: Count("route", filter=Q(route=route)) for route in Route.values},
        priced=Count("route", filter=by_policy & Q(cost__gt=0)),
        spent=Sum("cost", filter=by_policy, default=0),
    )
    steps = Step.objects.filter(
        kind=Step.Kind.MODEL, trace__origin=Origin.TURN, trace__route=Route.POLICY, trace__created_at__gte=since
    )
    calls = dict(steps.order_by().values_list(TruncDate("trace__created_at", tzinfo=UTC)).annotate(Count("id")))
    return [
        RouteDay(organisation_id=organisation_id, model_calls=calls.get(row["day"], 0), cost=row.pop("spent"), **row)
        for row in rows
    ]


def recent_days(organisation_id: UUID) -> list[RouteDay]:
    """Only the days after the last stored one are counted, and those that are over are then stored."""
    now = timezone.now()
    wanted = [now.date() - timedelta(days=back) for back in reversed(range(DAYS))]
    known = {each.day: each for each in RouteDay.objects.filter(day__gte=wanted[0])}
    fresh = counted(organisation_id, max(known) + timedelta(days=1) if known else wanted[0])
    over = [each for each in fresh if each.day < (now - SETTLING).date()]
    RouteDay.objects.bulk_create(over, ignore_conflicts=True)
    known |= {each.day: each for each in fresh}
    return [known.get(day) or RouteDay(day=day) for day in wanted]


def savings_of(organisation_id: UUID) -> Savings:
    """Each story turn is taken to have spared one average policy turn of the same days."""
    days = recent_days(organisation_id)
    stories, policies = sum(day.story for day in days), sum(day.policy for day in days)
    priced = sum(day.priced for day in days)
    calls = sum(day.model_calls for day in days) / policies if policies else None
    cost = sum(day.cost for day in days) / priced if priced else None
    return Savings(
        days=[Day.model_validate(day) for day in days],
        turns=sum(day.turns for day in days),
        story_turns=stories,
        policy_turns=policies,
        calls_per_policy_turn=calls,
        cost_per_policy_turn=cost,
        model_calls_saved=None if calls is None else round(calls * stories),
        money_saved=None if cost is None else cost * stories,
    )


def panel() -> dict[str, object]:
    """What `stories/savings.html` shows on the operator's overview."""
    savings = savings_of(get_scope()["organisation"].id)
    if not savings.turns:
        return {}
    return {
        "savings": savings,
        "chart": chart_of(savings.days),
        "story_share": f"{savings.story_turns / savings.turns:.1%}",
        "money": None if savings.money_saved is None else money(savings.money_saved),
        "cost": None if savings.cost_per_policy_turn is None else money(savings.cost_per_policy_turn),
    }


def chart_of(days: list[Day]) -> Card:
    """From the first day with a turn, and of at least a week."""
    days = days[min(next(place for place, day in enumerate(days) if day.turns), DAYS - 7) :]
    series = [
        Series(
            label=str(route.label),
            format="percent",
            values=[getattr(day, route.value) / day.turns if day.turns else None for day in days],
        )
        for route in (Route.STORY, Route.WORKFLOW, Route.POLICY)
    ]
    labels = [f"{day.day:%m-%d}" for day in days]
    chart = Chart(
        title=_("Share of turns by route (UTC)"), kind="line", labels=labels, label_format="date", series=series
    )
    return Card(language=get_language(), blocks=[chart])
