"""Finds the turns that should come back. It reads stored traces, so that a turn itself pays nothing."""

import logging
import time
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from apps.core.outages import reraise_outage
from apps.evaluation.cases.actions import return_case, settings_of
from apps.evaluation.cases.models import CaseSettings, Reason
from apps.evaluation.cases.repeats import is_repeat
from apps.traces.models import Origin, Rating, Status, Trace

log = logging.getLogger(__name__)

# A trace is dated a moment before it commits, so the newest wait for the next sweep.
SETTLING = timedelta(seconds=2)
# How soon a repeat follows. Each sweep reads this much again, which also finds a trace that committed late.
RECENT = timedelta(minutes=5)
FIRST_REACH = timedelta(days=1)
BATCH = 2000


def reasons_for(trace: Trace, settings: CaseSettings) -> list[Reason]:
    """Those that the trace alone shows."""
    holds = {
        Reason.RATED_DOWN: trace.rating == Rating.DOWN,
        Reason.UNSUPPORTED: trace.status == Status.UNSUPPORTED,
        Reason.FAILED: trace.status == Status.FAILED,
        Reason.SLOW: 0 < settings.slow_seconds * 1000 <= trace.duration_ms,
        # By its id, which is random, so that every sweep draws the same sample.
        Reason.SAMPLED: trace.status != Status.STOPPED and trace.id.int % 10**6 < settings.sample_percent * 10**4,
    }
    return [reason for reason, is_so in holds.items() if is_so]


def sweep(organisation_id: UUID, until: datetime | None = None, seconds: float = 60) -> None:
    """Look at the turns since the last sweep, for at most about `seconds`. Two sweeps may overlap."""
    deadline, settings = time.monotonic() + seconds, settings_of(organisation_id)
    until = until or timezone.now() - SETTLING
    mark = settings.swept_until or until - FIRST_REACH
    while time.monotonic() < deadline and (
        new := list(turns().filter(created_at__gt=mark, created_at__lte=until)[:BATCH])
    ):
        latest: dict[object, Trace] = {}
        for trace in turns().filter(created_at__gt=mark - RECENT, created_at__lte=mark):
            look_at(trace, None, settings)
            latest[trace.member_id] = latest[trace.context.get("conversation_id")] = trace
        for trace in new:
            conversation = trace.context.get("conversation_id")
            earlier = (conversation and latest.get(conversation)) or latest.get(trace.member_id)
            look_at(trace, earlier, settings)
            latest[trace.member_id] = latest[conversation] = trace
            mark = trace.created_at
            if time.monotonic() > deadline:
                break
        behind = Q(swept_until=None) | Q(swept_until__lt=mark)
        CaseSettings.objects.filter(behind, id=settings.id).update(swept_until=mark)


def turns() -> QuerySet[Trace]:
    found = Trace.objects.filter(origin=Origin.TURN).defer("answer", "versions")
    return found.annotate(known=F("case__reasons")).order_by("created_at")


def look_at(trace: Trace, earlier: Trace | None, settings: CaseSettings) -> None:
    try:
        # A rating is left to its own transaction: it may have been taken back since this row was read.
        reasons = set(reasons_for(trace, settings)) - {Reason.RATED_DOWN}
        if reasons - set(getattr(trace, "known", None) or ()):
            return_case(trace, *reasons)
        if earlier and follows(earlier, trace) and is_repeat(earlier, trace):
            return_case(earlier, Reason.ASKED_AGAIN)
    except Exception:
        reraise_outage()
        # One trace must not hold back all those after it.
        log.exception("Trace %s could not be returned", trace.id)


def follows(earlier: Trace, later: Trace) -> bool:
    is_same_account = earlier.context.get("account_id") == later.context.get("account_id")
    return is_same_account and later.created_at - earlier.created_at <= RECENT
