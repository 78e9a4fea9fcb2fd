"""The real ASGI application on a port of its own, for the official clients."""

from types import SimpleNamespace

import httpx
import pytest
from django.db import connections
from django_scopes import scope

from apps.accounts.actions import issue_key
from apps.ads.actions import create_account
from apps.chat import pool
from tests.ads.helpers import load_report
from tests.agents.conftest import campaign_report
from tests.chat.conftest import address  # noqa: F401
from tests.instance import eventually
from tests.loopback import Reply

AMOUNT = {"type": "object", "properties": {"amount": {"type": "integer"}}, "required": ["amount"]}


@pytest.fixture
def site(address, db, monkeypatch):  # noqa: F811
    """Every thread uses the test's connection, and so its transaction, which is much quicker than emptying tables."""
    shared = connections["default"]
    shared.inc_thread_sharing()
    with monkeypatch.context() as patch:
        patch.setattr(connections, "_connections", SimpleNamespace(default=shared))
        patch.setattr(shared, "close", lambda: None)
        yield f"http://{address}"
        eventually(lambda: not pool.POOL.held)
    shared.dec_thread_sharing()


@pytest.fixture
def http(site):
    """`http(member)` sends their key."""
    clients = []

    def open_as(member):
        headers = {"Authorization": f"Bearer {issue_key(member, 'test')}"} if member else {}
        clients.append(httpx.Client(base_url=site, headers=headers, verify=False, trust_env=False, timeout=60))
        return clients[-1]

    yield open_as
    for client in clients:
        client.close()


@pytest.fixture
def account(advertiser):
    with scope(organisation=advertiser.organisation):
        account = create_account(advertiser, "Shop")
    load_report(account, campaign_report())
    return account


@pytest.fixture
def bank(serve, make):
    """The server behind `pay`, a tool that writes."""
    server = serve()
    server.otherwise = Reply({"paid": True})
    make("pay", http={"url": server.url + "/pay", "method": "POST"}, parameters=AMOUNT, positive=["pay"])
    return server
