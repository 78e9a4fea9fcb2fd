import json

import pytest
from django.urls import reverse

from apps.configuration.settings import Policy, Settings
from apps.jobs.actions import cancel
from apps.jobs.models import Job
from apps.llm.context.sizes import fits
from apps.scenes.actions import create_scene
from apps.scenes.models import Example
from apps.scenes.writing import library
from apps.scenes.writing.actions import generate, repair
from apps.scenes.writing.models import Lesson
from apps.scenes.writing.prompts import Brief, for_coder
from apps.scenes.writing.rounds import Writer
from tests.jobs.helpers import run_jobs
from tests.loopback import Reply

EXAMPLES = [
    ({"rows": [{"name": "甲"}, {"name": "乙"}]}, {"title": "甲", "n": 2}),
    ({"rows": []}, {"title": "无", "n": 0}),
]
FENCED = "```python\ndef transform(data):\n    rows = data['rows']\n    return {{'title': {}, 'n': {}}}\n```".format
CRASHES = FENCED("rows[0]['name']", "len(rows)")
MISCOUNTS = FENCED("rows[0]['name'] if rows else '无'", "1")
GOOD = FENCED("rows[0]['name'] if rows else '无'", "len(rows)")
EMPTY, COUNT = "The rows may be empty.", "Give the number of plans."


@pytest.fixture
def scene(scoped, operator):
    return create_scene(operator, "top", requirement="The first plan.", schema={"type": "object"}, examples=EXAMPLES)


def finished(job):
    run_jobs()
    job.refresh_from_db()
    return job


def told(llm, number=-1):
    return json.loads(llm.requests[number]["messages"][-1]["content"])


def test_the_coder_starts_afresh_from_every_constraint(api, llm, operator, scene):
    llm.play(CRASHES, f"1. {EMPTY}\n```python\nrows[0]['name']\n```", MISCOUNTS, f"- {COUNT}\n- {EMPTY}", GOOD)
    started = api(operator).post("/cards/scenes/top/generate")
    job = finished(Job.objects.get(id=started.json()["job_id"]))
    assert (started.status_code, job.result["version"], job.result["rounds"]) == (202, 1, 3)
    assert told(llm)["constraints"] == [EMPTY, COUNT]
    assert "rows[0]" not in llm.prompts[-1]
    assert told(llm, 1)["failures"][0]["cause"] == "empty_list"
    rounds = api(operator).get("/cards/scenes/top/rounds").json()["items"]
    assert [(each["passed"], each["version"]) for each in rounds] == [(False, None), (False, None), (True, 1)]


def test_five_failures_lose_nothing(browser, llm, operator, scene):
    llm.play(*[step for n in range(5) for step in (CRASHES, f"Mind rule {n}.")])
    job = finished(generate(operator, scene))
    assert (job.state, len(llm.requests), Lesson.objects.count()) == ("failed", 10, 0)
    assert "Empty list" in job.error
    page = browser(operator).get(reverse("writing:rounds", args=[scene.id])).text
    assert "Mind rule 4." in page
    assert reverse("writing:keep", args=[scene.rounds.first().id]) in page
    llm.play(GOOD)
    assert finished(generate(operator, scene)).result["rounds"] == 1
    assert told(llm)["constraints"] == [f"Mind rule {n}." for n in range(5)]


@pytest.mark.parametrize("review", [Reply({"error": {"message": "down"}}, 400), GOOD], ids=["down", "only code"])
def test_rules_stand_in_for_the_reviewer(llm, operator, scene, review):
    llm.play(CRASHES, review, GOOD)
    assert finished(generate(operator, scene)).result["rounds"] == 2
    assert scene.rounds.first().reviewer == "rules"
    assert "A list may be empty" in told(llm)["constraints"][0]


def test_a_rule_about_one_example_is_no_lesson(llm, operator, scene):
    llm.play(CRASHES, GOOD, MISCOUNTS, GOOD, GOOD)
    finished(generate(operator, scene))
    assert [lesson.cause for lesson in Lesson.objects.all()] == ["empty_list"]


def test_an_answer_without_code_is_a_failed_round(llm, operator, scene):
    llm.play("Which plan do you mean?", "Answer with the function.", GOOD)
    assert finished(generate(operator, scene)).result["rounds"] == 2


def test_a_coder_that_is_down_fails_the_job_with_its_cause(llm, operator, scene):
    assert "the model is down" in finished(generate(operator, scene)).error


def test_a_cancelled_job_saves_no_version(llm, operator, scene, monkeypatch):
    job, tried = generate(operator, scene), Writer.tried
    monkeypatch.setattr(Writer, "tried", lambda *given: (cancel(operator, job), tried(*given))[1])
    llm.play(GOOD)
    assert (finished(job).state, scene.release.versions.count()) == ("cancelled", 0)


def test_one_job_at_a_time_and_none_without_examples(api, operator, scene):
    create_scene(operator, "bare")
    statuses = [api(operator).post(f"/cards/scenes/{name}/generate").status_code for name in ("top", "top", "bare")]
    assert statuses == [202, 409, 400]


def test_with_no_model_a_repair_derives_from_the_failing_input_too(operator, scene):
    for _again in range(2):
        job = finished(repair(operator, scene, {"items": [{"name": "丙"}]}))
    assert (job.result["derived"], job.result["passed"], scene.examples.count()) == (True, True, 3)
    assert '"items"' in scene.rounds.last().code


def test_cures_seed_the_scenes_that_they_concern(api, llm, operator, stranger, scene):
    llm.play(CRASHES, EMPTY, MISCOUNTS, COUNT, GOOD)
    finished(generate(operator, scene))
    alike = create_scene(operator, "alike", schema={"type": "object"}, examples=EXAMPLES)
    unlike = create_scene(operator, "unlike", examples=[({"balance": 3}, None)])
    assert library.seeds(unlike, list(unlike.examples.all())) == []
    assert api(stranger).get("/cards/scenes/library").json()["count"] == 0

    [lesson] = api(operator).get("/cards/scenes/library", {"cause": "empty_list"}).json()["items"]
    assert (lesson["pattern"], lesson["scene"]) == ("IndexError: list index out of range", "top")
    path = f"/cards/scenes/library/{lesson['id']}"
    assert api(operator).patch(path, {"constraint": " "}).status_code == 400
    api(operator).patch(path, {"constraint": "Expect no rows."})
    llm.play(GOOD)
    finished(generate(operator, alike))
    assert told(llm)["lessons"] == ["Expect no rows."]
    api(operator).delete(path)
    assert library.seeds(alike, list(alike.examples.all())) == []


def test_a_large_example_keeps_its_shape_and_its_odd_row(scene):
    rows = [{"name": "x" * 900, "deep": {"tags": [1]}}] * 3000 + [{"name": None}]
    prompt = for_coder(Settings(), Brief(scene, [Example(input={"rows": rows})]), [], [], [])
    [shown] = json.loads(prompt.messages[-1]["content"])["examples"]
    assert (shown["input"]["rows"][0]["deep"], shown["input"]["rows"][-1]) == ({"tags": [1]}, {"name": None})
    assert fits(prompt.messages, Settings().policy.prompt_tokens)


def test_no_constraint_gives_way_to_the_budget(scene):
    constraints = [f"{n}：{'约束' * 200}" for n in range(40)]
    brief = Brief(scene, list(scene.examples.all()))
    prompt = for_coder(Settings(policy=Policy(prompt_tokens=2000)), brief, constraints, [], [])
    material = json.loads(prompt.messages[-1]["content"])
    assert (material["constraints"], len(material["examples"])) == (constraints, 2)
