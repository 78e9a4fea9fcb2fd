"""200 advertisers on the sockets of a real `adsteward up`: alone, at a steady pace, all at once, and past capacity."""

import asyncio
import json
import os
import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import count, cycle, islice
from statistics import median, quantiles
from threading import Event
from typing import Any

import httpx
import psutil
import psycopg
import redis
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import connection
from django.utils import timezone

from apps.accounts.models import Member
from apps.ads.models import Figure
from apps.agents.parts import threads
from apps.chat.models import Lease
from apps.jobs.models import State
from apps.knowledge import documents, help
from apps.knowledge.actions.sources import new_source
from apps.knowledge.pipeline import Pipeline
from apps.llm.models import Endpoint
from benchmarks.crowd import IDLE_SYNC_SECONDS, PATIENCE, Advertiser, Asked
from benchmarks.harness import sized, slower, verdict
from benchmarks.live import running, settle
from tests import loopback
from tests.instance import Instance, eventually
from tests.scripted import deltas_of, events

ADVERTISERS = sized(200, 24)
RATE, SECONDS, IDLE_TURNS = 10, sized(60, 5), sized(120, 8)
ARTICLES = sized(100, 10)  # in each batch
FIRST_TOKEN, PIECE = 2, 0.1  # the model's seconds
LIMIT = 5
# Pools that grow with use, up to a fixed size. Threads serve sockets (as many as asyncio gives) and a request's parts.
SOCKET_THREADS = min(32, (os.cpu_count() or 1) + 4)
POOLED_THREADS = SOCKET_THREADS + threads.THREADS
# The channel layer listens on one and publishes on another, and each socket thread counts rates.
POOLED_VALKEY = 2 + SOCKET_THREADS

# A third of the turns use the model: it also writes the answer to a knowledge question.
MIX = ["data", "data", "model", "data", "data", "knowledge"]
QUESTIONS = {
    "data": ["查询过去7天花费最多的三个计划", "yesterday's spend", "ROI by day in the last 14 days"],
    "knowledge": ["质量分怎么提高", "How do negative keywords work?", "点击率低怎么优化"],
    "model": ["Compose a haiku for my cat {name}", "Tell my parrot {name} a bedtime tale"],
}
NAME = re.compile(r"Zu[a-j]+")
BUSY = "busy just now"


def poem(name: str) -> list[str]:
    return [f"{name} dreams of {thing}." for thing in ("the harbour at dawn", "rain on a tin roof", "a quiet street")]


class Model(loopback.Web):
    """It answers each question with words of its own, slowly, and not at all while its gate is shut."""

    request_queue_size = 1024

    def __init__(self) -> None:
        super().__init__()
        self.gate, self.waiting = Event(), set[str]()
        self.gate.set()
        self.pace = 1
        self.routes["/v1/chat/completions"] = self.answer

    def answer(self, asked: loopback.Asked) -> Iterator[bytes]:
        self.asked.clear()
        question = [each for each in json.loads(asked.body)["messages"] if each["role"] == "user"][-1]
        return events(self.paced((NAME.findall(str(question["content"])) or ["Nobody"])[-1]))

    def paced(self, name: str) -> Iterator[dict[str, Any]]:
        self.waiting.add(name)
        self.gate.wait(PATIENCE)
        self.waiting.discard(name)
        time.sleep(FIRST_TOKEN * self.pace)
        for delta in deltas_of(("reply", {"text": " ".join(poem(name))}), 1):
            yield delta
            time.sleep(PIECE * self.pace)


async def aside(work: Callable[..., Any], *arguments: object) -> Any:
    """On another thread, which keeps no connection. The sockets are served meanwhile."""
    return await database_sync_to_async(work, thread_sensitive=False)(*arguments)


async def until(condition: Callable[[], object]) -> None:
    await aside(eventually, condition, PATIENCE)


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1]


