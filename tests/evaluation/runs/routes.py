from uuid import uuid4

from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.runs.actions import save_task, start_run
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.models import Result
from tests.evaluation.runs.conftest import CTR, item
from tests.routes import OPERATORS, Route


def dataset(owner):
    return {"dataset_id": create_dataset(owner, uuid4().hex, [item(CTR)]).id}


def made_task(owner):
    return save_task(owner, Definition(**dataset(owner)))


def task(owner):
    return {"task_id": made_task(owner).id}


def run(owner):
    return {"run_id": start_run(owner, made_task(owner)).id}


def result(owner):
    fields = {"organisation": owner.organisation, "key": uuid4(), "position": 1, "outcome": "passed"}
    return {"result_id": Result.objects.create(**run(owner), **fields).id}


TASK, RUN = Route(OPERATORS, task), Route(OPERATORS, run)

ROUTES = {
    "runs:tasks": Route(OPERATORS),
    "runs:add": Route(OPERATORS),
    **{f"runs:{name}": TASK for name in ("task", "edit", "start", "delete")},
    **{f"runs:{name}": RUN for name in ("run", "progress", "cancel", "resume", "finish", "sample", "download")},
    "runs:result": Route(OPERATORS, result),
    "GET /evaluation/tasks": Route(OPERATORS),
    "POST /evaluation/tasks": Route(OPERATORS, data=dataset),
    "GET /evaluation/tasks/{task_id}": TASK,
    "PATCH /evaluation/tasks/{task_id}": Route(OPERATORS, task, data={"name": "New"}),
    "DELETE /evaluation/tasks/{task_id}": TASK,
    "GET /evaluation/tasks/{task_id}/runs": TASK,
    "POST /evaluation/tasks/{task_id}/runs": TASK,
    "POST /evaluation/runs": Route(OPERATORS),
    **{f"GET /evaluation/runs/{{run_id}}{rest}": RUN for rest in ("", "/results", "/export")},
    **{f"POST /evaluation/runs/{{run_id}}/{name}": RUN for name in ("cancel", "resume", "finish", "sample")},
}
