from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh
from django_stubs_ext import StrOrPromise

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.ads.models import AdAccount
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.lists import render_list
from apps.evaluation.cases.masking import mask
from apps.evaluation.datasets.columns import LABELS, text_of
from apps.evaluation.runs import actions, reviewing
from apps.evaluation.runs.forms import LARGEST_SAMPLE, SampleForm, TaskForm
from apps.evaluation.runs.judging import has_model
from apps.evaluation.runs.lists import RESULTS, RUNS, TASKS
from apps.evaluation.runs.models import Change, Result, Run, Setup, Task
from apps.evaluation.runs.report import label_of, report_of
from apps.evaluation.runs.trend import trend_of
from apps.evaluation.runs.workbook import workbook
from apps.traces.models import Route, Status

CHANGES_SHOWN = 5


def find_task(task_id: UUID) -> Task:
    return get_object_or_404(Task.objects.select_related("dataset"), id=task_id)


def find_run(run_id: UUID) -> Run:
    return get_object_or_404(Run.objects.select_related("task__dataset", "job"), id=run_id)


def setup_of(setup: Setup) -> dict[str, object]:
    return {
        "account": AdAccount.objects.filter(id=setup.account_id).first() if setup.account_id else None,
        "rules": stated(setup.rules),
    }


def stated(expected: Mapping[str, Any]) -> list[tuple[StrOrPromise, str]]:
    """Each part of an expectation, with its label."""
    choices = {"status": Status, "route": Route}
    return [
        (label, str(choices[name](expected[name]).label) if name in choices else text_of(name, expected[name]))
        for name, label in LABELS.items()
        if expected.get(name)
    ]


@allow(Role.OPERATOR)
def tasks(request: HttpRequest) -> HttpResponse:
    rows = Task.objects.select_related("dataset", "last_run__job")
    return render_list(request, TASKS, rows, "evaluation/runs/tasks.html")


@allow(Role.OPERATOR)
def edit(request: HttpRequest, task_id: UUID | None = None) -> HttpResponse:
    member, task = member_of(request), find_task(task_id) if task_id else None
    form = TaskForm(member, task, posted(request), request.GET.get("dataset", ""))
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            saved = actions.save_task(member, form.definition(), task)
            return redirect(actions.start_run(member, saved) if "start" in request.POST else saved)
    context = {"form": form, "task": task, "has_model": has_model(member.organisation_id)}
    return render(request, "evaluation/runs/edit.html", context)


@allow(Role.OPERATOR)
def task(request: HttpRequest, task_id: UUID) -> HttpResponse:
    found = find_task(task_id)
    rows = Run.objects.filter(task=found).select_related("job", "started_by")
    lacks_model = found.judge == "model" and not has_model(found.organisation_id)
    context = {"task": found, "trend": trend_of(found), "lacks_model": lacks_model, **setup_of(found)}
    return render_list(request, RUNS, rows, "evaluation/runs/task.html", context)


@allow(Role.OPERATOR)
@require_POST
def start(request: HttpRequest, task_id: UUID) -> HttpResponse:
    return redirect(actions.start_run(member_of(request), find_task(task_id)))


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, task_id: UUID) -> HttpResponse:
    actions.delete_task(member_of(request), find_task(task_id))
    return redirect("runs:tasks")


@allow(Role.OPERATOR)
def run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    found = find_run(run_id)
    if request.headers.get("HX-Target") == "list":
        return render_list(request, RESULTS, found.results)
    report = report_of(found)
    counts = {Change.BROKE: report.broke, Change.MENDED: report.mended}
    context = {
        "run": found,
        "report": report,
        "trend": trend_of(found.task, found.number),
        **setup_of(found),
        "changes": [(each, count, found.results.filter(change=each)[:CHANGES_SHOWN]) for each, count in counts.items()],
        "sample": SampleForm() if found.finished_at and reviewing.unchecked(found).exists() else None,
    }
    return render_list(request, RESULTS, found.results, "evaluation/runs/run.html", context)


@allow(Role.OPERATOR)
def progress(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The live part of a report. Once the run's state is not the page's, the whole page is drawn again."""
    found = find_run(run_id)
    if found.state != request.GET.get("state"):
        return HttpResponseClientRefresh()
    return render(request, "evaluation/runs/live.html", {"run": found, "report": report_of(found)})


@allow(Role.OPERATOR)
@require_POST
def steer(request: HttpRequest, run_id: UUID, action: Callable[[Member, Run], None]) -> HttpResponse:
    action(member_of(request), found := find_run(run_id))
    return redirect(found)


@allow(Role.OPERATOR)
@require_POST
def sample(request: HttpRequest, run_id: UUID) -> HttpResponse:
    found, form = find_run(run_id), SampleForm(request.POST)
    if not form.is_valid():
        raise Problem(_("A sample has from 1 to %(limit)d cases.") % {"limit": LARGEST_SAMPLE})
    count = actions.ask_people(member_of(request), found, form.cleaned_data["count"])
    messages.success(request, _("Cases put before annotators: %(count)d.") % {"count": count})
    return redirect(found)


@allow(Role.OPERATOR)
def download(request: HttpRequest, run_id: UUID) -> HttpResponse:
    return workbook(request, find_run(run_id))


@allow(Role.OPERATOR)
def result(request: HttpRequest, result_id: UUID) -> HttpResponse:
    found = get_object_or_404(Result.objects.select_related("run__task__dataset"), id=result_id)
    run = found.run
    sides = [(run.configuration, found.answer, found.scores, found.trace_id)]
    if run.is_paired and run.configuration_b is not None:
        sides.append((run.configuration_b, found.answer_b, found.scores_b, found.trace_b_id))
    shown = [
        {
            "title": f"{mark} · v{number}" if run.is_paired else _("Answer"),
            "answer": answer,
            "scores": [each | {"label": label_of(each["metric"])} for each in scores],
            "trace_id": trace_id,
        }
        for mark, (number, answer, scores, trace_id) in zip("AB", sides, strict=False)
    ]
    asked = run.items.filter(key=found.key).first()
    context = {
        "earlier": [mask(each) for each in asked.texts[:-1]] if asked else [],
        "reference": mask(asked.expectation.reference) if asked else "",
        "result": found,
        "run": run,
        "sides": shown,
        "item": run.task.dataset.items.filter(key=found.key).first(),
        "before": run.previous.results.filter(key=found.key).first() if run.previous else None,
    }
    return render(request, "evaluation/runs/result.html", context)