class Run:
    def __init__(self, live: Instance, operator: Member, model: Model) -> None:
        self.live, self.operator, self.model = live, operator, model
        self.crowd = [Advertiser(operator, number) for number in range(ADVERTISERS)]
        # They ask beside the crowd, whose conversations may all be waiting.
        self.extra = [Advertiser(operator, ADVERTISERS + number) for number in range(5)]
        self.numbers, self.faults, self.met = count(), Counter[str](), list[bool]()
        self.questions = {kind: cycle(texts) for kind, texts in QUESTIONS.items()}
        self.idle: dict[str, list[float]] = defaultdict(list)

    def question(self, kind: str) -> str:
        name = "Zu" + "".join(chr(ord("a") + int(digit)) for digit in str(next(self.numbers)))
        return next(self.questions[kind]).format(name=name)

    async def turn(self, who: Advertiser, kind: str, began: float | None = None) -> float:
        asked = await who.ask(self.question(kind), began)
        if not is_right(kind, asked):
            self.faults[f"{kind} turns refused or answered wrongly"] += 1
            print(asked.text, asked.refused or " ".join(re.sub("<.*?>", " ", asked.html).split())[:300])
        return asked.until_model if kind == "knowledge" else asked.seconds

    async def alone(self, turns: int, crowd: list[Advertiser], *kinds: str) -> dict[str, list[float]]:
        taken = defaultdict(list)
        for who, kind in zip(islice(cycle(crowd), turns), cycle(kinds)):
            taken[kind].append(await self.turn(who, kind))
            await asyncio.sleep(0.02)
        return taken

    async def at_idle(self) -> None:
        # The wait for the model is not timed.
        self.model.pace = 0
        for kind, seconds in (await self.alone(IDLE_TURNS, self.crowd, "data", "data", "data", "knowledge")).items():
            self.idle[kind] += seconds
        self.model.pace = 1

    async def burst(self) -> None:
        """It also warms the server, and starts every conversation."""
        taken = await asyncio.gather(*map(self.turn, self.crowd, cycle(MIX)))
        verdict(f"{ADVERTISERS} questions sent at one moment: the last answer", f"{max(taken):.1f} s")

    async def steady(self, rate: int, seconds: int) -> dict[str, list[float]]:
        """An open loop: each turn is sent when it is due, whether or not the earlier ones have been answered."""
        turns, start = defaultdict(list), time.perf_counter()
        kinds = MIX * (rate * seconds // len(MIX))
        random.Random(1).shuffle(kinds)
        for number, (who, kind) in enumerate(zip(cycle(self.crowd), kinds)):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            turns[kind].append(asyncio.create_task(self.turn(who, kind, due)))
        return {kind: await asyncio.gather(*each) for kind, each in turns.items()}

    def index(self, stop: Event) -> int:
        """Keeps the worker indexing, and gives the number of chunks that it embedded."""
        source, embedded = new_source(self.operator.organisation, "Copies", "written", Pipeline()), 0
        # A title begins each of its chunks, so no vector can be used again.
        articles = (
            each.model_copy(update={"key": str(number), "title": f"{each.title} {number}"})
            for number, each in enumerate(cycle(help.articles()))
        )
        while not stop.is_set():
            job = documents.receive(source, list(islice(articles, ARTICLES)))
            eventually(lambda job=job: job.refresh_from_db() or job.finished, PATIENCE)
            assert job.state == State.SUCCEEDED, job.error
            embedded += job.result["embedded"]
        # Or the copies would be found in place of the help.
        documents.remove(source, source.documents.all())
        return embedded

    async def under_load(self) -> None:
        await self.at_idle()
        indexing = asyncio.create_task(aside(self.index, stop := Event()))
        web = psutil.Process(self.live.pid("web"))
        try:
            await asyncio.sleep(2)
            light = await self.steady(RATE // 2, SECONDS * 3 // 5)
            before = sum(web.cpu_times()[:2])
            loaded = await self.steady(RATE, SECONDS)
            used = sum(web.cpu_times()[:2]) - before
        finally:
            stop.set()
        embedded = await indexing
        await aside(settle)
        await self.at_idle()
        self.met.append(verdict("chunks embedded under the steady load", f"{embedded:,}", embedded, 1, at_least=True))
        verdict("the web process's CPU for each turn of it", f"{used / RATE / SECONDS * 1000:.0f} ms")
        for kind, idle in self.idle.items():
            label = f"a {kind} turn's p95 at {RATE // 2} turns a second, against idle"
            self.met.append(slower(label, p95(light[kind]), p95(idle), LIMIT))
            for name, cut in (("p95", p95), ("median", median)):
                label = f"a {kind} turn's {name} at {RATE} turns a second, against idle"
                self.met.append(slower(label, cut(loaded[kind]), cut(idle), LIMIT))

    async def slow_lane_full(self) -> None:
        """Every place for a model's turn is taken, by a model that does not answer."""
        self.model.gate.clear()
        stuck = asyncio.gather(*(self.turn(who, "model") for who in self.crowd))
        try:
            await until(lambda: len(self.model.waiting) == ADVERTISERS)
            taken = (await self.alone(IDLE_TURNS // 2, self.extra, "data"))["data"]
            label = f"a data turn's p95 while {ADVERTISERS} turns wait for the model, against idle"
            self.met.append(slower(label, p95(taken), p95(self.idle["data"]), LIMIT))
            await self.refusals("with no place for a model's turn", "model", ["/ask", "chat completions"])
        finally:
            self.model.gate.set()
        await stuck

    async def quick_lane_full(self) -> None:
        """Every other place is taken, by data turns whose table is locked."""
        with psycopg.connect(settings.DATABASE_URL) as lock:
            lock.execute(f"LOCK TABLE {Figure._meta.db_table}")
            stuck = asyncio.gather(*(self.turn(who, "data") for who in self.crowd))
            await until(lambda: Lease.objects.count() == ADVERTISERS)
            await self.refusals("with no place at all", "data", ["/ask", "chat completions", "Agent Protocol", "MCP"])
        await stuck

    async def refusals(self, when: str, kind: str, doors: list[str]) -> None:
        async def timed(door: str, who: Advertiser) -> float:
            text, began = self.question(kind), time.perf_counter()
            if door == "the socket":
                asked = await who.ask(text)
                said = asked.refused or asked.html
            else:
                said = await asyncio.to_thread(knock, self.live.http, door, text)
            self.faults[f"requests to {door} not told busy {when}"] += BUSY not in said
            return time.perf_counter() - began

        taken = {door: median([await timed(door, who) for who in self.extra]) for door in ["the socket", *doors]}
        door = max(taken, key=taken.__getitem__)
        label = f"“busy” {when}, at the slowest door ({door}), against a data turn's idle p95"
        self.met.append(slower(label, taken[door], p95(self.idle["data"]), LIMIT))

    async def all(self) -> None:
        everyone = [*self.crowd, *self.extra]
        await asyncio.gather(
            *(who.open(self.live.url, IDLE_SYNC_SECONDS * at / len(everyone)) for at, who in enumerate(everyone))
        )
        for phase in (self.burst, self.under_load, self.slow_lane_full, self.quick_lane_full):
            await phase()
        await until(lambda: not Lease.objects.exists())
        # For the last events, which no heartbeat is asked to fetch.
        await asyncio.sleep(2)
        await asyncio.gather(*(who.close() for who in everyone))


def is_right(kind: str, asked: Asked) -> bool:
    if kind == "model":
        return " ".join(poem(NAME.findall(asked.text)[0])) in asked.html
    if kind == "knowledge":
        return " ".join(poem("Nobody")) in asked.html
    # Only a success can be subscribed to.
    return "/briefings/" in asked.html and "dreams" not in asked.html


def knock(http: httpx.Client, door: str, text: str) -> str:
    match door:
        case "/ask":
            return http.post("/api/v1/ask", json={"input": text}).text
        case "chat completions":
            body = {"model": "adsteward", "messages": [{"role": "user", "content": text}]}
            return http.post("/v1/chat/completions", json=body).text
        case "Agent Protocol":
            task = http.post("/ap/v1/agent/tasks", json={"input": text}).json()["task_id"]
            return http.post(f"/ap/v1/agent/tasks/{task}/steps").text
    call = {"name": "ask_adsteward", "arguments": {"question": text}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    return http.post("/mcp", json=body, headers={"Accept": "application/json, text/event-stream"}).text


class Leaks:
    """What is held after the sockets have closed, beyond what was held before and what fixed pools may keep."""

    def __init__(self, live: Instance) -> None:
        self.live, self.web, self.valkey = live, psutil.Process(live.pid("web")), redis.from_url(settings.REDIS_URL)
        self.threads, self.clients, self.since = self.web.num_threads(), len(self.valkey.client_list()), timezone.now()

    def count(self) -> Counter[str]:
        """A pool lends its connections in turn. So one that the load used, and no request since, is not in it."""
        until, deadline = timezone.now(), time.monotonic() + 60
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        while (found := self.now(until)) and time.monotonic() < deadline:
            time.sleep(0.2)
        return found

    def now(self, until: datetime) -> Counter[str]:
        for _ in range(5):
            self.live.http.get("/api/v1/conversations?limit=1", headers={"Connection": "close"}).raise_for_status()
        with psycopg.connect(settings.DATABASE_URL) as database:
            unused = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state_change"
            (postgres,) = database.execute(f"{unused} BETWEEN %s AND %s", [self.since, until]).fetchone()
        return +Counter(
            {
                "PostgreSQL connections": postgres,
                "Valkey connections": len(self.valkey.client_list()) - self.clients - POOLED_VALKEY,
                "Valkey groups": len(self.valkey.pubsub_channels("asgi*")),
                "sockets": sum(each.status != psutil.CONN_LISTEN for each in self.web.net_connections("tcp")),
                "threads": self.web.num_threads() - self.threads - POOLED_THREADS,
            }
        )


def none(label: str, found: Counter[str]) -> bool:
    shown = ", ".join(f"{number} {what}" for what, number in (+found).items())
    return verdict(label, shown or "0", found.total(), 0)


def main() -> bool:
    with Model().running() as model:
        environment = {"ADSTEWARD_ALLOW_HOSTS": f"127.0.0.1:{model.server_port}"}
        if ADVERTISERS != settings.TURN_THREADS:
            environment["ADSTEWARD_TURN_THREADS"] = str(ADVERTISERS)
        with running(**environment) as (live, operator):
            fields = {"name": "slow", "model": "slow", "base_url": f"{model.url}/v1", "timeout": PATIENCE}
            Endpoint.objects.create(organisation=operator.organisation, is_default=True, **fields)
            run = Run(live, operator, model)
            for question in (QUESTIONS["data"][0], QUESTIONS["knowledge"][0], run.question("model")):
                knock(live.http, "/ask", question)
            leaks = Leaks(live)
            asyncio.run(run.all())
            everyone = [*run.crowd, *run.extra]
            lost, turns = sum(map(Advertiser.audit, everyone), Counter()), sum(len(who.turns) for who in everyone)
            logged = Counter({"errors": len(re.findall(r"\b(ERROR|CRITICAL)\b", live.output))})
            if +logged:
                print(live.output[-5000:])
            return all(
                [
                    *run.met,
                    none(f"events lost, doubled or out of order, in {turns:,} turns", lost),
                    none("wrong answers, and errors in the server's log", run.faults + logged),
                    none("leaked connections, groups and threads", leaks.count()),
                ]
            )


if __name__ == "__main__":
    sys.exit(not main())
