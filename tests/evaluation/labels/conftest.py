import pytest

from apps.accounts.actions import add_member
from apps.accounts.models import Role
from tests.evaluation.labels.making import case_of


@pytest.fixture
def second(organisation):
    return add_member(organisation, "second", Role.ANNOTATOR)


@pytest.fixture
def case(advertiser):
    return case_of(advertiser)


@pytest.fixture
def double(api, operator):
    return api(operator).post("/evaluation/queues", {"name": "Twice", "double": True}).json()["id"]


@pytest.fixture
def post(api):
    """`post(member, case, "labels", verdict=...)`"""
    return lambda member, case, what, **body: api(member).post(f"/evaluation/cases/{case.id}/{what}", body)
