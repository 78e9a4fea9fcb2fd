"""The real ASGI application on a port of its own, in this process, so that a test can give it agents."""

import socket
from contextlib import ExitStack
from threading import Event, Thread

import pytest
import uvicorn
from django.conf import settings

from apps.agents import controller
from apps.agents.envelope import TEXT_SCHEMA, Envelope, Reply, additional
from apps.cards.blocks import Text
from apps.chat import pool
from apps.project.asgi import application
from apps.traces.models import Step
from apps.traces.recorder import StepStarted
from tests.chat.tab import Tab
from tests.instance import eventually


class Echo:
    """An agent of two steps. With a question that begins with "slow", the first lasts until `release` is set."""

    def __init__(self):
        self.release = Event()
        self.finished_steps = []

    def run(self, request):
        for label in ("Looking", "Adding up"):
            with request.recorder.step(Step.Kind.TOOL, "echo", label, {}) as step:
                yield StepStarted.of(step)
                if request.raw_input.startswith("slow"):
                    assert self.release.wait(60)
                if request.raw_input == "crash":
                    raise RuntimeError("a secret of the server")
                self.finished_steps.append((request.raw_input, label))
        said = additional([Text(text=f"Echo of {request.raw_input}")])
        return Reply(
            Envelope(status="success", outputType="text", output={}, outputSchema=TEXT_SCHEMA, additionalOutput=said)
        )


@pytest.fixture
def echo(monkeypatch, transactional_db):
    agent = Echo()
    monkeypatch.setattr(controller, "AGENTS", [controller.Agent("echo", 0, "echo", agent.run)])
    yield agent
    agent.release.set()
    eventually(lambda: not pool.POOL.held)


@pytest.fixture(scope="module")
def address(django_db_setup):
    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join(20)
        assert not thread.is_alive(), "a consumer has outlived its socket"


@pytest.fixture
def tab(address, echo, browser):
    """`tab(member)` opens the socket as the chat page does. `client` is the browser whose cookie it sends."""
    with ExitStack() as stack:

        def open_as(member, client=None, origin=f"http://{address}", **options):
            cookie = (client or browser(member)).cookies.get(settings.SESSION_COOKIE_NAME)
            return stack.enter_context(Tab(address, cookie and cookie.value, origin, **options))

        yield open_as
