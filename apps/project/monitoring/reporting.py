"""What is told of each stored trace: its counts, a line in the log, and its spans."""

import logging
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any

from celery.signals import worker_ready, worker_shutdown
from django.conf import settings

from apps.core.metrics import TOOL_CALLS, TURNS
from apps.project.monitoring import otlp
from apps.tools.tool import BUILT_IN
from apps.traces.models import Origin, Route, Status, Step, Trace
from apps.traces.recorder import Recorder, stored

if TYPE_CHECKING:
    from apps.project.monitoring.spans import Export

log = logging.getLogger(__name__)


def connect() -> None:
    stored.connect(report)
    worker_ready.connect(start_worker)
    worker_shutdown.connect(stop)
    # Prometheus sees no rise in a series that begins at 1, and so would miss the first failure.
    for labels in product(Route.values, Status.values):
        TURNS.labels(*labels)


@cache
def export() -> "Export | None":
    if not otlp.is_wanted():
        return None
    from apps.project.monitoring.spans import Export

    return Export()


def start_worker(**_signal: Any) -> None:
    export()
    if settings.WORKER_METRICS:
        from apps.project.monitoring.scraping import serve_for_worker

        serve_for_worker(settings.WORKER_METRICS)


def stop(**_signal: Any) -> None:
    if exporting := export():
        exporting.close()


def report(trace: Trace, recorder: Recorder, **_signal: Any) -> None:
    fields = {
        "trace_id": str(trace.id),
        "organisation_id": str(trace.organisation_id),
        **{name: getattr(trace, name) for name in ("origin", "route", "status", "duration_ms", "tokens", "cost")},
    }
    log.info("Tool call ended" if trace.origin == Origin.CALL else "Turn ended", extra={"fields": fields})
    # As in the overview, a replay counts nowhere.
    if trace.origin == Origin.EVALUATION:
        return
    if trace.origin == Origin.TURN:
        TURNS.labels(trace.route, trace.status).observe(trace.duration_ms / 1000)
    for step in recorder.steps:
        if step.kind == Step.Kind.TOOL:
            TOOL_CALLS.labels(step.name if step.name in BUILT_IN else "other", step.status).observe(
                step.duration_ms / 1000
            )
    if exporting := export():
        exporting.send(trace, recorder.steps, recorder.began_ns)
