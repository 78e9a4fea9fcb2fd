import json
import logging
import subprocess
import sys
import threading
from uuid import uuid4

import pytest

from apps.agents.data import agent
from apps.core import log_context
from apps.core.errors import Problem
from apps.core.metrics import JOB_TRIES
from apps.jobs import worker
from apps.jobs.actions import enqueue
from apps.project.monitoring import logs
from tests.instance import CHECKOUT
from tests.jobs import handlers

log = logging.getLogger("apps.test")


@pytest.mark.django_db(transaction=True)
def test_the_threads_of_a_split_turn_name_its_trace_and_not_its_question(ask, logged, monkeypatch):
    question, threads = "昨天花了多少，另外质量分是什么？", []

    def broken(*_arguments, **_options):
        threads.append(threading.current_thread().name)
        raise ValueError(f"cannot read {question!r}")

    monkeypatch.setattr(agent, "blocks_for", broken)
    trace_id = ask(question)["additionalOutput"]["trace_id"]
    log.warning("Afterwards")
    fault, ended, afterwards = (each for each in logged() if each["logger"].startswith("apps."))
    assert threads[0].startswith("part")
    assert fault["trace_id"] == ended["trace_id"] == trace_id
    assert fault["exception"].endswith("ValueError: cannot read '[question]'")
    assert (ended["message"], ended["level"], ended["route"]) == ("Turn ended", "INFO", "workflow")
    assert "trace_id" not in afterwards
    assert "花了多少" not in str(logged())


@pytest.mark.parametrize(("fault", "outcome"), [(None, "succeeded"), (Problem, "failed"), (KeyError, "retrying")])
def test_a_job_has_a_line_for_each_try(advertiser, scoped, logged, monkeypatch, fault, outcome):
    def step(_run):
        log.warning("Inside")
        if fault:
            raise fault

    monkeypatch.setattr(handlers, "steps", [step])
    job = enqueue(handlers.greet(advertiser.id), advertiser, subject="private")
    worker.execute(job.id)
    assert {each["job_id"] for each in logged()} == {str(job.id)}
    assert logged()[-1].items() >= {"message": "Job ended", "kind": "tests.greet", "try": 1, "outcome": outcome}.items()
    assert {"kind": "tests.greet", "outcome": outcome} in [each.labels for each in JOB_TRIES.collect()[0].samples]
    assert "private" not in str(logged())


def test_a_fault_keeps_its_trace_id_for_whoever_catches_it(logged):
    trace_id = uuid4()
    try:
        with log_context.about(trace_id=trace_id):
            raise KeyError
    except KeyError:
        log.exception("Line\nbreaks\u2028")
    assert [each["trace_id"] for each in logged()] == [str(trace_id)]


def test_half_a_character_can_still_be_written():
    # Not through a logger, whose records pytest's workers must send as UTF-8.
    line = logs.Json().format(logging.makeLogRecord({"msg": "half \ud800"}))
    assert b"half" in line.encode()


@pytest.mark.parametrize("form", [logs.Line, logs.Json])
@pytest.mark.parametrize(
    "text",
    ["redis://:hunter22@db:6379", "Authorization: Bearer hunter22", "https://a.example/?x=1&access_token=hunter22"],
)
def test_credentials_are_masked(form, text):
    line = form().format(logging.makeLogRecord({"msg": "%s failed", "args": (text,)}))
    assert text.replace(":hunter22", "***").replace("hunter22", "***") + " failed" in line


PROCESS = """
import logging, threading, warnings, uvicorn
from apps.project.monitoring import logs
uvicorn.Config("none", log_level="warning")
logs.configure(logs.configuration("DEBUG", "json"))
logging.getLogger("uvicorn.error").error("uvicorn")
logging.getLogger("celery.beat").info("celery")
logging.getLogger("uvicorn.access").info("GET /traces/?q=private")
logging.getLogger("openai._base_client").debug("a prompt")
warnings.warn("careful")
thread = threading.Thread(target=lambda: 1 / 0)
thread.start(), thread.join()
raise KeyError
"""


def test_all_that_a_process_prints_is_json():
    done = subprocess.run([sys.executable, "-c", PROCESS], cwd=CHECKOUT, capture_output=True, text=True)
    lines = [json.loads(line) for line in (done.stdout + done.stderr).splitlines()]
    assert [each["logger"] for each in lines] == ["uvicorn.error", "celery.beat", "py.warnings", "python", "python"]
    assert "ZeroDivisionError" in lines[3]["exception"]
