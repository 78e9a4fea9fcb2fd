"""One real `adsteward up`, whose processes these tests kill. Each test leaves it well."""

from threading import Event

import httpx
import pytest

from tests.faults.steps import Api
from tests.instance import Instance, eventually, query
from tests.journeys.conftest import chromium, chromium_path  # noqa: F401
from tests.journeys.steps import log_in
from tests.loopback import Web
from tests.scripted import Scripted

JOB_THREADS = 3


@pytest.fixture(scope="package")
def peer():
    """The server of the model and of the tools."""
    with Web().running() as server:
        yield server


@pytest.fixture(scope="package")
def live(peer):
    environment = {
        "ADSTEWARD_ALLOW_HOSTS": f"127.0.0.1:{peer.server_port}",
        "ADSTEWARD_JOB_THREADS": str(JOB_THREADS),
    }
    with Instance("--no-demo", environment=environment) as instance:
        yield instance


@pytest.fixture(scope="package")
def api(live):
    [(organisation,)] = query(live, "SELECT name FROM accounts_organisation")
    headers = {"Authorization": f"Bearer {live.key('operator', organisation)}"}
    with httpx.Client(base_url=f"{live.url}/api/v1", headers=headers, trust_env=False, timeout=60) as client:
        yield Api(client)


@pytest.fixture(autouse=True)
def left_well(live, peer):
    peer.asked.clear()
    yield
    eventually(live.healthy)


@pytest.fixture
def model(api, peer):
    scripted = Scripted(peer)
    scripted.id = api.post("/models", name="scripted", base_url=scripted.url, model="scripted")["id"]
    yield scripted
    api.client.delete(f"/models/{scripted.id}").raise_for_status()


@pytest.fixture
def release():
    """A peer that hangs waits for this."""
    event = Event()
    yield event
    event.set()


@pytest.fixture(scope="package")
def browser(chromium, live):  # noqa: F811
    context = chromium.new_context(base_url=live.url, locale="en-US")
    with context.new_page() as page:
        log_in(page, live, "operator")
    yield context
    context.close()


@pytest.fixture
def new_chat(browser):
    def open_chat():
        page = browser.new_page()
        page.goto("/chat/")
        return page

    yield open_chat
    for page in browser.pages:
        page.close()
