"""Periodic work. Celery's scheduler only ticks; Postgres says what is due, so a second scheduler changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

# Ticks expire so that they do not pile up while no worker is running.
BEAT = {"jobs.tick": {"task": "jobs.tick", "schedule": 2.0, "options": {"expires": 60}}}

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Periodic:
    every: timedelta
    function: Callable[[], None]

    def next_after(self, moment: datetime) -> datetime:
        """Due times are multiples of the period, so they do not drift and missed ones are made up only once."""
        return moment + self.every - (moment - EPOCH) % self.every


PERIODIC: dict[str, Periodic] = {}


def periodic(name: str, *, every: timedelta) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Register a quick function that enqueues whatever is due. It runs in a transaction, across organisations."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        PERIODIC[name] = Periodic(every, function)
        return function

    return register
