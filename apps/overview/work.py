"""The people's side of the overview: the labelling queue, and the tickets' deadlines."""

from datetime import UTC, date, datetime
from uuid import UUID

from django.db.models import Count, F, Q
from django.db.models.functions import TruncDate
from django.utils import timezone
from pydantic import BaseModel, Field

from apps.core.vast import counted
from apps.evaluation.labels.queues import waiting
from apps.tickets.models import UNFINISHED, WORKED_ON, State, Ticket
from apps.traces import tallies

QUEUE = "queue"


class WorkDay(BaseModel):
    day: date
    queue: int = Field(description="At the day's end.")
    in_time: int
    late: int


class Work(BaseModel):
    queue: int = Field(description="Cases that wait for a label. Above 1,000, as noted within the last ten minutes.")
    is_queue_longer: bool = Field(description="Counting stopped at `queue`, and no length has been noted yet.")
    open: int = Field(description="Tickets that are unfinished now.")
    overdue: int
    in_time: int = Field(description="Tickets resolved in the period, by their deadline.")
    late: int
    due: int = Field(description="Those in time, late or overdue, so that leaving a ticket open flatters nobody.")
    met_rate: float | None = Field(description="`in_time` of `due`.")
    days: list[WorkDay]


def note_queue(organisation_id: UUID) -> None:
    """Tallies add up, so what is noted is the change since the day's last note."""
    today = tallies.last_days(1)
    if change := waiting().count() - tallies.read(QUEUE, today)[0]["all"]:
        tallies.add(organisation_id, today[0], {QUEUE: {"all": change}})


def work_of(starts: list[datetime]) -> Work:
    lengths = [each["all"] for each in tallies.read(QUEUE, starts)]
    length, has_more = counted(waiting())
    lengths[-1] = max(length, lengths[-1]) if has_more else length
    resolved = Ticket.objects.filter(state=State.RESOLVED, closed_at__gte=starts[0], deadline__isnull=False)
    by_day = resolved.values_list(TruncDate("closed_at", tzinfo=UTC)).annotate(
        in_time=Count("state", filter=Q(closed_at__lte=F("deadline"))),
        late=Count("state", filter=Q(closed_at__gt=F("deadline"))),
    )
    closed = {day: {"in_time": in_time, "late": late} for day, in_time, late in by_day}
    days = [
        WorkDay(day=start.date(), queue=queue, **closed.get(start.date(), {"in_time": 0, "late": 0}))
        for start, queue in zip(starts, lengths, strict=True)
    ]
    now = Ticket.objects.filter(state__in=UNFINISHED).aggregate(
        open=Count("state"), overdue=Count("state", filter=Q(state__in=WORKED_ON, deadline__lt=timezone.now()))
    )
    in_time, late = sum(day.in_time for day in days), sum(day.late for day in days)
    due = in_time + late + now["overdue"]
    return Work(
        queue=lengths[-1],
        is_queue_longer=has_more and lengths[-1] == length,
        in_time=in_time,
        late=late,
        due=due,
        met_rate=in_time / due if due else None,
        days=days,
        **now,
    )
