"""How much slower a question is answered while the worker indexes a source, on a real `adsteward up` with the demo."""

import sys
import time
from collections.abc import Callable
from itertools import count, cycle, islice
from statistics import quantiles
from typing import Any

from apps.knowledge import help
from benchmarks.harness import verdict
from tests.instance import Instance, eventually

ROUNDS, ARTICLES, IDLE_TURNS = 4, 600, 100
PAUSE = 0.1  # between turns, so that the asker does not itself keep the worker off the cores
# Each kind's questions, and the `outputType` of their answers.
QUESTIONS = {
    "data": ("table", ["查询过去7天花费最多的三个计划", "yesterday's spend", "ROI by day in the last 14 days"]),
    "knowledge": ("answer", ["质量分怎么提高", "How do negative keywords work?", "点击率低怎么优化"]),
}
Timings = dict[str, list[float]]


class Shop:
    def __init__(self, live: Instance) -> None:
        self.live, self.numbers = live, count()
        live.http.headers["Authorization"] = f"Bearer {live.key()}"
        eventually(lambda: self.call("GET", "/search/model")["state"] == "ready", seconds=3600)
        eventually(lambda: not any(self.call("GET", f"/jobs?state={each}")["count"] for each in ("queued", "running")))

    def call(self, method: str, route: str, **body: object) -> Any:
        return self.live.http.request(method, f"/api/v1{route}", json=body or None).raise_for_status().json()

    def ask(self, timings: Timings, going: Callable[[], bool]) -> None:
        """The kinds take turns. A turn counts only if `going` still holds after it."""
        for turn, kind in enumerate(cycle(QUESTIONS)):
            expected, questions = QUESTIONS[kind]
            began = time.perf_counter()
            answer = self.call("POST", "/ask", input=questions[turn % len(questions)])
            taken = time.perf_counter() - began
            assert answer["outputType"] == expected, answer
            if not going():
                return
            timings[kind].append(taken)
            time.sleep(PAUSE)

    def idle(self, timings: Timings) -> None:
        turns = count()
        self.ask(timings, lambda: next(turns) < IDLE_TURNS)

    def indexing(self, timings: Timings) -> None:
        # A title begins each of its chunks, so no vector can be used again.
        articles = [
            {"key": str(number), "title": f"{each.title} {number}", "text": each.text}
            for each, number in zip(islice(cycle(help.articles()), ARTICLES), self.numbers, strict=False)
        ]
        source = "/knowledge/sources/" + self.call("POST", "/knowledge/sources", name="Copies", kind="upload")["id"]
        job = "/jobs/" + self.call("POST", f"{source}/documents", documents=articles)["job_id"]
        eventually(lambda: self.call("GET", job)["state"] != "queued")
        self.ask(timings, lambda: self.call("GET", job)["state"] == "running")
        assert self.call("GET", job)["result"]["embedded"] >= ARTICLES
        self.live.http.delete(f"/api/v1{source}").raise_for_status()


def main() -> bool:
    idle: Timings = {kind: [] for kind in QUESTIONS}
    busy: Timings = {kind: [] for kind in QUESTIONS}
    with Instance() as live:
        shop = Shop(live)
        shop.idle({kind: [] for kind in QUESTIONS})
        for _ in range(ROUNDS):
            shop.idle(idle)
            shop.indexing(busy)
    met = []
    for kind in QUESTIONS:
        for name, cut in (("median", 49), ("p95", 94)):
            slow, usual = (quantiles(each[kind], n=100)[cut] for each in (busy, idle))
            figures = f"{slow * 1000:.1f} ms / {usual * 1000:.1f} ms = {slow / usual:.2f}"
            met.append(verdict(f"{name} of {len(busy[kind])} {kind} turns while indexing: {figures}", slow / usual, 5))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
