"""What the overview says of a period, for the page and the API alike."""

from datetime import date
from enum import IntEnum
from uuid import UUID

from pydantic import BaseModel, Field

from apps.evaluation.cases.models import Group
from apps.overview.work import Work, work_of
from apps.traces import tallies
from apps.traces.models import Rating, Route, Status

MOST_QUESTIONS = 8


class Days(IntEnum):
    WEEK = 7
    MONTH = 30
    QUARTER = 90


class Turns(BaseModel):
    turns: int
    answered: int
    unsupported: int
    failed: int
    answer_rate: float | None = Field(description="Of the turns that were answered, unsupported or failed.")
    rated_up: int
    rated_down: int
    helpful_rate: float | None = Field(description="Of the turns that were rated.")
    median_ms: float | None = Field(description="Within 5%, like `p95_ms`. Stopped turns are left out.")
    p95_ms: float | None
    tokens: int
    cost: float = Field(description="In the currency of the models' prices.")
    routes: dict[Route, int]


class Day(Turns):
    day: date


class Question(BaseModel):
    group_id: UUID
    question: str = Field(description="The first of its like, masked.")
    count: int


class Figures(BaseModel):
    total: Turns
    previous: Turns = Field(description="As many days before the period.")
    days: list[Day] = Field(description="In UTC. The last is today.")
    unanswered: list[Question]
    work: Work


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def turns_in(counts: tallies.Counts) -> Turns:
    answered, unsupported, failed = (
        counts[f"status:{status}"] for status in (Status.SUCCESS, Status.UNSUPPORTED, Status.FAILED)
    )
    up, down = counts[f"rating:{Rating.UP}"], counts[f"rating:{Rating.DOWN}"]
    median, p95 = counts.percentiles(0.5, 0.95)
    return Turns(
        turns=counts["all"],
        answered=answered,
        unsupported=unsupported,
        failed=failed,
        answer_rate=share(answered, answered + unsupported + failed),
        rated_up=up,
        rated_down=down,
        helpful_rate=share(up, up + down),
        median_ms=median,
        p95_ms=p95,
        tokens=counts["tokens"],
        cost=round(counts["cost"], 8),
        routes={route: counts[f"route:{route}"] for route in Route},
    )


def unanswered(count: int) -> list[Question]:
    counts = tallies.total(tallies.read(tallies.UNANSWERED, tallies.last_days(count)))
    # Some may be gone with their cases.
    most = {UUID(key): times for key, times in counts.most_common(4 * MOST_QUESTIONS)}
    groups = Group.objects.in_bulk(most)
    found = [Question(group_id=key, question=groups[key].question, count=most[key]) for key in most if key in groups]
    return found[:MOST_QUESTIONS]


def figures_of(count: int) -> Figures:
    starts = tallies.last_days(2 * count)
    counted = tallies.read(tallies.TURNS, starts)
    days = zip(starts[count:], counted[count:], strict=True)
    return Figures(
        total=turns_in(tallies.total(counted[count:])),
        previous=turns_in(tallies.total(counted[:count])),
        days=[Day(day=start.date(), **dict(turns_in(counts))) for start, counts in days],
        unanswered=unanswered(count),
        work=work_of(starts[count:]),
    )
