from datetime import timedelta

import pytest
from django.utils import timezone

from apps.accounts.models import Notice
from apps.jobs.models import Job
from apps.scenes import actions, releasing
from apps.scenes.models import Render
from apps.scenes.patrol import signals, tasks
from apps.scenes.patrol.actions import patrol
from apps.scenes.patrol.models import Alarm, Watch
from apps.scenes.patrol.symptoms import symptom_of
from apps.scenes.program import Program
from apps.tools.direct import try_tool
from apps.tools.registry import find
from apps.traces.models import Step
from tests.scenes.defence.conftest import returning

TILE = "{'blocks': [{'type': 'figures', 'items': [{'label': 'Left', 'value': %s}]}]}"
ROWS = {"rows": [{"name": "A", "n": 3}, {"name": "B", "n": 4}], "id": "x"}
NAMES = "[row.get('name') for row in data.get('rows', [])]"


@pytest.mark.parametrize(
    ("expression", "known", "data", "lost"),
    [
        ("data['n']", {"n": 3}, {"count": 3}, ["n"]),
        ("{'n': data.get('n')}", {"n": 3}, {"count": 3}, ["n"]),
        ("{'n': data.get('n', 0)}", {"n": 3}, {"count": 3}, ["n"]),
        ("{'n': data.get('n')}", {"n": 3}, {"n": None}, ["n"]),
        (NAMES, ROWS, {"rows": [{"title": "C", "n": 1}], "id": "y"}, ["rows.*.name"]),
        (NAMES + " or 'Nothing'", ROWS, {"items": ROWS["rows"], "id": "y"}, ["rows"]),
        (NAMES, ROWS, {"rows": [], "id": "y"}, None),
        (NAMES, ROWS, {"rows": [{"name": "C"}], "new": 1}, None),
        ("str(data['n'])", {"n": 3}, {"n": "4"}, None),
        ("list(data.values())", {"2026-01-01": 1}, {"2026-01-02": 2}, None),
    ],
)
def test_a_change_of_shape_counts_when_the_card_suffers(expression, known, data, lost):
    symptom = symptom_of(Program(kind="own", transforms={"main": returning(expression)}), data, [known])
    assert (symptom and symptom.lost) == lost


@pytest.fixture
def watched(operator, make, released):
    """A scene of a tool that returns its argument, and a way to call that."""

    def create(**definition):
        code = "def run(arguments, context):\n    return arguments['reply']\n"
        make(
            "echo", code=code, parameters={"type": "object", "properties": {"reply": {"type": "object"}}}, **definition
        )
        scene = released(TILE % "data.get('left')", {"left": 7}, tool="echo")
        return scene, lambda **reply: try_tool(operator, find("echo"), {"reply": reply})

    return create


def test_the_owner_is_told_once_and_the_alarm_clears_by_itself(operator, watched):
    scene, call = watched()
    heard = []

    def hear(alarm, **_rest):
        heard.append(alarm.lost)

    signals.raised.connect(hear)
    call(stock=1)
    assert patrol(scene).gained == ["stock"]
    call(stock=2)
    assert patrol(scene).recorded.input == {"stock": 2}
    assert patrol(scene)
    assert heard == [["left"]]
    call(left=3)
    assert patrol(scene) is None
    call(stock=4)
    assert patrol(scene)
    assert [each.member for each in Notice.objects.filter(url=scene.get_absolute_url())] == [operator]


def test_releasing_a_cure_clears_it_and_releasing_something_else_does_not(operator, watched):
    scene, call = watched()
    call(stock=1)
    assert patrol(scene)
    for value, is_cured in (("data.get('left') or None", False), ("data.get('left', data.get('stock'))", True)):
        releasing.release(operator, scene, actions.save_version(operator, scene, returning(TILE % value)).number)
        assert scene in tasks.due()
        assert (patrol(scene) is None) == is_cured


def test_a_repair_starts_from_the_failing_input(operator, watched, browser):
    scene, call = watched()
    call(stock=1)
    repair = f"/cards/{scene.id}/inputs/{patrol(scene).recorded_id}/repair/"
    assert repair in browser(operator).get(scene.get_absolute_url()).text
    browser(operator).post(repair)
    assert scene.examples.last().input == {"stock": 1}
    assert Job.objects.filter(subject="stock").count() == 1


def test_dismissing_the_input_ends_the_alarm(operator, watched):
    scene, call = watched()
    call(stock=1)
    actions.forget_input(operator, scene, patrol(scene).recorded_id)
    assert patrol(scene) is None
    assert Alarm.objects.get(scene=scene).cleared_at


@pytest.mark.parametrize(("writes", "calls"), [(False, 2), (True, 1)])
def test_only_a_tool_that_reads_is_asked_again(watched, writes, calls):
    scene, call = watched(writes=writes)
    call(left=1)
    patrol(scene, stale=timedelta())
    assert Step.objects.filter(name="echo").count() == calls


def test_busy_scenes_are_due_each_minute_and_the_rest_each_day(released):
    scene = released("1", {})
    patrol(scene)
    assert scene not in tasks.due()
    Watch.objects.update(checked_at=timezone.now() - timedelta(hours=25))
    assert scene in tasks.due()
    patrol(scene)
    for _each in range(tasks.BUSY_RENDERS):
        Render.objects.create(organisation_id=scene.organisation_id, scene=scene, version=1, ms=1)
    tasks.enqueue_due()
    tasks.enqueue_due()
    assert Job.objects.get(kind=tasks.KIND).arguments == {"scene_ids": [str(scene.id)]}
