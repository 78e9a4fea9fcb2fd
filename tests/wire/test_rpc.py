import json

import pytest

from apps.tools.credentials import Credential
from apps.tools.definition import define
from apps.tools.running import sent
from apps.tools.tool import BadArguments, ToolFailed
from tests.loopback import Reply

SECRET = "s3cret-0123456789"
ABC = {"properties": {"a": {}, "b": {}, "c": {}}}


@pytest.fixture
def ask(web):
    def send(values, answer=None, status=200, by_position=False, **more):
        def reply(asked):
            call = json.loads(asked.body)
            given = {"result": call["params"]} if answer is None else answer
            return Reply({"jsonrpc": "2.0", "id": call["id"], **given} if isinstance(given, dict) else given, status)

        web.otherwise = reply
        rpc = {"url": web.url + "/rpc?v=2", "method": "stock.get", "by_position": by_position}
        definition = define({"kind": "rpc", "rpc": rpc, "auth": {"type": "bearer"}, **more})
        return sent(definition, {**values, **definition.constants}, Credential(definition.auth, SECRET))

    return send


def test_by_name(ask, web):
    assert ask({"sku": "风扇"}, constants={"shop": 1}) == {"sku": "风扇", "shop": 1}
    (asked,) = web.asked
    assert (asked.method, web.targets, asked.headers["Authorization"]) == ("POST", ["/rpc?v=2"], f"Bearer {SECRET}")
    assert json.loads(asked.body).items() >= {"jsonrpc": "2.0", "method": "stock.get"}.items()


@pytest.mark.parametrize(
    ("values", "constants", "expected"),
    [({"b": 2, "a": 1}, {}, [1, 2]), ({"c": 3}, {}, [None, None, 3]), ({"a": 1}, {"z": 9}, [1, None, None, 9])],
)
def test_by_position(ask, values, constants, expected):
    assert ask(values, by_position=True, parameters=ABC, constants=constants) == expected


@pytest.mark.parametrize(("values", "by_position"), [({"d": 1}, True), ({"SHOP": 2}, False), ({"a": "\ud800"}, False)])
def test_what_cannot_be_sent_is_refused_first(ask, web, values, by_position):
    with pytest.raises(BadArguments):
        ask(values, by_position=by_position, parameters=ABC, constants={"shop": 1})
    assert not web.asked


@pytest.mark.parametrize("result", [None, False, 0, []])
def test_an_empty_result_is_a_result(ask, result):
    assert ask({}, {"result": result, "error": None}) == result


@pytest.mark.parametrize(
    ("answer", "status", "message", "transient"),
    [
        ({"error": {"code": 7, "message": "No stock", "data": [SECRET]}}, 200, r'7: No stock \["\*\*\*"\]', False),
        ({"error": {"code": -32602, "message": "Invalid params"}}, 500, "-32602: Invalid params", False),
        ({"error": {"code": -32700, "message": "Parse error"}, "id": None}, 400, "-32700", False),
        ({"error": {"code": -32603, "message": "Oops"}}, 200, "Oops", True),
        ({"error": "busy"}, 200, "busy", False),
        ({"result": 1, "id": "another"}, 200, "id differs", False),
        ({}, 200, "not JSON-RPC", False),
        ("<html>", 200, "not JSON-RPC: <html>", False),
        ("<html>", 502, "502", True),
    ],
)
def test_failures(ask, answer, status, message, transient):
    with pytest.raises(ToolFailed, match=message) as failed:
        ask({}, answer, status)
    assert failed.value.transient is transient
