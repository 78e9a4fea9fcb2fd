from apps.jobs.actions import enqueue
from apps.stories.evolution import tasks
from apps.stories.evolution.models import Candidate
from apps.traces.models import Trace
from tests.routes import OPERATORS, Route

STAFF = ("annotator", "operator")


def candidate(owner):
    made = Candidate.objects.create(organisation=owner.organisation, name="x", title="x", state="rejected", cases=2)
    return {"candidate_id": made.pk}


def trace(owner):
    given = {"input": "x", "status": "success", "route": "policy", "duration_ms": 1}
    return {"trace_id": Trace.objects.create(organisation=owner.organisation, member=owner, **given).pk}


ROUTES = {
    "evolution:candidates": Route(OPERATORS),
    "evolution:evolve": Route(OPERATORS),
    "evolution:settings": Route(OPERATORS),
    "evolution:progress": Route(OPERATORS, lambda owner: {"job_id": enqueue(tasks.evolve(), owner).pk}),
    "evolution:candidate": Route(OPERATORS, candidate),
    "evolution:approve": Route(OPERATORS, candidate),
    "evolution:decline": Route(OPERATORS, candidate),
    "POST /stories/evolve": Route(OPERATORS),
    "GET /stories/evolution": Route(OPERATORS),
    "PUT /stories/evolution": Route(OPERATORS, data={"nightly": True, "needs_approval": False}),
    "GET /stories/candidates": Route(OPERATORS),
    "GET /stories/candidates/{candidate_id}": Route(OPERATORS, candidate),
    "POST /stories/candidates/{candidate_id}/approve": Route(OPERATORS, candidate),
    "POST /stories/candidates/{candidate_id}/decline": Route(OPERATORS, candidate),
    "PUT /traces/{trace_id}/confirmation": Route(STAFF, trace),
    "DELETE /traces/{trace_id}/confirmation": Route(STAFF, trace),
}
