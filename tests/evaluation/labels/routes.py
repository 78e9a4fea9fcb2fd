from apps.evaluation.labels.models import Contribution, Queue
from tests.evaluation.labels.making import GOOD, case_of, give, review_of
from tests.routes import OPERATORS, Route

STAFF = ("annotator", "operator")


def case(owner):
    return {"case_id": case_of(owner).pk}


def label(owner):
    return {"label_id": give(owner, case_of(owner), **GOOD).pk}


def queue(owner):
    return {"queue_id": Queue.objects.create(organisation=owner.organisation, name="x").pk}


def review(owner):
    return {"review_id": review_of(owner, "x").pk}


def contribution(owner):
    given = {"case": case_of(owner), "kind": "sample", "state": "waiting", "question": "x"}
    return {"contribution_id": Contribution.objects.create(organisation=owner.organisation, **given).pk}


ROUTES = {
    "labels:home": Route(STAFF),
    "labels:bench": Route(STAFF),
    "labels:restore": Route(STAFF),
    "labels:case": Route(STAFF, case),
    "labels:skip": Route(STAFF, case),
    "labels:renew": Route(STAFF, case),
    "labels:make": Route(STAFF, case),
    "labels:review": Route(STAFF, review),
    "labels:list": Route(STAFF),
    "labels:adopt": Route(OPERATORS, label),
    "labels:waiting": Route(OPERATORS),
    "labels:conflicts": Route(OPERATORS),
    "labels:approvals": Route(OPERATORS),
    "labels:approval": Route(OPERATORS, contribution),
    "labels:queues": Route(OPERATORS),
    "labels:new_queue": Route(OPERATORS),
    "labels:queue": Route(OPERATORS, queue),
    "labels:delete_queue": Route(OPERATORS, queue),
    "POST /evaluation/cases/{case_id}/labels": Route(STAFF, case, data=GOOD),
    "GET /evaluation/cases/{case_id}/labels": Route(STAFF, case),
    "POST /evaluation/cases/{case_id}/labels/group": Route(STAFF, case),
    "PUT /evaluation/cases/{case_id}/ruling": Route(OPERATORS, case, data=GOOD),
    "POST /evaluation/cases/{case_id}/contributions": Route(STAFF, case, data={"kind": "golden"}),
    "PUT /evaluation/cases/{case_id}/claim": Route(STAFF, case),
    "POST /evaluation/cases/{case_id}/skip": Route(STAFF, case),
    "PUT /evaluation/cases/{case_id}/assignment": Route(OPERATORS, case, data={"member_id": None}),
    "GET /evaluation/labels": Route(STAFF),
    "GET /evaluation/conflicts": Route(OPERATORS),
    "GET /evaluation/agreement": Route(OPERATORS),
    "GET /evaluation/contributions": Route(OPERATORS),
    "POST /evaluation/contributions/{contribution_id}/approve": Route(OPERATORS, contribution),
    "POST /evaluation/contributions/{contribution_id}/decline": Route(OPERATORS, contribution),
    "GET /evaluation/queues": Route(STAFF),
    "POST /evaluation/queues": Route(OPERATORS, data={"name": "y"}),
    "PUT /evaluation/queues/{queue_id}": Route(OPERATORS, queue, data={"name": "y"}),
    "DELETE /evaluation/queues/{queue_id}": Route(OPERATORS, queue),
    "POST /evaluation/claims": Route(STAFF),
    "DELETE /evaluation/skips": Route(STAFF),
    "GET /evaluation/reviews": Route(STAFF),
    "POST /evaluation/reviews/claims": Route(STAFF),
    "PUT /evaluation/reviews/{review_id}/decision": Route(STAFF, review, data={"choice": "pass"}),
    "POST /evaluation/reviews/{review_id}/skip": Route(STAFF, review),
}
