from apps.evaluation.cases.models import FrozenPicture, Screenshot
from tests.evaluation.cases.making import make_case, make_turn
from tests.routes import OPERATORS, Route

STAFF = ("annotator", "operator")


def case(owner):
    made = make_case(owner)
    Screenshot.objects.create(organisation=owner.organisation, case=made, content=b"png")
    return {"case_id": made.pk}


def picture(owner):
    given = {"turn_id": make_case(owner).turn_ids[0], "media_type": "image/png", "content": b"png"}
    return {"picture_id": FrozenPicture.objects.create(organisation=owner.organisation, **given).pk}


def trace(owner):
    return {"trace_id": make_turn(owner).trace_id}


ROUTES = {
    "cases:list": Route(STAFF),
    "cases:groups": Route(STAFF),
    "cases:export": Route(STAFF),
    "cases:settings": Route(OPERATORS),
    "cases:add": Route(OPERATORS, trace),
    "cases:picture": Route(OPERATORS, picture),
    "cases:detail": Route(STAFF, case),
    "cases:trace": Route(STAFF, case),
    "cases:screenshot_panel": Route(STAFF, case),
    "cases:screenshot": Route(STAFF, case),
    "GET /evaluation/cases": Route(STAFF),
    "POST /evaluation/cases": Route(OPERATORS, data=trace),
    "GET /evaluation/case-groups": Route(STAFF),
    "GET /evaluation/case-export": Route(STAFF),
    "GET /evaluation/case-settings": Route(OPERATORS),
    "PUT /evaluation/case-settings": Route(OPERATORS, data={"slow_seconds": 5, "sample_percent": 0}),
    "GET /evaluation/case-pictures/{picture_id}": Route(OPERATORS, picture),
    "GET /evaluation/cases/{case_id}": Route(STAFF, case),
    "GET /evaluation/cases/{case_id}/trace": Route(STAFF, case),
    "GET /evaluation/cases/{case_id}/screenshot": Route(STAFF, case),
}
