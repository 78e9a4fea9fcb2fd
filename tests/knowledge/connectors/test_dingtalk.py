import json
import time

import pytest

from apps.core.errors import Problem
from apps.knowledge.connectors import dingtalk as connector
from apps.knowledge.connectors.dingtalk import listing
from tests.loopback import Reply

SECRET = "hunter2"


def block(kind, children=(), **properties):
    return {"blockType": kind, kind: properties, "children": list(children)}


def refusal(status, code, message=""):
    return Reply({"code": code, "message": message}, status)


class DingTalk:
    """A fake, after the open platform's reference."""

    def __init__(self, server):
        self.server, self.nodes, self.parents, self.blocks = server, {}, {}, {}
        self.tokens, self.lifetime, self.interruptions = [], 7200, []
        self.settings = {"url": f"{server.url}/i/spaces/space/overview", "operator_id": "union"}
        self.settings |= {"client_id": "app", "client_secret": SECRET}
        server.routes["/v1.0/oauth2/accessToken"], server.otherwise = self.issue_token, self.answer

    def put(self, key, text="", parent="root", **more):
        usual = {"type": "FILE", "extension": "adoc", "modifiedTimestamp": 1_700_000_000_000}
        self.nodes[key] = {"nodeId": key, "name": f"{key}.adoc", "url": f"{self.server.url}/i/nodes/{key}"}
        self.nodes[key] |= usual | more
        self.parents[key], self.blocks[key] = parent, [block("paragraph", text=text)]

    def node(self, key):
        return self.nodes[key] | {"hasChildren": key in self.parents.values()}

    def issue_token(self, asked):
        if json.loads(asked.body) != {"appKey": "app", "appSecret": SECRET}:
            return refusal(400, "invalidClientIdOrSecret")
        self.tokens.append(f"token{len(self.tokens)}")
        return Reply({"accessToken": self.tokens[-1], "expireIn": self.lifetime})

    def answer(self, asked):
        if self.interruptions and (reply := self.interruptions.pop(0)):
            return reply
        if asked.headers["x-acs-dingtalk-access-token"] != self.tokens[-1]:
            return refusal(400, "InvalidAuthentication")
        if asked.query["operatorId"] != "union" or int(asked.query.get("maxResults", 0)) > 50:
            return refusal(400, "paramError")
        match asked.method, *asked.path.split("/")[1:]:
            case "GET", "v2.0", "wiki", "workspaces", "space":
                return Reply({"workspace": {"rootNodeId": "root"}})
            case "POST", "v2.0", "wiki", "nodes", "queryByUrl":
                return Reply({"node": self.node(json.loads(asked.body)["url"].rpartition("/")[2])})
            case "GET", "v2.0", "wiki", "nodes":
                nodes = [self.node(key) for key in self.nodes if self.parents[key] == asked.query["parentNodeId"]]
                end = (start := int(asked.query.get("nextToken", 0))) + int(asked.query["maxResults"])
                return Reply({"nodes": nodes[start:end], "nextToken": str(end) if nodes[end:] else None})
            case "GET", "v1.0", "doc", "suites", "documents", key, "blocks":
                return Reply({"success": True, "result": {"data": self.blocks[key]}})
        return refusal(404, "notFound")


@pytest.fixture
def ding(serve, monkeypatch):
    ding = DingTalk(serve())
    monkeypatch.setattr(connector, "API", ding.server.url)
    ding.put("folder", type="FOLDER", extension=None)
    ding.put("refunds", "A refund takes three days.", "folder")
    ding.put("bids", "Raise a bid slowly.", "refunds")
    ding.put("photo", extension="png")
    return ding


def keys(ding, **settings):
    return [each.key for each in listing(ding.settings | settings)]


def test_a_knowledge_base_is_synced_and_a_listing_that_fails_half_way_removes_nothing(ding, connect):
    source = connect("dingtalk", ding.settings)
    assert source.best("refund") == "refunds"
    assert source.documents("title") == {"refunds": "refunds", "bids": "bids"}

    ding.interruptions = [None, None, None, refusal(403, "permissionDenied", f"No Wiki.Node.Read for {SECRET}")]
    job = source.sync()
    assert job["error"] == "DingTalk refused: HTTP 403 permissionDenied No Wiki.Node.Read for ***"
    assert SECRET not in str(job)
    assert len(source.documents()) == 2

    del ding.nodes["bids"]
    ding.put("vouchers", "Ask for a voucher.")
    ding.server.asked.clear()
    source.sync()
    assert [path.split("/")[-2] for path in ding.server.downloads() if path.endswith("blocks")] == ["vouchers"]
    assert set(source.documents()) == {"refunds", "vouchers"}


def test_a_link_to_a_folder_gives_every_page_beneath_it_with_one_token(ding):
    ding.put("outside")
    for number in range(120):
        ding.put(f"n{number}", parent="folder")
    found = keys(ding, url=f"{ding.server.url}/i/nodes/folder")
    assert sorted(found) == sorted(["refunds", "bids", *(f"n{number}" for number in range(120))])
    assert len(ding.tokens) == 1


def test_a_revoked_token_is_renewed(ding):
    first, _second = listing(ding.settings)
    ding.tokens.append("another")
    assert first.fetch() == "A refund takes three days."


def test_a_token_is_renewed_before_it_lapses(ding):
    ding.lifetime = 60
    assert keys(ding) == ["refunds", "bids"]
    assert len(ding.tokens) == len(ding.server.downloads()) == 4


def test_the_limit_for_a_second_is_waited_out_and_that_for_a_month_is_named(ding, waits):
    ding.interruptions = [refusal(403, "Forbidden.AccessDenied.QpsLimitForAppkeyAndApi")]
    assert keys(ding) == ["refunds", "bids"]
    ding.interruptions = [refusal(403, "Forbidden.AccessDenied.ApiCountLimitForOrg")]
    with pytest.raises(Problem, match="this month's API calls"):
        keys(ding)
    assert waits == [1]


@pytest.mark.parametrize("body", [{"status": 1111, "punish": "deny"}, {"nodes": [], "nextToken": "for ever"}])
def test_a_strange_answer_is_not_an_empty_folder(ding, body):
    ding.server.routes["/v2.0/wiki/nodes"] = Reply(body)
    with pytest.raises(Problem, match="did not answer as"):
        keys(ding)


def test_a_wrong_secret_is_named(ding):
    with pytest.raises(Problem, match="does not accept the client ID and secret"):
        keys(ding, client_secret="wrong")


def test_an_edit_of_this_minute_is_not_yet_a_version(ding):
    ding.nodes["bids"]["modifiedTimestamp"] = int(time.time() * 1000)
    assert [each.version for each in listing(ding.settings)] == ["1700000000000", ""]


def test_blocks_become_markdown(ding):
    link = {"elementType": "link", "children": [{"text": "the rules"}]}
    ding.blocks["refunds"] = [
        block("heading", text="退款", level=2),
        block("paragraph", [{"text": "See "}, link, {"elementType": "image"}]),
        block("callout", [block("blockquote", text="Mind the date")]),
        block("orderedList", [{"text": "Ask"}], list={"level": 0}),
        block("unorderedList", [{"text": "kindly"}], list={"level": 1}),
        block("table", cells=[["Plan", "Fee"], ["A\nB", "1"]]),
        {"blockType": "Undefined"},
    ]
    assert next(listing(ding.settings)).fetch().split("\n\n") == [
        "## 退款",
        "See the rules",
        "> Mind the date",
        "1. Ask",
        "   - kindly",
        "| Plan | Fee |\n| --- | --- |\n| A<br>B | 1 |",
    ]
