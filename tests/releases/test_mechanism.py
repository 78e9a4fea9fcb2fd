from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_scopes import scope

from apps.accounts.models import AuditEntry, Notice
from apps.core.errors import Problem
from apps.releases import canary
from apps.releases.evidence import Evidence, Tally, Use
from apps.releases.models import Observation, Outcome, Release
from apps.releases.plans import Plan
from apps.releases.signals import canary_changed
from apps.releases.steering import move_canary
from apps.tools import actions
from apps.tools.definition import define
from apps.tools.models import Registration
from tests.tools.fixtures import ECHO


@pytest.fixture
def tool(make, operator):
    """Version 1 is published, and 2 and 3 are drafts."""
    tool = make("echo")
    for label in ("two", "three"):
        actions.save_version(operator, tool, define({"kind": "python", "code": ECHO, "label": label}))
    return tool


@pytest.fixture
def begin(tool, operator):
    def start(number=2, **plan):
        actions.publish_tool(operator, tool, number, Plan(**plan))
        return fresh(tool)

    return start


def fresh(tool):
    return Release.objects.select_related("stable", "canary").get(id=tool.release_id)


def state(tool):
    release = fresh(tool)
    return release.stable and release.stable.number, release.canary and release.canary.number, release.percent


def use(release, side, times, outcome=Outcome.OK, ms=5, **more):
    for _ in range(times):
        canary.observe(release, getattr(release, side).id, outcome, ms, **more)


def keys(release):
    return {key for key in range(2000) if canary.takes(release, key)}


def test_widening_keeps_those_who_had_it_and_another_version_draws_anew(begin):
    few, more, other = keys(begin(percent=5)), keys(begin(percent=25)), keys(begin(3, percent=25))
    assert few < more
    assert (50 < len(few) < 150, 400 < len(more) < 600, len(more & other) < 200) == (True, True, True)


def test_stages_pass_by_themselves_on_enough_uses_of_both_sides(begin, tool):
    use(release := begin(uses=5), "canary", 6)
    assert state(tool) == (1, 2, 5)
    use(release, "stable", 10)
    use(release, "canary", 6)
    assert state(tool) == (1, 2, 25)
    use(fresh(tool), "canary", 4)
    assert state(tool) == (1, 2, 25)
    use(fresh(tool), "canary", 1)
    assert (state(tool), Registration.objects.get(id=tool.id).label) == ((2, None, 0), "two")
    assert (Notice.objects.count(), Observation.objects.count()) == (1, 0)


def test_a_percent_holds_and_takes_no_lock(begin, tool):
    release = begin(percent=50)
    with CaptureQueriesContext(connection) as queries:
        use(release, "stable", 10)
        use(release, "canary", 40)
    assert state(tool) == (1, 2, 50)
    assert [each for each in queries if "UPDATE" in each["sql"]] == []


def test_failures_that_the_stable_version_shares_are_not_held_against_it(begin, tool):
    use(release := begin(percent=50), "canary", 60, Outcome.ERROR, shared=True)
    for _ in range(45):
        use(release, "stable", 1, Outcome.ERROR)
        use(release, "canary", 1, Outcome.ERROR)
    assert state(tool) == (1, 2, 50)


def test_a_slow_canary_is_rolled_back(begin, tool):
    use(release := begin(), "stable", 10, ms=40)
    use(release, "canary", 20, ms=400)
    assert state(tool) == (1, None, 0)
    assert "400 ms" in Notice.objects.get().text


def failures_until_rollback(seed, ours, theirs, percent, uses=1500):
    random, sides, failed = Random(seed), {True: [], False: []}, 0
    for _ in range(uses):
        is_canary = random.random() < percent / 100
        fails = random.random() < (ours if is_canary else theirs)
        sides[is_canary].insert(0, Use("error" if fails else "ok", None, 5, percent, ""))
        if is_canary and fails:
            failed += 1
            if Evidence(Tally(sides[True][:500]), Tally(sides[False][:500])).fault():
                return failed
    return None


@pytest.mark.parametrize(("ours", "theirs", "percent"), [(1, 0, 5), (0.1, 0, 50), (0.2, 0, 95), (0.5, 0.1, 25)])
def test_rates_alone_roll_back_within_fifty_failures(ours, theirs, percent):
    assert all(5 <= failures_until_rollback(seed, ours, theirs, percent) < 50 for seed in range(5))


def test_a_server_that_is_flaky_for_both_sides_rolls_nothing_back():
    assert [failures_until_rollback(seed, 0.1, 0.1, 25, uses=600) for seed in range(5)] == [None] * 5


