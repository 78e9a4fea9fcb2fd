"""The memory of the whole embedded stack at rest, and how long its second start takes."""

import subprocess
import sys
import time
from statistics import median

import psutil

from benchmarks.harness import sized, slower, verdict
from benchmarks.live import running, settle
from tests.instance import CHECKOUT, PARTS, Instance, eventually

ROUNDS, REST_SECONDS = sized(3, 1), sized(20, 2)
MAX_MEGABYTES, MAX_START = 2000, 15


def processes(live: Instance) -> dict[str, list[psutil.Process]]:
    parts = {name: psutil.Process(live.pid(name)) for name in PARTS}
    families = {name: [each, *each.children(recursive=True)] for name, each in parts.items()}
    return families | {"supervisor": [psutil.Process(live.process.pid)]}


def megabytes(process: psutil.Process) -> float:
    """Its proportional set size, in which a shared page counts once over all. Failing that, its resident size."""
    try:
        return getattr(process.memory_full_info(), "pss", process.memory_info().rss) / 1e6
    except psutil.AccessDenied:
        return process.memory_info().rss / 1e6
    except psutil.NoSuchProcess:
        return 0


def cpu_seconds(live: Instance) -> float:
    """With that of the children which have ended, such as PostgreSQL's."""
    return sum(sum(each.cpu_times()[:4]) for family in processes(live).values() for each in family)


def at_rest(live: Instance) -> bool:
    # The worker has loaded the model to index the help. A search by meaning loads it in the web process.
    for question in ("How do negative keywords work?", "yesterday's spend"):
        answer = live.http.post("/api/v1/ask", json={"input": question})
        assert answer.json()["status"] == "success", answer.text
    for part in ("web", "worker"):
        assert any("ctranslate2" in each.path for each in psutil.Process(live.pid(part)).memory_maps()), part
    settle()
    before = cpu_seconds(live)
    time.sleep(REST_SECONDS)
    verdict("the share of one core used at rest", f"{(cpu_seconds(live) - before) / REST_SECONDS:.1%}")
    held = {name: sum(map(megabytes, family)) for name, family in processes(live).items()}
    parts, total = ", ".join(f"{name} {size:.0f}" for name, size in held.items()), sum(held.values())
    return verdict(f"memory at rest with the model loaded, in MB ({parts})", f"{total:,.0f}", total, MAX_MEGABYTES)


def starting(live: Instance) -> bool:
    checks, starts = [], []
    for _ in range(ROUNDS):
        live.stop()
        began = time.perf_counter()
        subprocess.run([sys.executable, CHECKOUT / "manage.py", "check"], env=live.environment, check=True)
        checks.append(time.perf_counter() - began)
        began = time.perf_counter()
        live.launch()
        eventually(live.healthy, seconds=600)
        starts.append(time.perf_counter() - began)
    return slower("a second start until healthy, against `manage.py check`", median(starts), median(checks), MAX_START)


def main() -> bool:
    with running() as (live, _operator):
        return all([at_rest(live), starting(live)])


if __name__ == "__main__":
    sys.exit(not main())
