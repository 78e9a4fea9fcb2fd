import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.instance import Instance

QUIET = ["--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium_path():
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    pytest.skip("No Chromium on the PATH: install it to run the browser journeys.")


@pytest.fixture(scope="session")
def live():
    """A real `adsteward up`, with the demo: see `.url`, `.home`, `.passwords` and `.key()`."""
    with Instance() as instance:
        yield instance
        assert "Traceback" not in instance.output, instance.output


@pytest.fixture
def chromium(chromium_path):
    # One a test: while Playwright is open an event loop runs in this thread, and Django's ORM refuses to work.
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

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()
