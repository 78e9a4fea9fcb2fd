import json
import time

import pytest
from django.utils import translation

from apps.core.errors import Problem, TooLarge
from apps.core.outbound import Refused, Unreachable
from apps.tools.credentials import Credential
from apps.tools.definition import Auth, Remote, define
from apps.tools.kinds import mcp
from apps.tools.tool import ToolFailed
from tests.loopback import Reply
from tests.providers.mcp_server import TOKEN

BEARER = Credential(Auth(type="bearer"), TOKEN)
JSON = {"Content-Type": "application/json"}
EVENTS = b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


def call(url, tool="stock", credential=None, seconds=20, kilobytes=1024, **values):
    definition = define({"kind": "mcp", "mcp": {"url": url, "tool": tool}, "limits": {"kilobytes": kilobytes}})
    return mcp.send(definition, values, credential or Credential(), seconds)


def answer(message, **outcome):
    return {"jsonrpc": "2.0", "id": message["id"], **outcome}


def result(message, **content):
    return Reply(answer(message, result=content), headers=JSON)


@pytest.fixture
def scripted(serve):
    """`scripted(reply)` is a server with a session, which leaves what follows the handshake to `reply(message)`."""

    def start(reply, version="2025-03-26", other=None):
        def route(asked):
            if asked.method != "POST":
                return other(asked) if other else Reply()
            message = json.loads(asked.body)
            if message["method"] == "initialize":
                hello = {"protocolVersion": version, "capabilities": {}, "serverInfo": {"name": "Old", "version": "1"}}
                return Reply(answer(message, result=hello), headers={**JSON, "Mcp-Session-Id": "s1"})
            if message["method"] == "server/discover":
                return Reply(status=500)
            return reply(message) if "id" in message else Reply(status=202)

        server = serve()
        server.otherwise = route
        return server

    return start


def calls(server):
    return sum(b"tools/call" in each.body for each in server.asked)


@pytest.mark.parametrize(
    ("path", "methods"),
    [
        ("/modern", []),
        ("/old/events", ["initialize", "notifications/initialized", "DELETE"]),
        ("/old/json", ["initialize", "notifications/initialized", "DELETE"]),
        ("/old/stateless", ["initialize", "notifications/initialized"]),
    ],
)
def test_a_call_is_sent_once_and_its_session_is_ended(shop, path, methods):
    assert call(shop.url + path, sku="风扇 & 1") == {"sku": "风扇 & 1", "left": 7}
    assert sorted(shop.methods()) == sorted(["server/discover", "tools/call", *methods])


@pytest.mark.parametrize(
    ("values", "output"),
    [
        ({"texts": []}, None),
        ({"texts": ["in\0 stock"]}, "in stock"),
        ({"texts": ['{"id": 123456789012345678, "rate": NaN}']}, {"id": 123456789012345678, "rate": None}),
        ({"texts": ["one", "two"]}, "one\ntwo"),
        ({"texts": ['{"a": 1}', '{"a": 2}']}, [{"a": 1}, {"a": 2}]),
        ({"texts": ["look"], "picture": True}, ["look", {"type": "image", "mimeType": "image/png"}]),
    ],
)
def test_without_structured_content_the_text_is_the_output(shop, values, output):
    assert call(f"{shop.url}/modern", "say", **values) == output


def test_a_tools_failure_is_final_and_is_masked_before_it_is_shortened(shop):
    with pytest.raises(ToolFailed, match=r"reported a failure: .*x\*\*\*") as failed:
        call(f"{shop.url}/locked", "fail", BEARER, reason="x" * 265 + TOKEN)
    assert not failed.value.transient


def test_a_wrong_credential_is_named_as_the_cause(shop):
    with pytest.raises(ToolFailed, match=r"HTTP 401.*Check the credential") as failed:
        call(f"{shop.url}/locked")
    assert not failed.value.transient


def test_a_key_in_the_query_goes_with_every_request_even_after_a_redirect_within_the_server(shop):
    call(
        f"{shop.url}/old/json/?shop=1", credential=Credential(Auth(type="key", where="query", name="k"), "a&b"), sku=""
    )
    assert [each.query for each in shop.asked] == [{"shop": "1", "k": "a&b"}] * 5


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_to_another_server_is_not_followed(serve, status):
    first, other = serve(), serve()
    first.otherwise = Reply(status=status, headers={"Location": f"{other.url}/mcp?k={TOKEN}"})
    with pytest.raises(Problem, match=rf"redirects to {other.url}/mcp\. "):
        call(first.url, credential=BEARER)
    assert other.asked == []


