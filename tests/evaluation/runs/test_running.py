from datetime import date, timedelta

import pytest
from django.utils import timezone

from apps.accounts.models import Notice
from apps.agents.console.actions import publish_version
from apps.core.errors import Conflict, Problem
from apps.evaluation.datasets.actions import change
from apps.evaluation.runs import actions, running, signals
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.models import Run, Task
from apps.evaluation.runs.report import report_of
from apps.evaluation.runs.tasks import start_due
from apps.jobs import worker
from apps.jobs.models import Job
from apps.traces.models import Trace
from tests.evaluation.runs.conftest import CTR, CVR, NONSENSE, blocking, item, outcomes, worked

BROKEN_CODE = "def check(answer): return 1 / 0"


def test_a_golden_run_scores_each_case_by_its_own_expectation(run_of):
    run = run_of(
        item(CTR, must_contain=["点击"]),
        item(CTR, must_contain=["发票"]),
        item(NONSENSE),
        item(NONSENSE, status="unsupported"),
        item(CTR, code=BROKEN_CODE),
        item(CTR, reference="点击除以展现"),
    )
    assert outcomes(run) == ["passed", "failed", "failed", "passed", "broken", "skipped"]
    assert run.score == run.job.result["score"] == 0.5
    assert "发票" in run.results[1].reason
    assert {each.name: (each.rate.passed, each.rate.scored) for each in report_of(run).metrics} == {
        "status": (5, 6),
        "must_contain": (1, 2),
        "code": (0, 0),
    }
    assert set(Trace.objects.values_list("origin", flat=True)) == {"evaluation"}


def test_rules_stand_in_for_each_cases_own(run_of):
    cases = item(CTR, must_contain=["发票"]), item(NONSENSE, status="unsupported"), item(CVR)
    assert outcomes(run_of(*cases, method="rules", rules={"must_not_contain": ["转化率"]})) == ["passed"] * 2 + [
        "failed"
    ]


def test_a_run_with_nothing_scored_has_no_score_and_does_not_fall_short(run_of, heard):
    short, finished = heard(signals.fell_short), heard(signals.run_finished)
    run = run_of(item(CTR, reference="点击除以展现"), threshold=0.9)
    assert (run.state, run.score, short, len(finished)) == ("finished", None, [], 1)


def test_what_broke_and_was_mended_is_measured_against_production(task_of, operator, heard):
    publish_version(operator, blocking(operator, "转化率"))
    task, short = task_of(item(CTR), item(CVR), threshold=0.6), heard(signals.fell_short)
    first, draft = worked(actions.start_run(operator, task)), blocking(operator, "点击率")
    worked(actions.start_run(operator, task, draft))
    publish_version(operator, draft)
    last = worked(actions.start_run(operator, task))
    assert (last.number, last.previous) == (3, first)
    assert [[each.question for each in short[-1][name]] for name in ("broke", "mended")] == [[CTR], [CVR]]


def test_a_run_keeps_the_versions_and_the_date_of_its_start(task_of, operator):
    task = task_of(item(CTR), today=date(2025, 3, 4))
    run = actions.start_run(operator, task)
    change(operator, task.dataset, [item(NONSENSE)])
    publish_version(operator, blocking(operator, "点击率"))
    assert outcomes(run := worked(run)) == ["passed"]
    assert run.results[0].trace.context["today"] == "2025-03-04"


def interrupted(monkeypatch, interruption):
    """Interrupts the second case once, after it was asked and before it is stored. Gives what was asked."""
    asked, real = [], running.try_case

    def try_case(run, case):
        asked.append(case.question)
        result = real(run, case)
        if len(asked) == 2:
            interruption(run)
        return result

    monkeypatch.setattr(running, "try_case", try_case)
    return asked


def test_a_worker_that_lost_its_lease_stores_nothing_and_no_finished_case_is_redone(task_of, operator, monkeypatch):
    def taken_over(run):
        Job.objects.filter(id=run.job_id).update(state="queued", lease=None)
        worker.execute(run.job_id)

    asked = interrupted(monkeypatch, taken_over)
    run = worked(actions.start_run(operator, task_of(item(CTR), item(CVR))))
    assert (asked, outcomes(run), run.job.state) == ([CTR, CVR, CVR], ["passed"] * 2, "succeeded")


def test_a_cancelled_run_has_no_score_and_resumes(task_of, operator, monkeypatch):
    asked = interrupted(monkeypatch, lambda run: actions.cancel(operator, run))
    run = worked(actions.start_run(operator, task_of(item(CTR), item(CVR))))
    assert (run.state, run.score, outcomes(run)) == ("cancelled", None, ["passed"])
    actions.resume(operator, run)
    assert (worked(run).score, asked) == (1, [CTR, CVR, CVR])
    for action in (actions.cancel, actions.resume, actions.stop_waiting):
        with pytest.raises(Conflict):
            action(operator, run)


def test_a_schedule_fires_once_and_not_over_an_unfinished_run(task_of):
    task = task_of(item(CTR), cadence="weekly", weekday=2, at="04:30")
    assert task.due_at.astimezone(task.timetable.zone).strftime("%a %H:%M") == "Wed 04:30"
    for _ in range(2):
        Task.objects.update(due_at=timezone.now() - timedelta(days=30))
        start_due()
        start_due()
    assert (Run.objects.get().asker, Task.objects.get().due_at) == (task.owner, task.due_at)


def test_a_scheduled_run_that_cannot_start_tells_its_owner(task_of, operator):
    task = task_of(cadence="daily")
    Task.objects.update(due_at=timezone.now())
    start_due()
    assert Notice.objects.get(member=operator).url == task.get_absolute_url()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"method": "rules"}, "at least one rule"),
        ({"method": "ab"}, "second version"),
        ({"method": "ab", "configuration_b": 0}, "two different"),
        ({"configuration": 9}, "no version 9"),
        ({"dataset_version": 9}, "no version 9"),
        ({"judge": "model"}, "/models/"),
        ({"time_zone": "../x"}, "no time zone"),
        ({"today": date.min}, "must lie between"),
        ({"method": "rules", "rules": {"code": "def ("}}, "SyntaxError"),
    ],
)
def test_a_task_that_could_not_run_is_refused(task_of, fields, cause):
    with pytest.raises(Problem, match=cause):
        task_of(**fields)


def test_a_task_that_has_run_keeps_its_dataset(run_of, task_of, operator):
    with pytest.raises(Conflict):
        actions.save_task(operator, Definition.of(task_of()), run_of(item(CTR)).task)
