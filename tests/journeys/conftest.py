import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cluster import Cluster
from tests.instance import Instance
from tests.knowledge.connectors import servers
from tests.loopback import Web

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium_path():
    # The shell is Chromium without its windows, and opens a tab in a fraction of the time.
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    pytest.skip("No Chromium on the PATH: install it to run the browser journeys.")


@pytest.fixture(scope="package")
def queue_port(certificate):
    """An operator's own Valkey, which `live` is allowed to reach."""
    with servers.valkey(certificate) as (port, _tls_port):
        yield port


@pytest.fixture(scope="package")
def service():
    """A web server that `live` is allowed to reach."""
    with Web().running() as server:
        yield server


@pytest.fixture(autouse=True)
def forget_earlier_requests(service):
    service.asked.clear()


@pytest.fixture(scope="package")
def live(request, queue_port, service):
    """A real cluster, with the demo: see `.url`, `.home`, `.passwords` and `.key()`."""
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.journeys.settings",
        "ADSTEWARD_ALLOW_HOSTS": f"127.0.0.1:{queue_port},127.0.0.1:{service.server_port}",
    }
    kind = Instance if request.config.getoption("--journeys-on-up") else Cluster
    with kind(environment=environment) as instance:
        yield instance
        assert not instance.stop(), instance.output
        assert "Traceback" not in instance.output, instance.output


@pytest.fixture(scope="package")
def chromium(chromium_path):
    # No longer than the journeys: while Playwright is open an event loop runs here, and Django's ORM refuses to work.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=QUIET)


@pytest.fixture
def console_errors():
    """What the pages complained of. A test that provokes an error checks this list, and clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(chromium, live, console_errors):
    """`new_page(locale="zh-CN")` opens a tab with cookies of its own. Its addresses are relative to `live`."""

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        page = chromium.new_page(base_url=live.url, **{"locale": "en-US", **options})
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield open_page
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