def test_a_private_address_is_refused_in_the_askers_language(serve):
    server = serve(allowed=False)
    with translation.override("zh-hans"), pytest.raises(Refused, match="地址"):
        call(server.url)
    assert server.asked == []


@pytest.mark.parametrize("path", ["/modern", "/old/events"])
def test_a_slow_tool_is_given_up(shop, path):
    began = time.monotonic()
    with pytest.raises(Unreachable, match=r"within 0\.4 seconds"):
        call(shop.url + path, "dawdle", seconds=0.4)
    assert time.monotonic() - began < 1.9


@pytest.mark.parametrize("path", ["/old/json", "/old/events"])
def test_a_large_answer_is_refused(shop, path):
    with pytest.raises(TooLarge):
        call(shop.url + path, "say", kilobytes=2, texts=["x" * 3000])
    assert shop.methods()[-1] == "DELETE"


@pytest.mark.parametrize("version", ["2024-11-05", "2025-03-26", "2025-06-18"])
def test_older_versions_are_spoken(scripted, version):
    server = scripted(lambda message: result(message, content=[{"type": "text", "text": "hi"}]), version)
    assert call(server.url) == "hi"
    assert server.asked[-2].headers["MCP-Protocol-Version"] == version


def test_an_unknown_version_is_refused(scripted):
    with pytest.raises(ToolFailed, match="not a version that is known"):
        call(scripted(None, "1999-01-01").url)


@pytest.mark.parametrize(
    ("reply", "words", "transient"),
    [
        (lambda sent: Reply(answer(sent, error={"code": -32602, "message": TOKEN}), 200, JSON), r"02\): \*\*\*", False),
        (lambda sent: Reply(answer(sent, error={"code": -32603, "message": "Oops"}), 200, JSON), "Oops", True),
        (lambda sent: Reply(status=503), "HTTP 503", True),
        (lambda sent: Reply(status=400), "HTTP 400", False),
        (lambda sent: Reply(status=404), "ended the session", True),
        (lambda sent: [EVENTS], "ended the session", True),
        (lambda sent: Reply(f"bad {TOKEN}", 200, JSON), "does not offer MCP", False),
        (lambda sent: result(sent, content=5), "is not MCP", False),
    ],
)
def test_a_failed_call_is_explained_and_not_sent_again(scripted, caplog, reply, words, transient):
    server = scripted(reply)
    with pytest.raises(ToolFailed, match=words) as failed:
        call(server.url, credential=BEARER)
    assert (failed.value.transient, calls(server)) == (transient, 1)
    assert TOKEN not in caplog.text


def test_a_stream_that_pauses_is_resumed_without_a_second_call(scripted):
    def rest(asked):
        message = answer(
            {"id": 0}, result={"content": [], "structuredContent": {"after": asked.headers["Last-Event-ID"]}}
        )
        return [EVENTS, f"data: {json.dumps(message)}\n\n".encode()]

    server = scripted(lambda message: [EVENTS, b"id: e1\nretry: 1\ndata:\n\n"], other=rest)
    assert (call(server.url), calls(server)) == ({"after": "e1"}, 1)


def test_an_answer_stands_though_the_session_cannot_be_ended(scripted):
    server = scripted(
        lambda message: result(message, content=[], structuredContent={"done": 1}), other=lambda _: [b"?"]
    )
    assert call(server.url) == {"done": 1}


@pytest.mark.parametrize("reply", [Reply(status=404), Reply("<html>", headers={"Content-Type": "text/html"})])
def test_a_web_page_is_no_mcp_server(serve, reply):
    server = serve()
    server.otherwise = reply
    with pytest.raises(ToolFailed, match=r"does not offer MCP|text/html"):
        mcp.list_tools(Remote(url=server.url), Credential())


def test_every_page_of_tools_is_listed_though_the_last_leads_back(scripted):
    def page(message):
        cursor = (message.get("params") or {}).get("cursor") or "a"
        tools = [{"name": cursor, "inputSchema": {"type": "object"}}]
        return result(message, tools=tools, nextCursor={"a": "b", "b": "c", "c": "b"}[cursor])

    offer = mcp.list_tools(Remote(url=scripted(page).url), Credential())
    assert (offer.title, [tool.name for tool in offer.tools]) == ("Old", ["a", "b", "c"])
