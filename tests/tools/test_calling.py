import base64
import json
import threading
from datetime import timedelta

import pytest
from django.db.models import F

from apps.ads.actions import create_account
from apps.tools import running
from apps.tools.models import Health, Registration
from apps.traces.models import Origin, Step, Trace
from tests.loopback import Reply

SECRET = "s3cr3t/+key"
ID = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}


@pytest.fixture
def server(serve, monkeypatch):
    monkeypatch.setattr(running, "FIRST_PAUSE", 0)
    server = serve()
    server.otherwise = Reply({"ok": True})
    return server


@pytest.fixture
def call(api, operator):
    client = api(operator)
    return lambda arguments=None, name="tool", **more: client.post(
        f"/tools/{name}/call", {"arguments": arguments or {}, **more}
    ).json()


@pytest.mark.parametrize("arguments", [{}, {"id": "7"}, {"id": 7.5}, {"id": 7, "admin": True}])
def test_wrong_arguments_are_not_sent(make, server, call, arguments):
    make("tool", http={"url": server.url}, parameters=ID)
    assert "Wrong arguments" in call(arguments)["error"]
    assert server.asked == []


def test_an_answer_is_mapped_and_then_checked(make, server, call):
    response = {"ok_path": "code", "ok_value": 0, "error_path": "msg", "root": "data", "fields": {"id": "item.0"}}
    make("tool", http={"url": server.url}, response=response, output=ID)
    outcomes = []
    for body in (
        {"code": 0, "data": {"item": [7]}},
        {"code": 0, "data": {}},
        {"code": 0},
        {"code": 4, "msg": "余额不足"},
    ):
        server.otherwise = Reply(body)
        outcomes.append(call())
    assert outcomes[0]["output"] == {"id": 7}
    for outcome, cause in zip(
        outcomes[1:], ("'id' is a required property", "nothing at “data”", "余额不足"), strict=True
    ):
        assert (outcome["status"], cause in outcome["error"]) == ("failed", True)


def test_the_server_alone_sets_context_variables(make, server, call, operator):
    account = str(create_account(operator, "Shop").id)
    make("tool", http={"url": server.url}, context={"shop": "account_id", "who": "user"}, constants={"v": 2})
    for forged in ({"shop": "other"}, {"WHO": "root"}, {"v": 3}):
        assert "filled in by the server" in call(forged, account_id=account)["error"]
    assert "Choose an ad account" in call()["error"]
    assert call(account_id=account)["status"] == "success"
    assert [each.query for each in server.asked] == [{"shop": account, "who": "operator", "v": "2"}]


def test_code_gets_its_context_apart_from_its_arguments(make, call):
    make("tool", code="def run(arguments, context):\n    print('hi')\n    return context['organisation']")
    outcome = call({"context": {"organisation": "Theirs"}, "organisation": "Theirs"})
    assert (outcome["output"], outcome["printed"]) == ("Our shop", "hi\n")


@pytest.mark.parametrize(("method", "status", "sent"), [("GET", 503, 3), ("GET", 404, 1), ("POST", 503, 1)])
def test_only_reads_are_retried_and_only_when_it_may_help(make, server, call, method, status, sent):
    make("tool", http={"url": server.url, "method": method})
    server.otherwise = Reply(status=status)
    assert str(status) in call()["error"]
    assert len(server.asked) == sent


def test_a_slow_or_large_answer_is_given_up(make, server, call):
    make("tool", http={"url": server.url + "/{how}"}, limits={"seconds": 0.5, "kilobytes": 1})
    release = threading.Event()
    server.routes = {"/slow": lambda _asked: release.wait(30) and Reply(), "/large": Reply("x" * 2000)}
    assert "0.5 seconds" in call({"how": "slow"})["error"]
    release.set()
    assert "larger than" in call({"how": "large"})["error"]


def test_a_private_address_is_not_called_unless_allowed(make, serve, call):
    server = serve(allowed=False)
    make("tool", http={"url": server.url})
    assert (call()["status"], server.asked) == ("failed", [])


