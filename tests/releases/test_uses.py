import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.releases.actions import GateClosed
from apps.releases.models import Observation
from apps.releases.plans import Plan
from apps.releases.steering import move_canary, stop_canary
from apps.stories import actions as stories
from apps.tools import actions, plans
from apps.tools.agents import CONTROLLER
from apps.tools.calling import Caller
from apps.tools.context import context_of
from apps.tools.definition import define
from apps.tools.registry import find
from apps.traces.recorder import Recorder, drained
from tests.loopback import Reply
from tests.policy.conftest import STUCK
from tests.releases.test_mechanism import state
from tests.stories.conftest import say, story
from tests.tools.test_confirmations import propose


@pytest.fixture
def server(serve):
    server = serve()
    server.routes |= {"/old": Reply({"side": "old"}), "/new": Reply({"side": "new"})}
    return server


@pytest.fixture
def split(server, make, operator):
    def create(method="GET", **more):
        tool = make("look", http={"url": f"{server.url}/old", "method": method}, **more)
        new = define({"kind": "http", "http": {"url": f"{server.url}/new", "method": method}, **more})
        actions.save_version(operator, tool, new)
        actions.publish_tool(operator, tool, plan=Plan(percent=50))
        return tool

    return create


def planned(member):
    caller, known = Caller(context_of(member, agent=CONTROLLER), Recorder()), {}
    drained(plans.run([plans.Call(id="it", tool="look")], known, caller, caller.recorder))
    return known["it"].get("side"), caller.recorder.versions["tool:look"]


def test_each_member_keeps_a_side_unless_a_version_is_pinned(split, member_on, configure):
    tool = split()
    lucky, other = member_on(tool, True), member_on(tool, False)
    assert [planned(each) for each in (lucky, other, lucky)] == [("new", 2), ("old", 1), ("new", 2)]
    configure(tools={"pinned": {"look": 1}})
    assert (planned(lucky), Observation.objects.count()) == (("old", 1), 3)


def test_a_read_that_fails_is_answered_by_the_stable_side_until_the_rollback(split, server, member_on):
    member = member_on(tool := split(), True)
    del server.routes["/new"]
    assert [planned(member) for _ in range(7)] == [("old", 1)] * 7
    assert (state(tool), sum(each.path == "/new" for each in server.asked)) == ((1, None, 0), 5)


def test_a_field_that_only_the_canary_lacks_rolls_it_back(split, server, member_on):
    member = member_on(tool := split(response={"fields": {"side": "side"}}), True)
    server.routes["/new"] = Reply({"renamed": "new"})
    for _ in range(5):
        planned(member)
    assert state(tool) == (1, None, 0)


def test_a_failed_write_is_not_run_again(split, server, member_on, api):
    asker = api(member_on(split("POST"), True))
    server.routes["/new"] = Reply(status=500)
    assert asker.post(propose(asker, "look")).json()["status"] == "failed"
    assert ([each.path for each in server.asked], Observation.objects.get().outcome) == (["/new"], "error")


def test_a_confirmed_write_runs_the_version_that_was_shown_or_none(split, server, member_on, api, operator):
    tool = split("POST")
    lucky, other = api(member_on(tool, True)), api(member_on(tool, False))
    on_canary, on_stable = propose(lucky, "look"), propose(other, "look")
    move_canary(operator, tool.release_id, 99)
    assert other.post(on_stable).json()["output"] == {"side": "old"}
    stop_canary(operator, tool.release_id)
    assert (lucky.post(on_canary).status_code, len(server.asked)) == (409, 1)


def test_a_canary_cannot_begin_to_write(split, server, operator):
    actions.save_version(
        operator, tool := split(), define({"kind": "http", "http": {"url": server.url, "method": "POST"}})
    )
    with pytest.raises(GateClosed, match="read into a write"):
        actions.publish_tool(operator, tool, plan=Plan())
    assert state(tool) == (1, 2, 50)


def test_finding_a_tool_without_a_canary_is_one_query(make, advertiser):
    make("echo")
    with CaptureQueriesContext(connection) as queries:
        find("echo", member=advertiser)
    assert len(queries) == 1


def told(client):
    return client.post("/ask", {"input": STUCK}).json()["additionalOutput"]["text"]


def test_a_story_has_sides_and_its_runs_promote_it(publish, operator, member_on, api):
    stories.save_version(operator, stuck := publish(), story(reply=[say("新版{parcel.days}")]))
    api(operator).post("/stories/stuck/publish", {"stages": [50, 100], "uses": 5})
    lucky, other = api(member_on(stuck, True)), api(member_on(stuck, False))
    assert all("郑州" in told(other) for _ in range(10))
    assert all("新版13" in told(lucky) for _ in range(5))
    assert (state(stuck), "新版13" in told(other)) == ((2, None, 0), True)


def test_a_story_that_fails_is_rolled_back_after_its_review(publish, operator, member_on, api, browser):
    stories.save_version(operator, stuck := publish(), story(reply=[say("{parcel.gone}")]))
    told(api(operator))
    console = browser(operator)
    review = console.post(f"/stories/{stuck.id}/versions/2/publish/", {"way": "hold", "percent": "50"}).url
    assert state(stuck) == (1, None, 0)
    console.post(review)
    lucky = api(member_on(stuck, True))
    assert "郑州" not in told(lucky).splitlines()[0]
    assert Observation.objects.get().outcome == "missing"
    for _ in range(4):
        told(lucky)
    assert (state(stuck), "已在郑州滞留13天" in told(lucky)) == ((1, None, 0), True)
