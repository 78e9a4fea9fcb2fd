from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Body, Field, File, Form, Router, Schema, Status, UploadedFile
from ninja.errors import ValidationError as Invalid
from pydantic import ConfigDict, ValidationError

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.evaluation.runs import actions
from apps.evaluation.runs.definition import Definition, Number
from apps.evaluation.runs.forms import LARGEST_SAMPLE, USUAL_SAMPLE
from apps.evaluation.runs.lists import ResultFilter
from apps.evaluation.runs.models import Change, Outcome, Result, Run, Task
from apps.evaluation.runs.naming import Named, Started, start_named
from apps.evaluation.runs.report import CaseReport, Report, Summary, report_of
from apps.evaluation.runs.views import find_run, find_task
from apps.evaluation.runs.workbook import workbook

router = Router(auth=Key(Role.OPERATOR), tags=["evaluation"])


class NewTask(Definition):
    start: bool = Field(True, description="False only saves it.")


class TaskItem(Definition):
    model_config = ConfigDict(from_attributes=True, extra="ignore")

    id: UUID
    owner_id: UUID | None
    due_at: datetime | None
    last_run_id: UUID | None


class Sampled(Schema):
    count: int


@router.get("/evaluation/tasks", response=list[TaskItem])
@paged
def list_tasks(request: HttpRequest, dataset_id: UUID | None = None) -> QuerySet[Task]:
    return (Task.objects.filter(dataset=dataset_id) if dataset_id else Task.objects.all()).order_by("-created_at")


@router.post("/evaluation/tasks", response={202: Started, 200: TaskItem})
def create_task(request: HttpRequest, body: NewTask) -> Status[Started | Task]:
    """Saves a task, unless one says just the same, and runs it. The job's result has its `score`."""
    with transaction.atomic():
        task = actions.task_for(member_of(request), Definition(**body.model_dump(exclude={"start"})))
        return Status(202, Started.of(actions.start_run(member_of(request), task))) if body.start else Status(200, task)


@router.get("/evaluation/tasks/{task_id}", response=TaskItem)
def read_task(request: HttpRequest, task_id: UUID) -> Task:
    return find_task(task_id)


@router.patch("/evaluation/tasks/{task_id}", response=TaskItem)
def change_task(request: HttpRequest, task_id: UUID, changes: Body[dict[str, Any]]) -> Task:
    """Takes any of the fields that a task is made with."""
    task = find_task(task_id)
    try:
        definition = Definition.model_validate(dict(Definition.of(task)) | changes)
    except ValidationError as error:
        raise Invalid([{"loc": ("field", *each["loc"]), "msg": each["msg"]} for each in error.errors()]) from None
    return actions.save_task(member_of(request), definition, task)


@router.delete("/evaluation/tasks/{task_id}", response={204: None})
def delete_task(request: HttpRequest, task_id: UUID) -> Status[None]:
    actions.delete_task(member_of(request), find_task(task_id))
    return Status(204, None)


@router.post("/evaluation/tasks/{task_id}/runs", response={202: Started})
def start_run(request: HttpRequest, task_id: UUID, configuration: Number | None = None) -> Status[Started]:
    return Status(202, Started.of(actions.start_run(member_of(request), find_task(task_id), configuration)))


@router.get("/evaluation/tasks/{task_id}/runs", response=list[Summary])
@paged
def list_runs(request: HttpRequest, task_id: UUID) -> QuerySet[Run]:
    """The trend, the newest first."""
    return Run.objects.filter(task=find_task(task_id)).select_related("job").order_by("-number")


@router.post("/evaluation/runs", response={202: Started})
def start_by_name(request: HttpRequest, named: Form[Named], file: File[UploadedFile | None] = None) -> Status[Started]:
    """What `adsteward eval` calls: runs a task, a dataset or an uploaded file."""
    return Status(202, start_named(member_of(request), named, file))


@router.get("/evaluation/runs/{run_id}", response=Report)
def read_report(request: HttpRequest, run_id: UUID) -> Report:
    return report_of(find_run(run_id))


@router.get("/evaluation/runs/{run_id}/results", response=list[CaseReport])
@paged
def list_results(
    request: HttpRequest, run_id: UUID, outcome: Outcome | None = None, change: Change | None = None, failed: str = ""
) -> QuerySet[Result]:
    """`failed` names a metric."""
    results: QuerySet[Result] = find_run(run_id).results
    wanted = {name: value for name, value in {"outcome": outcome, "change": change}.items() if value}
    return (ResultFilter.failing(results, "failed", failed) if failed else results).filter(**wanted)


@router.get("/evaluation/runs/{run_id}/export")
def export_report(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """As XLSX."""
    return workbook(request, find_run(run_id))


@router.post("/evaluation/runs/{run_id}/cancel", response=Summary)
def cancel_run(request: HttpRequest, run_id: UUID) -> Run:
    actions.cancel(member_of(request), find_run(run_id))
    return find_run(run_id)


@router.post("/evaluation/runs/{run_id}/resume", response=Summary)
def resume_run(request: HttpRequest, run_id: UUID) -> Run:
    actions.resume(member_of(request), find_run(run_id))
    return find_run(run_id)


@router.post("/evaluation/runs/{run_id}/finish", response=Summary)
def finish_run(request: HttpRequest, run_id: UUID) -> Run:
    """Stops waiting for annotators, and scores what they have judged."""
    actions.stop_waiting(member_of(request), find_run(run_id))
    return find_run(run_id)


@router.post("/evaluation/runs/{run_id}/sample", response=Sampled)
def sample_run(
    request: HttpRequest, run_id: UUID, count: Annotated[int, Field(ge=1, le=LARGEST_SAMPLE)] = USUAL_SAMPLE
) -> Sampled:
    """Puts a random sample of a model's verdicts before annotators."""
    return Sampled(count=actions.ask_people(member_of(request), find_run(run_id), count))