def test_the_rate_limit_holds_for_a_minute(make, server, call):
    make("tool", http={"url": server.url}, limits={"calls_a_minute": 2})
    assert [call()["status"] for _ in range(3)] == ["success", "success", "failed"]
    Health.objects.update(minute_began=F("minute_began") - timedelta(minutes=1))
    assert (call()["status"], len(server.asked)) == ("success", 3)


def test_a_failing_tool_rests_and_is_then_tried_once(make, server, call):
    def rested():
        Health.objects.update(resting_until=F("resting_until") - timedelta(minutes=1))

    make("tool", http={"url": server.url}, limits={"retries": 0})
    server.otherwise = Reply(status=500)
    assert ["keeps failing" in call()["error"] for _ in range(6)] == [False] * 5 + [True]
    rested()
    assert ["keeps failing" in call()["error"] for _ in range(2)] == [False, True]
    rested()
    server.otherwise = Reply({})
    assert [call()["status"] for _ in range(2)] == ["success"] * 2
    assert len(server.asked) == 8


def test_one_askers_mistakes_do_not_open_the_breaker(make, server, call):
    make("tool", http={"url": server.url})
    server.otherwise = Reply(status=404)
    assert all("404" in call()["error"] for _ in range(7))


@pytest.mark.parametrize(
    "auth", [{"type": "bearer"}, {"type": "key", "where": "query", "name": "k"}, {"type": "basic", "username": "me"}]
)
@pytest.mark.parametrize("status", [200, 401])
def test_a_secret_is_sent_and_seen_nowhere_else(make, server, call, api, operator, caplog, auth, status):
    make("tool", http={"url": server.url}, auth=auth, secret=SECRET)
    server.otherwise = lambda asked: Reply({"echo": [asked.query, asked.headers["Authorization"]]}, status)
    seen = [call(), api(operator).get("/tools/tool").json(), api(operator).get("/tools/tool/versions").json()]
    seen += [*Step.objects.values(), *Trace.objects.values(), *Registration.objects.values(), caplog.text]
    spelt = base64.b64encode(f"me:{SECRET}".encode()).decode() if auth["type"] == "basic" else SECRET
    assert spelt in f"{server.asked[0].query} {server.asked[0].headers}"
    assert "***" in json.dumps(seen[0])
    assert spelt[:6] not in json.dumps(seen, default=str)


def test_a_secret_does_not_follow_a_changed_address(make, server, serve, call, api, operator):
    other = serve()
    make("tool", http={"url": server.url}, auth={"type": "bearer"}, secret=SECRET)
    api(operator).post("/tools/tool/versions", {"kind": "http", "http": {"url": other.url}, "auth": {"type": "bearer"}})
    assert "No credential" in call(version=2)["error"]
    assert (other.asked, call()["status"]) == ([], "success")


def test_code_calls_only_what_it_is_granted_and_each_call_is_traced(make, call):
    make("echo")
    make("other")
    make(
        "tool",
        calls=["echo"],
        code="def run(arguments, context):\n    x = 1\n    return call(arguments['name'], {'a': 1})",
    )
    refused = call({"name": "other"})
    assert (refused["line"], "not among the tools granted" in refused["error"]) == (3, True)
    outcome = call({"name": "echo"})
    trace = Trace.objects.get(id=outcome["trace_id"])
    assert outcome["output"] == {"a": 1}
    assert [(step.name, step.parent) for step in trace.steps.all()] == [("tool", None), ("echo", 1)]
    assert trace.versions == {"tool:tool": 1, "tool:echo": 1}
    assert not Trace.objects.filter(origin=Origin.TURN).exists()


def test_code_cannot_call_without_end(make, server, call):
    make("ping", http={"url": server.url})
    make("tool", calls=["ping"], code="def run(arguments, context):\n    while True:\n        call('ping')")
    assert "50 calls" in call()["error"]
    assert len(server.asked) == 50
