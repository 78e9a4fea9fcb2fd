import io
import json
import logging

import httpx
import pytest
from asgiref.sync import async_to_sync
from prometheus_client.parser import text_string_to_metric_families

from apps.project.asgi import application
from apps.project.monitoring import logs
from tests.agents.conftest import account, ask

__all__ = ["account", "ask"]

TOKEN = "a-token-for-the-scraper"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def client_at(host="10.1.2.3"):
    """It calls the application in this process, by a name that Django does not allow."""
    return httpx.AsyncClient(transport=httpx.ASGITransport(application), base_url=f"http://{host}")


@async_to_sync
async def get(path, host="10.1.2.3", method="GET", **options):
    async with client_at(host) as client:
        return await client.request(method, path, **options)


class Scrape:
    def __init__(self, text):
        self.text = text
        self.samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]

    def __call__(self, name, **labels):
        named = [each for each in self.samples if each.name == f"adsteward_{name}"]
        return sum(each.value for each in named if labels.items() <= each.labels.items())


@pytest.fixture
def scrape(settings, transactional_db):
    settings.METRICS_TOKEN = TOKEN
    return lambda: Scrape(get("/metrics", headers=BEARER).raise_for_status().text)


@pytest.fixture
def logged(caplog):
    """Gives the lines of the JSON log so far, at INFO."""
    caplog.set_level(logging.INFO)
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logs.Json())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in handler.stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)
