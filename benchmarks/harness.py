"""What every benchmark needs: throw-away servers, timings taken in turn, and a verdict on each ratio."""

import json
import os
import resource
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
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

# Environment variables that `make bench` sets for each benchmark.
RESULTS, TOY = "BENCHMARK_RESULTS", "BENCHMARK_TOY"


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


def sized(full: int, toy: int) -> int:
    """Toy sizes only show that a benchmark still runs."""
    return toy if os.environ.get(TOY) else full


def ratio(label: str, ours: Timing, bare: Timing, limit: float | None = None) -> bool:
    """Report how many times slower `ours` is, and say whether the elapsed time is within the limit."""
    return slower(label, ours.wall, bare.wall, limit, f" (CPU {ours.cpu / bare.cpu:.2f})")


def slower(label: str, ours: float, bare: float, limit: float | None = None, note: str = "") -> bool:
    """The same for two times in seconds."""
    times = " / ".join(f"{each * 1000:,.1f} ms" if each < 1 else f"{each:,.2f} s" for each in (ours, bare))
    return verdict(label, f"{times} = {ours / bare:.2f}{note}", ours / bare, limit)


def verdict(label: str, shown: str, value: float = 0, limit: float | None = None, *, at_least: bool = False) -> bool:
    """The one way to report a figure: it is printed, and kept for the table of `make bench`."""
    met = limit is None or (value >= limit if at_least else value <= limit)
    target = "" if limit is None else f"{'≥' if at_least else '≤'} {limit:g}"
    print(f"{label}: {shown}" + (f" (target {target}: {'met' if met else 'MISSED'})" if target else ""), flush=True)
    if path := os.environ.get(RESULTS):
        with Path(path).open("a", encoding="utf-8") as file:
            print(json.dumps([label, shown, target, met]), file=file)
    return met


def peak_megabytes() -> float:
    """The most memory that this process has held so far. macOS counts it in bytes, and Linux in kilobytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
