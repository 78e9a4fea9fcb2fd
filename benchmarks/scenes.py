"""How fast a scene renders over loopback HTTP, alone and among 1,000, and how soon another process serves a release."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.http import HttpRequest
from ninja import Schema

from apps import sandbox
from apps.accounts.actions import issue_key
from apps.accounts.models import Member
from apps.releases.models import Release, Version
from apps.scenes import actions, live, releasing
from apps.scenes.models import Render, Scene
from benchmarks.asking import bare, server
from benchmarks.harness import Timing, instance, interleaved, ratio, sized, verdict

SCENES, ROUNDS, RELEASES = sized(1000, 20), sized(150, 10), 3
SCHEMA = {
    "type": "object",
    "required": ["title", "count", "spend"],
    "properties": {"title": {"type": "string"}, "count": {"type": "integer"}, "spend": {"type": "number"}},
}
CODE = """def transform(data):
    rows = sorted(data["rows"], key=lambda row: -row["spend"])
    return {"title": rows[0]["name"] if rows else "", "count": len(rows), "spend": sum(row["spend"] for row in rows)}
"""
# For the bare view's row.
IDS: dict[str, UUID] = {}


class Body(Schema):
    input: Any


@bare.post("/render")
def run_and_insert(request: HttpRequest, body: Body) -> dict[str, object]:
    card = sandbox.run(CODE, "transform", [body.input]).value
    Render(**IDS, version=1, ms=1).save(force_insert=True)
    return {"card": card, "version": 1}


def renderer(client: HTTPConnection, urls: Sequence[str], key: str = "") -> Callable[[], int]:
    """Each call sends a new input of 20 rows to the next address, and gives the version that served."""
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
    calls = zip(count(1), cycle(urls))

    def render() -> int:
        number, url = next(calls)
        rows = [{"name": f"计划{place}", "spend": number + place / 4} for place in range(20)]
        client.request("POST", url, json.dumps({"input": {"rows": rows}}).encode(), headers)
        answer = json.loads(client.getresponse().read())
        assert answer["card"]["title"] == "计划19", answer
        return int(answer["version"])

    return render


def url_of(scene: Scene) -> str:
    return f"/api/v1/cards/scenes/{scene.name}/render"


@transaction.atomic
def add_scenes(like: Scene) -> list[Scene]:
    """In bulk, each with a stable version of its own."""
    held = [Release(organisation_id=like.organisation_id) for _ in range(SCENES - 1)]
    versions, scenes = [], []
    for number, release in enumerate(held):
        owned = {"organisation_id": like.organisation_id, "release_id": release.id}
        versions.append(Version(**owned, number=1, content=like.program(f"{CODE}# {number}\n").model_dump()))
        scenes.append(Scene(**owned, name=f"scene{number}", kind=like.kind, schema=like.schema))
        release.stable_id = release.latest_id = versions[-1].id
    Release.objects.bulk_create(held)
    Version.objects.bulk_create(versions)
    return Scene.objects.bulk_create(scenes)


@contextmanager
def other_process() -> Iterator[HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = [f"--fd={listener.fileno()}", "--log-level=warning", "--timeout-keep-alive=600"]
        command = [sys.executable, "-m", "uvicorn", "apps.project.asgi:application", *options]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield HTTPConnection(*listener.getsockname(), timeout=60)
            finally:
                process.terminate()


def slowest_change(operator: Member, scene: Scene, render: Callable[[], int]) -> float:
    """Seconds from the start of a release or rollback, its gate included, to a render that shows it."""
    taken = []
    for _ in range(RELEASES):
        version = actions.save_version(operator, scene, f"{CODE}# {len(taken)} again\n")
        for change in (partial(releasing.release, number=version.number), releasing.roll_back):
            before, began = render(), time.perf_counter()
            wanted = change(operator, scene).number
            assert wanted != before
            while render() != wanted and time.perf_counter() - began < 10:
                time.sleep(0.01)
            taken.append(time.perf_counter() - began)
    return max(taken)


def main() -> bool:
    with instance() as operator, server() as client:
        key, scene = issue_key(operator, "benchmark"), actions.create_scene(operator, "top", schema=SCHEMA)
        releasing.release(operator, scene, actions.save_version(operator, scene, CODE).number)
        IDS.update(organisation_id=scene.organisation_id, scene_id=scene.id)
        ours, plain = renderer(client, [url_of(scene)], key), renderer(client, ["/api/bare/render"])
        interleaved(10, ours, plain)
        alone, baseline = interleaved(ROUNDS, ours, plain)
        met = [ratio("a render against the bare view", alone, baseline, 2)]

        others = add_scenes(scene)
        connection.cursor().execute("ANALYZE")
        for each in others:
            live.named(each.organisation_id, each.name)
        spread = renderer(client, [*map(url_of, others)], key)
        among, quiet, later = interleaved(ROUNDS, ours, spread, plain)
        # The two were not timed in turn, so the bare view says how the machine's speed has changed between them.
        alone = Timing(alone.wall * later.wall / baseline.wall, alone.cpu * later.cpu / baseline.cpu)
        met.append(ratio(f"the same among {SCENES:,} scenes, against alone", among, alone, 1.2))
        ratio("another scene each time, its input recorded, against the same one", quiet, among)

        with other_process() as remote:
            seconds = slowest_change(operator, scene, renderer(remote, [url_of(scene)], key))
        line = f"the slowest of {RELEASES * 2} releases and rollbacks to reach another process, in seconds"
        met.append(verdict(line, f"{seconds:.2f}", seconds, 2))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
