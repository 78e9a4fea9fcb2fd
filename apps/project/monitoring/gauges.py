"""What is read at each scrape: this process's lanes and connections, and the whole instance's backlog."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Count, F, Max, Q
from django.db.models.functions import Now
from django_scopes import scopes_disabled
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from apps.core import lanes
from apps.jobs.health import SILENCE
from apps.jobs.models import UNFINISHED, Job, State, Worker
from apps.project.monitoring.patience import Question
from apps.tickets.models import WORKED_ON, Ticket


@dataclass
class Readings(Collector):
    metrics: Iterable[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


def of_process() -> Iterator[Metric]:
    places = GaugeMetricFamily("adsteward_lane_places", "Questions taken on, running or queued.", labels=["lane"])
    places.add_metric(["quick"], len(lanes.LANES.quick))
    places.add_metric(["slow"], len(lanes.LANES.slow))
    yield places
    yield GaugeMetricFamily("adsteward_lane_length", "How many each lane holds.", settings.TURN_THREADS)
    yield from _of_pool()


def _of_pool() -> Iterator[Metric]:
    stats = connection.pool.get_stats()  # type: ignore[attr-defined]
    for name, key, meaning in (
        ("max", "pool_max", "The most connections that this process may hold."),
        ("size", "pool_size", "Connections that are open, or being opened."),
        ("idle", "pool_available", "Connections that nothing is using."),
        ("waiting", "requests_waiting", "Threads that wait for a connection."),
    ):
        yield GaugeMetricFamily(f"adsteward_db_pool_{name}", meaning, stats.get(key, 0))
    waited, failed = stats.get("requests_wait_ms", 0) / 1000, stats.get("requests_errors", 0)
    yield CounterMetricFamily("adsteward_db_pool_wait_seconds", "Time spent waiting for a connection.", waited)
    yield CounterMetricFamily("adsteward_db_pool_timeouts", "Waits that got no connection.", failed)


@scopes_disabled()
def _backlog() -> list[Metric]:
    """Partial indexes hold only unfinished jobs and tickets, so history costs nothing. No trace is read."""
    is_due = Q(state=State.QUEUED, due_at__lte=Now())
    found = Job.objects.filter(state__in=UNFINISHED).aggregate(
        due=Count("state", filter=is_due),
        delayed=Count("state", filter=Q(state=State.QUEUED, due_at__gt=Now())),
        running=Count("state", filter=Q(state=State.RUNNING)),
        waited=Max(Now() - F("due_at"), filter=is_due),
    )
    jobs = GaugeMetricFamily("adsteward_instance_jobs", "Unfinished jobs.", labels=["state"])
    for state in ("due", "delayed", "running"):
        jobs.add_metric([state], found[state])
    waited = (found["waited"] or timedelta()).total_seconds()
    workers = Worker.objects.filter(seen_at__gt=Now() - SILENCE).count()
    overdue = Ticket.objects.filter(state__in=WORKED_ON, deadline__lte=Now()).count()
    return [
        jobs,
        GaugeMetricFamily("adsteward_instance_job_wait_seconds", "How long the oldest due job has waited.", waited),
        GaugeMetricFamily("adsteward_instance_workers", "Workers with a recent sign of life.", workers),
        GaugeMetricFamily("adsteward_instance_overdue_tickets", "Unresolved tickets past their deadline.", overdue),
    ]


BACKLOG = Question(_backlog)


async def of_instance() -> list[Metric]:
    backlog = await BACKLOG.answer()
    is_up = GaugeMetricFamily("adsteward_db_up", "Whether the database answered this scrape.", backlog is not None)
    return [is_up, *(backlog or ())]
