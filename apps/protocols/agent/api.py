from functools import partial
from math import ceil
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from ninja import File, Form, Query, UploadedFile

from apps.accounts.access import member_of
from apps.protocols import running
from apps.protocols.agent import actions, artifacts
from apps.protocols.agent.schemas import ArtifactOut, Artifacts, Asking, Page, StepOut, Steps, TaskOut, Tasks
from apps.protocols.apis import protocol_api
from apps.protocols.models import Artifact, Step, Task

MAX_PAGE_SIZE = 1000
NOTHING = Asking()

api = protocol_api("agent_protocol", bad_input=422)


def own(request: HttpRequest, task_id: UUID) -> Task:
    return get_object_or_404(Task.visible_to(member_of(request)), id=task_id)


def with_artifacts(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.prefetch_related(Prefetch("artifacts", Artifact.objects.defer("data")))


def steps_of(task: Task) -> QuerySet[Step]:
    return with_artifacts(task.steps.select_related("turn").defer("turn__card", "turn__variables"))


def paged(name: str, rows: QuerySet[Any], page: Page) -> dict[str, Any]:
    size, total = min(page.page_size, MAX_PAGE_SIZE), rows.count()
    place = {"current_page": page.current_page, "page_size": size}
    return {
        name: rows[(page.current_page - 1) * size : page.current_page * size],
        "pagination": {**place, "total_items": total, "total_pages": ceil(total / size)},
    }


@api.post("/tasks", response=TaskOut)
def create_task(request: HttpRequest, body: Asking = NOTHING) -> Task:
    return actions.create_task(member_of(request), body.input or "", body.additional_input or {})


@api.get("/tasks", response=Tasks)
def list_tasks(request: HttpRequest, page: Query[Page]) -> dict[str, Any]:
    return paged("tasks", with_artifacts(Task.visible_to(member_of(request))), page)


@api.get("/tasks/{uuid:task_id}", response=TaskOut)
def get_task(request: HttpRequest, task_id: UUID) -> Task:
    task: Task = get_object_or_404(with_artifacts(Task.visible_to(member_of(request))), id=task_id)
    return task


@api.post("/tasks/{uuid:task_id}/steps", response=StepOut)
def execute_step(request: HttpRequest, task_id: UUID, body: Asking = NOTHING) -> Step:
    member, task = member_of(request), own(request, task_id)
    return running.done(member, partial(actions.take_step, member, task, body.input or "", body.additional_input or {}))


@api.get("/tasks/{uuid:task_id}/steps", response=Steps)
def list_steps(request: HttpRequest, task_id: UUID, page: Query[Page]) -> dict[str, Any]:
    return paged("steps", steps_of(own(request, task_id)), page)


@api.get("/tasks/{uuid:task_id}/steps/{uuid:step_id}", response=StepOut)
def get_step(request: HttpRequest, task_id: UUID, step_id: UUID) -> Step:
    return get_object_or_404(steps_of(own(request, task_id)), id=step_id)


@api.post("/tasks/{uuid:task_id}/artifacts", response=ArtifactOut)
def upload_artifact(
    request: HttpRequest, task_id: UUID, file: File[UploadedFile], relative_path: Form[str] = ""
) -> Artifact:
    member, task = member_of(request), own(request, task_id)
    return running.done(member, partial(artifacts.upload, member, task, file, relative_path))


@api.get("/tasks/{uuid:task_id}/artifacts", response=Artifacts)
def list_artifacts(request: HttpRequest, task_id: UUID, page: Query[Page]) -> dict[str, Any]:
    return paged("artifacts", own(request, task_id).artifacts.defer("data"), page)


@api.get("/tasks/{uuid:task_id}/artifacts/{uuid:artifact_id}")
def download_artifact(request: HttpRequest, task_id: UUID, artifact_id: UUID) -> HttpResponse:
    artifact = get_object_or_404(own(request, task_id).artifacts.all(), id=artifact_id)
    headers = {"Content-Disposition": str(content_disposition_header(True, artifact.file_name))}
    return HttpResponse(bytes(artifact.data), content_type="application/octet-stream", headers=headers)
