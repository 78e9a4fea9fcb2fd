import os
import signal
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

import httpx
import psutil
import psycopg

from apps.project.home import Home
from tests.ads.imports.samples import PLAIN
from tests.instance import eventually, query

# Only a model can answer it.
RIDDLE = "Do purple elephants fly?"


@dataclass
class Api:
    client: httpx.Client

    def get(self, path):
        return self.client.get(path).raise_for_status().json()

    def post(self, path, /, **body):
        response = self.client.post(path, json=body)
        assert response.is_success, response.text
        return response.json()

    def ask(self, text, **additional):
        return self.post("/ask", input=text, additionalInput=additional)

    def new_account(self):
        return self.post("/ads/accounts", name=uuid4().hex)["id"]

    def start_import(self, account):
        response = self.client.post(f"/ads/accounts/{account}/imports", files={"file": ("report.csv", PLAIN)})
        return response.raise_for_status().json()["job_id"]

    def imported_rows(self, account):
        return [cut["rows"] for cut in self.get(f"/ads/accounts/{account}")["coverage"]]

    def start_evaluation(self, *questions):
        cases = [{"input": each, "status": "success"} for each in questions]
        dataset = self.post("/evaluation/datasets", name=uuid4().hex, cases=cases)
        return self.post("/evaluation/tasks", dataset_id=dataset["id"], method="golden")

    def add_tool(self, name, method, url, **fields):
        http = {"method": method, "url": url}
        tool = {"name": name, "description": name, "kind": "http", "tags": ["controller_agent"], "publish": True}
        return self.post("/tools", **tool, http=http, **fields)

    def finished(self, job_id):
        eventually(lambda: self.get(f"/jobs/{job_id}")["finished_at"])
        return self.get(f"/jobs/{job_id}")


@contextmanager
def writes_held(live, *tables):
    """Whoever writes to these waits, inside their transaction. It gives a function that counts those who do."""
    connection = psycopg.connect(Home(live.home).database_url)
    try:
        connection.execute(f"LOCK TABLE {', '.join(tables)} IN SHARE MODE")
        yield lambda: len(query(live, "SELECT 1 FROM pg_locks WHERE locktype = 'relation' AND NOT granted"))
    finally:
        connection.close()


@contextmanager
def paused(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@contextmanager
def down(live, *parts, number=signal.SIGKILL):
    """The parts are dead inside, since the supervisor is paused. Afterwards it starts them again."""
    processes = [psutil.Process(live.pid(part)) for part in parts]
    with paused(live.process.pid):
        for process in processes:
            os.kill(process.pid, number)
        eventually(lambda: all(process.status() == psutil.STATUS_ZOMBIE for process in processes))
        yield


def reply(text):
    return "reply", {"text": text}


def after(event, step):
    """A peer's step that comes once `event` is set."""

    def wait(_request):
        event.wait(120)
        return step

    return wait


def text_of(envelope):
    return envelope["additionalOutput"]["text"]
