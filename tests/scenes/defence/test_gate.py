import pytest

from apps.accounts.models import AuditEntry
from apps.releases.actions import GateClosed
from apps.scenes import actions, gate, releasing
from apps.scenes.failures import Cause, Failure
from apps.scenes.recording import record
from tests.scenes.defence.conftest import returning

LOOP = "def transform(data):\n    while True:\n        pass\n"


def report_on(operator, scene, code):
    return gate.examine(scene, actions.save_version(operator, scene, code))


def seen(scene, data, failed=False):
    record(scene.organisation_id, scene.id, data, Failure(Cause.MISSING_KEY, "a") if failed else None, 1)


def test_faulty_code_is_refused_before_any_input(operator, released):
    report = report_on(operator, released("1", {}), "def transform(data:\n")
    assert (report.passed, list(report.static), report.trials) == (False, ["main"], [])


def test_an_endless_loop_is_tried_once_even_beside_a_transform_that_works(operator, released):
    report = report_on(operator, released("1", 1, 2, 3), {"quick": returning("1"), "endless": LOOP})
    assert (report.passed, len(report.trials), report.skipped) == (False, 1, 2)


def test_with_nothing_to_try_it_still_finds_a_name_that_does_not_exist(operator, released):
    scene = released("data['a']")
    assert not report_on(operator, scene, returning("nowhere")).passed


def test_an_example_must_give_its_expected_card(operator, released):
    scene = released("data['a']", {"a": 1})
    actions.add_example(operator, scene, {"a": 2}, 2)
    assert "not 2" in report_on(operator, scene, returning("1")).reasons[0]


def test_a_required_field_may_be_empty_only_where_it_was_already(operator, released):
    scene = released("{'n': data.get('a') or data.get('b')}", {"a": 1}, schema={}, required=["n"])
    seen(scene, {})
    assert report_on(operator, scene, returning("{'n': data.get('b') or data.get('a')}")).passed
    seen(scene, {"b": 1})
    assert not report_on(operator, scene, returning("{'n': data.get('a')}")).passed


def test_the_report_has_the_diff_and_both_times(operator, released, api):
    scene = released("{'n': data['a']}", {"a": 0})
    seen(scene, {"a": 21})
    actions.save_version(operator, scene, returning("{'n': data['a'] * 2}"))
    report = api(operator).get("/cards/scenes/stock/versions/2/gate").json()
    assert (report["passed"], report["changed"]) == (True, 1)
    lines = [(line["change"], line["text"].strip()) for line in report["trials"][1]["diff"][0]]
    assert [(change, text[-2:]) for change, text in lines[-2:]] == [("removed", "21"), ("added", "42")]
    assert report["old_ms"] > 0 < report["new_ms"]


def test_a_failed_input_blocks_releases_until_it_is_dismissed(operator, released, browser, monkeypatch):
    monkeypatch.setattr(gate, "SAMPLE", 0)
    scene = released("data['a']", {"a": 1})
    seen(scene, "junk", failed=True)
    actions.save_version(operator, scene, returning("data['a'] + 1"))
    with pytest.raises(GateClosed, match="failed before"):
        releasing.release(operator, scene, 2)
    dismiss = f"/cards/{scene.id}/inputs/{scene.recorded.get().id}/dismiss/"
    assert dismiss in browser(operator).get(f"/cards/{scene.id}/release/").text
    browser(operator).post(dismiss)
    assert releasing.release(operator, scene, 2).number == 2
    assert AuditEntry.objects.get(action="scene.forget_input").actor == operator


def test_running_out_of_time_is_not_a_pass(operator, released, monkeypatch):
    scene = released("1", {})
    monkeypatch.setattr(gate, "SECONDS", -1)
    assert not report_on(operator, scene, returning("2")).passed
