"""Counts over time, which outlive the traces.

Whoever counts only inserts a row, so no two turns wait for each other. `fold` later adds those rows up by the hour, and
the hours by the day. A reader sums whatever is there in one statement, so it is both current and exact.
"""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from math import ceil, floor
from typing import Literal
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django_scopes import scopes_disabled

from apps.traces.models import Origin, Route, Status, Step, Tally, Trace

TURNS = "turns"
# Its keys have no limit, so a folded row keeps only the most frequent.
UNANSWERED, MOST_KEYS = "unanswered", 100
BATCH = 20_000
Unit = Literal["hour", "day"]


class Counts(Counter[str]):
    """`all`, and a count for each `status:`, `route:`, `rating:` and duration (`ms:`), beside some sums."""

    def percentiles(self, *shares: float) -> list[float | None]:
        """Of the durations, which are kept to two significant digits."""
        times = sorted((float(key[3:]), count) for key, count in self.items() if key.startswith("ms:"))
        ends = list(accumulate(count for _time, count in times))

        def at(share: float) -> float:
            place = share * (ends[-1] - 1)
            low, high = (times[bisect_right(ends, rank)][0] for rank in (floor(place), ceil(place)))
            return round(low + (high - low) * (place % 1), 2)

        return [at(share) if times else None for share in shares]


def of_tool(name: str) -> str:
    return f"tool:{name}"


def timed(milliseconds: float) -> str:
    return f"ms:{float(f'{milliseconds:.2g}'):g}"


def turn_counts(trace: Trace, model_calls: int) -> dict[str, float]:
    counts: dict[str, float] = {"all": 1, f"status:{trace.status}": 1, f"route:{trace.route}": 1, "cost": trace.cost}
    counts["tokens"] = trace.tokens
    # A turn that its asker stopped says nothing of how soon it would have been answered.
    if trace.status != Status.STOPPED:
        counts[timed(trace.duration_ms)] = 1
    if trace.rating:
        counts[f"rating:{trace.rating}"] = 1
    if trace.route == Route.POLICY:
        counts |= {"policy_calls": model_calls, "policy_priced": int(trace.cost > 0), "policy_cost": trace.cost}
    return {key: amount for key, amount in counts.items() if amount}


def call_counts(step: Step) -> dict[str, float]:
    ran = step.status in (Status.SUCCESS, Status.FAILED)
    return {f"status:{step.status}": 1, **({timed(step.duration_ms): 1} if ran else {})}


def count_trace(trace: Trace, steps: Iterable[Step]) -> None:
    """In one statement. An evaluation's replay counts nowhere, and a direct call only for its tools."""
    if trace.origin not in (Origin.TURN, Origin.CALL):
        return
    counted: defaultdict[str, Counts] = defaultdict(Counts)
    model_calls = 0
    for step in steps:
        model_calls += step.kind == Step.Kind.MODEL
        if step.kind == Step.Kind.TOOL:
            counted[of_tool(step.name)].update(call_counts(step))
    if trace.origin == Origin.TURN:
        counted[TURNS].update(turn_counts(trace, model_calls))
    add(trace.organisation_id, trace.created_at, counted)


def count_rating(trace: Trace, before: str) -> None:
    """A rating belongs to the day of its turn."""
    if trace.origin == Origin.TURN and trace.rating != before:
        change = {f"rating:{rating}": by for rating, by in ((before, -1), (trace.rating, 1)) if rating}
        add(trace.organisation_id, trace.created_at, {TURNS: change})


def add(organisation_id: UUID, at: datetime, counted: Mapping[str, Mapping[str, float]]) -> None:
    """In SQL, since every turn comes here and the ORM would take a twentieth of its time."""
    if counted:
        with connection.cursor() as cursor:
            cursor.execute(
                """INSERT INTO traces_tally (organisation_id, subject, start, span, counts)
                   SELECT %s, key, %s, %s, value FROM jsonb_each(%s::jsonb)""",
                [organisation_id, at, Tally.Span.MOMENT.value, json.dumps(counted)],
            )


@scopes_disabled()
def forget(organisation_id: UUID, subject: str) -> None:
    Tally.objects.filter(organisation=organisation_id, subject=subject).delete()


def start_of(moment: datetime, unit: Unit) -> datetime:
    hour = moment.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    return hour if unit == "hour" else hour.replace(hour=0)


def read(subject: str, starts: list[datetime], unit: Unit = "day") -> list[Counts]:
    """One for each start. Only today and yesterday can be read by the hour."""
    found = {start: Counts() for start in starts}
    for start, counts in Tally.objects.filter(subject=subject, start__gte=starts[0]).values_list("start", "counts"):
        if (bucket := found.get(start_of(start, unit))) is not None:
            bucket.update(counts)
    return list(found.values())


def last_days(count: int) -> list[datetime]:
    """Their starts in UTC, ending with today's."""
    today = start_of(timezone.now(), "day")
    return [today - timedelta(days=back) for back in reversed(range(count))]


def total(parts: Iterable[Counts]) -> Counts:
    whole = Counts()
    for part in parts:
        whole.update(part)
    return whole


@scopes_disabled()
@transaction.atomic
def fold() -> None:
    """Two at once take different rows. At worst they leave two rows for one hour, which a reader sums like any."""
    yesterday = last_days(2)[0]
    rows = Tally.objects.select_for_update(skip_locked=True)
    due = rows.filter(Q(span=Tally.Span.MOMENT) | Q(span=Tally.Span.HOUR, start__lt=yesterday))
    groups: defaultdict[tuple[UUID, str, datetime], list[Tally]] = defaultdict(list)
    for row in due[:BATCH]:
        start = start_of(row.start, "day" if row.start < yesterday else "hour")
        groups[row.organisation_id, row.subject, start].append(row)
    folded, spent = [], []
    for (organisation_id, subject, start), parts in groups.items():
        span = Tally.Span.DAY if start < yesterday else Tally.Span.HOUR
        place = {"organisation_id": organisation_id, "subject": subject, "start": start, "span": span}
        parts.extend(rows.filter(**place))
        counts = total(Counts(part.counts) for part in parts)
        folded.append(Tally(**place, counts=dict(counts.most_common(MOST_KEYS) if subject == UNANSWERED else counts)))
        spent += [part.id for part in parts]
    Tally.objects.filter(id__in=spent).delete()
    Tally.objects.bulk_create(folded)
