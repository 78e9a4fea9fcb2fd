import json

import pytest

from apps.core.errors import Problem
from apps.knowledge.connectors.yuque import listing
from tests.loopback import Reply

TOKEN = "hunter2"
DOCS = "/api/v2/repos/team/book/docs"


class Yuque:
    """A fake, after Yuque's OpenAPI description."""

    def __init__(self, server):
        self.server, self.docs, self.interruptions = server, {}, []
        self.settings = {"url": f"{server.url}/team/book", "token": TOKEN}
        server.otherwise = self.answer

    def put(self, number, body="", **more):
        usual = {"slug": f"s{number}", "title": f"Doc {number}", "type": "Doc", "status": 1, "format": "markdown"}
        self.docs[number] = {"id": number, "content_updated_at": "2026-01-01T00:00:00.000Z", "body": body}
        self.docs[number] |= usual | more

    def answer(self, asked):
        if self.interruptions and (reply := self.interruptions.pop(0)()):
            return reply
        if asked.headers["X-Auth-Token"] != TOKEN:
            return Reply({"message": "Unauthorized"}, 401)
        if asked.path != DOCS:
            found = [doc for number, doc in self.docs.items() if asked.path == f"{DOCS}/{number}"]
            return Reply({"data": found[0]}) if found else Reply({"message": "Not Found"}, 404)
        offset, limit = int(asked.query["offset"]), int(asked.query["limit"])
        if limit > 100:
            return Reply({"message": "limit"}, 422)
        docs = [{name: value for name, value in doc.items() if "body" not in name} for doc in self.docs.values()]
        return Reply({"meta": {"total": len(docs)}, "data": docs[offset : offset + limit]})


@pytest.fixture
def yuque(serve):
    return Yuque(serve())


@pytest.fixture
def large(yuque):
    for number in range(250):
        yuque.put(number, "text")
    return yuque


def test_a_book_is_synced_and_a_failed_listing_removes_nothing(yuque, connect):
    yuque.put(1, "A refund takes three days.", tags=[{"title": "Money"}])
    yuque.put(2, "Raise a bid slowly.")
    yuque.put(3, "We have moved.")
    source = connect("yuque", yuque.settings | {"url": yuque.settings["url"] + "/s1?view=doc"})
    assert source.best("refund") == "1"
    assert (source.documents("tags")["1"], source.documents("url")["1"]) == (["money"], yuque.settings["url"] + "/s1")
    assert TOKEN not in str(vars(source.row())) + source.api.get(source.path).text

    yuque.put(2, "Ask for a voucher.", content_updated_at="2026-01-02T00:00:00.000Z")
    del yuque.docs[3]
    yuque.interruptions = [lambda: Reply("<html>Please log in</html>")]
    assert source.sync()["error"] == "Yuque did not answer as its API describes."
    assert len(source.documents()) == 3

    yuque.server.asked.clear()
    source.sync()
    assert yuque.server.downloads() == [DOCS, f"{DOCS}/2"]
    assert source.documents() == {"1": "A refund takes three days.", "2": "Ask for a voucher."}


def test_every_page_is_listed(large):
    assert [each.key for each in listing(large.settings)] == [str(number) for number in range(250)]
    assert len(large.server.asked) == 3


@pytest.mark.parametrize("change", ["delete", "move to the front", "end early"])
def test_a_change_between_two_pages_fails_the_listing(large, change):
    def interrupt():
        if change == "end early":
            return Reply({"meta": {"total": 250}, "data": []})
        taken = large.docs.pop(0 if change == "delete" else 200)
        large.docs = large.docs if change == "delete" else {200: taken, **large.docs}
        return None

    large.interruptions = [lambda: None, interrupt]
    with pytest.raises(Problem, match="changed while"):
        list(listing(large.settings))


def test_each_format_becomes_markdown_and_drafts_are_left_out(yuque):
    sheets = [{"name": "Fees", "table": [["Plan", "", "Fee"], ["a|b", "", "007"], ["", "", ""]]}, {"table": []}]
    yuque.put(1, "<lake/>", format="lake", body_html="<h2>Bids</h2><p>Slowly.</p>")
    yuque.put(2, type="Sheet", format="lakesheet", body_sheet=json.dumps({"data": sheets}))
    yuque.put(3, "Not yet", status="0")
    yuque.put(4, type="Board")
    assert [each.fetch().strip() for each in listing(yuque.settings)] == [
        "## Bids\n\nSlowly.",
        "## Fees\n\n| Plan | Fee |\n| --- | --- |\n| a\\|b | 007 |",
    ]


def test_a_busy_service_is_asked_again_after_the_wait_that_it_names(yuque, waits):
    yuque.put(1, "text")
    yuque.interruptions = [lambda: Reply(status=429, headers={"Retry-After": "7"}), lambda: Reply(status=503)]
    assert len(list(listing(yuque.settings))) == 1
    assert waits == [7, 2]


def test_a_spent_quota_is_not_hammered(large, waits):
    found = list(listing(large.settings))
    large.server.asked.clear()
    large.server.otherwise = Reply(status=429, headers={"Retry-After": "3600"})
    for each in found:
        with pytest.raises(Problem, match="limiting requests"):
            each.fetch()
    assert (len(large.server.asked), waits) == (3, [])


def test_a_wrong_token_or_book_is_named(yuque):
    with pytest.raises(Problem, match="does not accept the token"):
        list(listing(yuque.settings | {"token": "wrong"}))
    with pytest.raises(Problem, match="no such knowledge base"):
        list(listing(yuque.settings | {"url": f"{yuque.server.url}/team/other"}))
