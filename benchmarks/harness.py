"""What every benchmark needs: throw-away servers, timings taken in turn, and a verdict on each ratio."""

import resource
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django_scopes import scope

from apps.accounts.actions import add_member, create_organisation
from apps.accounts.models import Member, Role
from apps.project.embedded.servers import running
from apps.project.home import Home
from apps.search.weights.downloads import Download
from tests.instance import eventually


class Timing(NamedTuple):
    """Seconds. `cpu` is this process's alone, without PostgreSQL's."""

    wall: float
    cpu: float


@contextmanager
def instance() -> Iterator[Member]:
    """PostgreSQL and Valkey as the product runs them, migrated. It gives an operator, inside their scope."""
    home = Home.current()
    try:
        with running(home):
            call_command("migrate", verbosity=0)
            organisation = create_organisation("Benchmark")
            try:
                with scope(organisation=organisation):
                    yield add_member(organisation, "operator", Role.OPERATOR)
            finally:
                connection.close()
                connection.close_pool()  # type: ignore[attr-defined]
    finally:
        shutil.rmtree(home.path, ignore_errors=True)


def fetch_embedder() -> None:
    download = Download(settings.EMBEDDING_MODEL, settings.MODEL_CACHE)
    download.start(at_once=True)
    eventually(lambda: not download.running(), seconds=3600)
    assert download.ready, download.state().error


def interleaved(rounds: int, *works: Callable[[], object]) -> list[Timing]:
    """The median of each. They take turns, so that a busy spell of the machine falls on all alike."""
    taken: list[list[Timing]] = [[] for _ in works]
    for _ in range(rounds):
        for timings, work in zip(taken, works, strict=True):
            wall, cpu = time.perf_counter(), time.process_time()
            work()
            timings.append(Timing(time.perf_counter() - wall, time.process_time() - cpu))
    return [Timing(*map(median, zip(*timings, strict=True))) for timings in taken]


def ratio(label: str, ours: Timing, bare: Timing, limit: float | None = None) -> bool:
    """Print how many times slower `ours` is, and say whether the elapsed time is within the limit."""
    figures = [
        f"{clock} {mine * 1000:,.1f} ms / {theirs * 1000:,.1f} ms = {mine / theirs:.2f}"
        for clock, mine, theirs in zip(("elapsed", "CPU"), ours, bare, strict=True)
    ]
    return verdict(f"{label}: {', '.join(figures)}", ours.wall / bare.wall, limit)


def verdict(line: str, value: float, limit: float | None) -> bool:
    met = limit is None or value <= limit
    print(line if limit is None else f"{line} (limit {limit:g}: {'met' if met else 'MISSED'})", flush=True)
    return met


def peak_megabytes() -> float:
    """The most memory that this process has held so far. macOS counts it in bytes, and Linux in kilobytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
