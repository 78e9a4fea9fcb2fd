import json

import pytest

from apps.accounts.models import Notice
from apps.agents.console.actions import publish_version, save_version
from apps.core.errors import Conflict
from apps.evaluation.labels.reviewing import Choice, judge
from apps.evaluation.reviews.models import Review
from apps.evaluation.runs import actions
from apps.evaluation.runs.models import Run
from apps.evaluation.runs.report import report_of
from apps.llm.models import Endpoint
from tests.evaluation.runs.conftest import CTR, CVR, NONSENSE, blocking, item, outcomes, says


@pytest.fixture
def model(scripted, scoped, operator):
    """It judges, and answers no question."""
    found = scripted("referee")
    Endpoint.objects.update(is_default=False)
    publish_version(operator, save_version(operator, {"models": {"judge": found.endpoint.id}}, 0).number)
    return found


def given(request):
    return json.loads(request["messages"][1]["content"])


def test_a_model_judges_what_passes_the_checks_and_its_faults_are_not_failures(run_of, model):
    model.play(says("pass"), says("fail", "错了"), "I would rather not say")
    cases = item(CTR, reference="问 13812345678"), item(NONSENSE), item(CTR), item(CTR), item(CTR)
    run = run_of(*cases, judge="model", rubric="Gives the formula.")
    assert outcomes(run) == ["passed", "failed", "failed", "broken", "broken"]
    assert [(each.judged_by, each.judge_name) for each in run.results[:2]] == [("model", "referee"), ("code", "")]
    assert (run.score, run.results[2].reason) == (1 / 3, "错了")
    data, answer = given(model.requests[0]), run.results[0].answer
    assert (data["rubric"], data["answer"]) == ("Gives the formula.", answer)
    assert answer not in model.requests[0]["messages"][0]["content"]
    assert "13812345678" not in model.prompts[0]


def test_a_model_compares_in_both_orders_and_a_flip_is_a_tie(run_of, model, operator):
    model.play(*map(says, ("second", "first", "first", "second", "first", "first", "first", "neither")))
    cases = *(item(CTR) for _ in range(4)), item(CVR)
    run = run_of(*cases, method="ab", judge="model", configuration_b=blocking(operator, "点击率"))
    assert outcomes(run) == ["win", "loss", "tie", "broken", "tie"]
    assert run.results[0].reason == "With A first: because"
    one, other = map(given, model.requests[:2])
    assert set(one) == {"rubric", "question", "first", "second"}
    assert (one["first"], one["second"]) == (other["second"], other["first"])
    assert (len(model.requests), run.score) == (8, 0.5)


def test_code_compares_by_the_expectation(run_of, operator):
    cases = *(item(CTR) for _ in range(6)), item(CVR)
    run = run_of(*cases, method="ab", configuration=blocking(operator, "点击率"), configuration_b=0)
    report = report_of(run)
    assert dict(report.comparison) == {"wins": 6, "ties": 1, "losses": 0, "p_value": 1 / 32, "better": "B"}
    assert (report.metrics[0].rate.passed, report.metrics[0].rate_b.passed) == (1, 7)


def test_a_run_waits_for_annotators_and_finishes_with_the_last(run_of, annotator, operator):
    run = run_of(item(CTR), item(CVR), judge="annotators", rubric="Is it clear?")
    assert (run.state, run.score, run.job.result["score"]) == ("waiting", None, None)
    judge(annotator, Review.objects.get(question=CTR, guidance="Is it clear?"), Choice.PASS)
    so_far = report_of(Run.objects.get())
    assert (so_far.state, so_far.score, so_far.overall.value) == ("waiting", None, 1)
    judge(annotator, Review.objects.get(question=CVR), Choice.FAIL, "太长")
    assert (Run.objects.get().score, run.results[1].reason) == (0.5, "太长")
    assert Notice.objects.filter(member=operator, url=run.get_absolute_url()).count() == 1


@pytest.mark.parametrize(("swapped", "outcome"), [(False, "loss"), (True, "win")])
def test_annotators_choose_by_place(run_of, annotator, operator, swapped, outcome):
    run = run_of(item(CTR), method="ab", judge="annotators", configuration_b=blocking(operator, "点击率"))
    Review.objects.update(swapped=swapped)
    judge(annotator, Review.objects.get(), Choice.FIRST)
    assert outcomes(run) == [outcome]


def test_a_waiting_run_is_cancelled_resumed_and_finished_early(run_of, annotator, operator):
    run = run_of(item(CTR), item(CVR), judge="annotators")
    judge(annotator, Review.objects.get(question=CTR), Choice.PASS)
    waiting = Review.objects.filter(outcome="")
    actions.cancel(operator, run)
    assert (run.state, waiting.count()) == ("cancelled", 0)
    actions.resume(operator, run)
    assert (run.state, waiting.count()) == ("waiting", 1)
    actions.stop_waiting(operator, run)
    assert (run.score, outcomes(run), waiting.count()) == (1, ["passed", "skipped"], 0)


def test_people_check_a_sample_of_a_models_verdicts(run_of, model, annotator, operator, browser):
    model.play(says("pass"), says("fail", "the model's reason"))
    run = run_of(item(CTR), item(CVR), item(CTR), judge="model")
    assert [actions.ask_people(operator, run, count) for count in (1, 5)] == [1, 1]
    with pytest.raises(Conflict):
        actions.ask_people(operator, run, 1)
    assert "the model's reason" not in str(list(Review.objects.values()))
    for review in Review.objects.all():
        judge(annotator, review, Choice.PASS)
    report = report_of(Run.objects.get())
    assert (report.score, report.agreement.rate.value, report.agreement.kappa) == (0.5, 0.5, 0)
    page = browser(operator).get(run.get_absolute_url()).text
    assert all(each in page for each in ("A model's verdict", "referee", "An annotator disagrees"))
