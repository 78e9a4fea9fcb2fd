import pytest

from tests.loopback import Reply
from tests.providers.mcp_server import running_shop


@pytest.fixture(scope="package")
def shop_server():
    with running_shop() as shop:
        yield shop


@pytest.fixture
def shop(shop_server, allow):
    allow(shop_server.port)
    shop_server.asked.clear()
    return shop_server


@pytest.fixture
def client(api, operator):
    return api(operator)


@pytest.fixture
def web(serve):
    server = serve()
    server.otherwise = Reply({"ok": True})
    return server
