from datetime import timedelta

from django.utils import timezone

from apps.scenes import live, recording, statistics
from apps.scenes.rendering import render
from apps.scenes.shapes import size_of, within, without_secrets


def play(scene, *inputs):
    for data in inputs:
        render(live.named(scene.organisation_id, scene.name), data, "key")


def test_secrets_go_and_shapes_stay():
    given = {"access_token": {"a": ["x"]}, "pwd": 1234, "tokens": 7, "url": "https://u:p@a.test/?sig_token=abc&x=1"}
    clean = {"access_token": {"a": ["***"]}, "pwd": 1, "tokens": 7, "url": "https://u:***@a.test/?sig_token=***&x=1"}
    assert without_secrets(given) == clean


def test_a_failure_does_not_quote_a_secret(publish):
    scene = publish("int(data['password'])")
    play(scene, {"password": "plum"})
    assert "plum" not in str(scene.recorded.values().get())


def test_a_long_input_keeps_its_odd_row():
    short = within([*[{"name": "x" * 20}] * 999, {"name": None}], 2000)
    assert (short[-1], size_of(short) <= 2000) == ({"name": None}, True)


def test_rare_shapes_and_failures_outlast_common_inputs(publish, monkeypatch):
    monkeypatch.setattr(recording, "MAX_GOOD", 3)
    scene = publish("data['a']")
    play(scene, {}, {"a": None}, *({"a": number} for number in range(1, 9)))
    assert [each.input for each in scene.recorded.order_by("seen_at")] == [{}, {"a": None}, {"a": 4}, {"a": 5}]


def test_old_rows_are_swept_but_not_an_input_that_failed(publish):
    scene = publish("data['a']")
    play(scene, {}, {"a": 1})
    long_ago = timezone.now() - timedelta(days=100)
    scene.renders.update(created_at=long_ago)
    scene.recorded.update(seen_at=long_ago)
    play(scene, {"a": 2})
    statistics.sweep()
    assert (scene.renders.count(), [each.input for each in scene.recorded.order_by("seen_at")]) == (1, [{}, {"a": 2}])
