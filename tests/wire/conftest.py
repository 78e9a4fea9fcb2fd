import pytest

from apps.tools.credentials import Credential
from apps.tools.definition import define
from apps.tools.running import sent
from tests.loopback import Handler, Reply


class ExactHandler(Handler):
    def parse_request(self):
        is_parsed = super().parse_request()
        self.server.targets.append(self.requestline.split()[1])
        return is_parsed


@pytest.fixture
def web(serve):
    """A server that also keeps, in `targets`, each request's path and query as they arrived."""
    server = serve()
    server.RequestHandlerClass, server.targets, server.otherwise = ExactHandler, [], Reply({"ok": True})
    return server


@pytest.fixture
def call(web):
    """`call("/pets/{id}", {"id": 7}, method="PUT")`. Keywords go to the definition, or else to its `http`."""

    def send(path, values=None, secret="", **given):
        http = {key: given.pop(key) for key in ("method", "body", "places", "headers") if key in given}
        definition = define(
            {"kind": "http", "http": {"url": web.url + path, **http}, "limits": {"retries": 0}, **given}
        )
        return sent(definition, {**(values or {}), **definition.constants}, Credential(definition.auth, secret))

    return send