@pytest.mark.django_db(transaction=True)
def test_processes_that_fail_together_roll_back_once(begin, tool, organisation, operator):
    release, together, heard = begin(percent=50), Barrier(4), []

    def fail(_number):
        with scope(organisation=organisation):
            together.wait()
            use(release, "canary", 5, Outcome.MISSING, shared=False, error="no title")
        connection.close()

    def hear(rollout, **_others):
        heard.append(rollout.state)

    canary_changed.connect(hear)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fail, range(4)))
    assert (state(tool), heard, Notice.objects.get().member) == ((1, None, 0), ["failed"], operator)
    assert "no title" in AuditEntry.objects.get(action="canary.roll_back").details["reason"]


def test_late_reports_of_an_old_canary_do_not_touch_the_next(begin, tool):
    old = begin(percent=50)
    begin(3, percent=50)
    use(old, "canary", 6, Outcome.ERROR, shared=False)
    assert state(tool) == (1, 3, 50)


@pytest.mark.parametrize(
    ("act", "stable", "ending"),
    [
        (lambda by, tool: actions.publish_tool(by, tool, 1), 1, "stopped"),
        (lambda by, tool: actions.publish_tool(by, tool, 2), 2, "promoted"),
        (lambda by, tool: actions.publish_tool(by, tool, 3), 3, "stopped"),
        (lambda by, tool: move_canary(by, tool.release_id, 100), 2, "promoted"),
        (actions.roll_back, 1, "stopped"),
        (actions.take_offline, None, "stopped"),
    ],
)
def test_any_other_move_ends_the_canary(begin, tool, operator, act, stable, ending):
    begin()
    act(operator, tool)
    assert (state(tool), fresh(tool).rollouts.get().state) == ((stable, None, 0), ending)


def test_the_gate_is_asked_again_before_the_last_stage(make, tool, operator):
    helper = make("helper")
    actions.save_version(operator, tool, define({"kind": "python", "code": ECHO, "calls": ["helper"]}))
    actions.publish_tool(operator, tool, plan=Plan(stages=(50, 100), uses=5))
    actions.take_offline(operator, helper, force=True)
    use(fresh(tool), "stable", 10)
    use(fresh(tool), "canary", 5)
    assert (state(tool), "not published" in Notice.objects.get().text) == ((1, None, 0), True)


@pytest.mark.parametrize(
    "plan", [{"percent": 0}, {"stages": ()}, {"stages": (25, 5, 100)}, {"stages": (5, 50)}, {"uses": 0}]
)
def test_a_plan_that_cannot_be_followed_is_refused(plan):
    with pytest.raises(Problem):
        Plan(**plan)


def test_the_api_starts_shows_moves_and_stops(tool, api, operator):
    client, path = api(operator), f"/releases/{tool.release_id}"
    for wrong in ({"percent": 5, "staged": True}, {"precent": 5}, {"version": 1, "percent": 5}):
        assert client.post("/tools/echo/publish", wrong).status_code in (409, 422)
    found = client.post("/tools/echo/publish", {"version": 2, "staged": True}).json()
    assert (found["stable"], found["canary"], found["percent"]) == (1, 2, 5)
    assert client.get(path).json()["status"]["stages"] == [5, 25, 100]
    moved = client.patch(f"{path}/canary", {"percent": 40}).json()
    assert (moved["canary"], moved["percent"], moved["status"]["stages"]) == (2, 40, [])
    assert client.delete(f"{path}/canary").json()["status"]["state"] == "stopped"
    assert client.delete(f"{path}/canary").status_code == 409


def test_the_page_starts_one_says_why_it_ended_and_restores_any_version(tool, browser, operator):
    client, page = browser(operator), f"/tools/{tool.id}/versions/"
    client.post(f"{page}2/publish/", {"way": "stages", "stages": "10%，50, 100"})
    assert (state(tool), "Stop the canary" in client.get(page).text) == ((1, 2, 10), True)
    release = fresh(tool)
    poll = f"/releases/{release.id}/canary/?seen={release.rollout_id}.10"
    assert "Missing fields" in client.get(poll).text
    use(release, "canary", 5, Outcome.ERROR, error="<b>broke")
    assert ("HX-Refresh" in client.get(poll), "&lt;b&gt;broke" in client.get(page).text) == (True, True)
    for number in (2, 3, 1):
        client.post(f"{page}{number}/publish/")
    assert state(tool) == (1, None, 0)
