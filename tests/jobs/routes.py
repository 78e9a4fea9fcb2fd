from apps.jobs.actions import enqueue
from tests.jobs.handlers import greet
from tests.routes import EVERYONE, Route


def job(owner):
    return {"job_id": enqueue(greet(owner.id), owner).id}


OWN_JOB = Route(EVERYONE, job, private=True)

ROUTES = {
    "jobs:list": Route(EVERYONE),
    "jobs:detail": OWN_JOB,
    "jobs:retry": OWN_JOB,
    "jobs:cancel": OWN_JOB,
    "GET /jobs": Route(EVERYONE),
    "GET /workers": Route(EVERYONE),
    "GET /jobs/{job_id}": OWN_JOB,
    "POST /jobs/{job_id}/retry": OWN_JOB,
    "POST /jobs/{job_id}/cancel": OWN_JOB,
}
