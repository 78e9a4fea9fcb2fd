import pytest

from apps.core.errors import Conflict, Problem
from apps.stories.definition import Story
from apps.stories.templates import render
from apps.stories.validation import faults_of
from apps.tools import plans
from apps.tools.actions import take_offline
from apps.tools.models import Registration
from tests.stories.conftest import FIND, STORY, TRACK, call, ref, say, story

TEST = {"left": ref("order.parcel_id")}
BRANCH = {"type": "branch", "test": TEST, "then": [TRACK]}
KNOWN = {"a": {"x": 1234.5, "y": 2, "rate": 0.125, "name": "{a.y}", "rows": [{"n": "p"}, {"n": "q"}], "none": None}}


def test_templates_substitute_and_values_stay_text():
    template = "{a.x|money} {a.rate|.1%} {a.rate|change} {a.y + a.y * 3 - 1} {a.name} {{a}} {a.rows.n} {a.rows|size}"
    assert render(template, KNOWN, "CNY") == "¥1,234.50 12.5% +12.50% 7 {a.y} {a} p, q 2"


@pytest.mark.parametrize("template", ["{a.none}", "{a.x / 0}", "{a.name|money}", "{a.__class__}", "{a.x|>9}", "{a"])
def test_a_sentence_that_the_data_does_not_give_is_not_said(template):
    with pytest.raises(Problem):
        render(template, KNOWN)


def test_each_fault_names_its_place(shop):
    report = call("report", "query_reports", query={"period": ref("order_id"), "metrics": ["spent"]})
    cases = [
        ({}, []),
        ({"steps": [FIND, BRANCH], "reply": [{"type": "branch", "test": TEST, "then": [say("{parcel.days}")]}]}, []),
        ({"steps": [FIND, BRANCH]}, ["reply.1"]),
        ({"steps": [TRACK, FIND]}, ["steps.1.arguments.parcel_id"]),
        ({"steps": [FIND, TRACK, FIND]}, ["steps.3.id"]),
        ({"steps": [FIND, call("parcel", "nothing")]}, ["steps.2.tool"]),
        ({"steps": [FIND, call("parcel", "track_parcel", no="1")]}, ["steps.2.arguments", "steps.2.arguments.no"]),
        ({"steps": [FIND, call("parcel", "track_parcel", parcel_id=7)]}, ["steps.2.arguments.parcel_id"]),
        (
            {"steps": [report], "reply": [say("{report.nothing}")]},
            ["steps.1.arguments.query.period", "steps.1.arguments.query.metrics", "reply.1"],
        ),
        ({"slots": [{"name": "order_id", "pattern": "(a+)+"}]}, ["slots.1"]),
        ({"triggers": ["{nothing} now"], "reply": []}, ["triggers.1", "reply"]),
    ]
    for changes, places in cases:
        assert [each.place for each in faults_of(story(**changes))] == places, changes


def test_a_test_that_no_data_could_change_is_a_fault(shop):
    def faults(left, operator, right):
        test = {"left": ref(left), "operator": operator, "right": right}
        slots = [*STORY["slots"], {"name": "days", "type": "integer"}]
        found = faults_of(story(slots=slots, steps=[FIND, TRACK, {"type": "assert", "test": test, "message": "No"}]))
        return "".join(map(str, found))

    assert faults("parcel.days", "<", "30").startswith("steps.3.test.right: “30” is a text")
    for test in [("parcel.days", ">=", each) for each in ("many", "", None, True, [1])]:
        assert "compares numbers" in faults(*test), test
    assert "never equal" in faults("days", "==", "30")
    assert "never equal" in faults("order_id", "!=", ref("days"))
    assert "looks in a list" in faults("parcel.days", "in", 30)
    for test in [("parcel.days", "<", 30), ("today", ">", "2026-03-01"), ("days", "in", [1]), ("days", "==", None)]:
        assert not faults(*test), test


def test_figures_that_a_tool_sends_as_text_are_ordered_as_figures():
    below = plans.Test(left=ref("days"), operator="<", right=30)
    assert [below.holds({"days": each}) for each in ("9", "100", "n/a", None)] == [True, False, False, False]


def test_a_story_is_limited_and_reads_back():
    deep = FIND
    for _ in range(6):
        deep = {"type": "branch", "test": TEST, "then": [deep]}
    for changes, cause in [({"steps": [deep]}, "nested"), ({"steps": [{"type": "call"}]}, r"steps\.1\.id")]:
        with pytest.raises(Problem, match=cause):
            story(**changes)
    assert Story.read(story(steps=[FIND, BRANCH]).dump()) == story(steps=[FIND, BRANCH])


def test_the_gate_stops_a_fault_and_a_tool_in_use_stays(publish, operator):
    with pytest.raises(Conflict, match=r"steps\.1\.arguments\.parcel_id"):
        publish(steps=[TRACK])
    publish()
    with pytest.raises(Conflict, match="stuck"):
        take_offline(operator, Registration.objects.get(name="find_order"))
