"""The standing cast: one organisation with a member of each role, and a stranger from another.

No fixture but `scoped` enters a scope, so a query that the product forgot to scope fails here too.
"""

import pytest
from django.test import Client
from django_scopes import scope

from apps.accounts.actions import add_member, create_organisation, issue_key
from apps.accounts.models import Role

PASSWORD = "plum-harbour-42"


class Api:
    """A JSON client under /api/v1: `api(operator).post("/members", {...})`. `upload` sends a multipart form."""

    def __init__(self, key=None):
        self.key = key
        self.client = Client(headers={"Authorization": f"Bearer {key}"} if key else {})

    def get(self, path, data=None, **options):
        return self.client.get(f"/api/v1{path}", data, **options)

    def post(self, path, data=None, **options):
        return self.send("post", path, data, **options)

    def put(self, path, data=None, **options):
        return self.send("put", path, data, **options)

    def patch(self, path, data=None, **options):
        return self.send("patch", path, data, **options)

    def delete(self, path, data=None, **options):
        return self.send("delete", path, data, **options)

    def upload(self, path, file, **fields):
        return self.client.post(f"/api/v1{path}", {"file": file, **fields})

    def send(self, method, path, data=None, **options):
        body = "" if data is None else data
        return getattr(self.client, method)(f"/api/v1{path}", body, content_type="application/json", **options)


@pytest.fixture
def organisation(db):
    return create_organisation("Our shop")


@pytest.fixture
def operator(organisation):
    return add_member(organisation, "operator", Role.OPERATOR, PASSWORD)


@pytest.fixture
def annotator(organisation):
    return add_member(organisation, "annotator", Role.ANNOTATOR, PASSWORD)


@pytest.fixture
def advertiser(organisation):
    return add_member(organisation, "advertiser", Role.ADVERTISER, PASSWORD)


@pytest.fixture
def colleague(organisation):
    """Another advertiser of the same organisation."""
    return add_member(organisation, "colleague", Role.ADVERTISER, PASSWORD)


@pytest.fixture
def stranger(db):
    """The operator of another organisation."""
    return add_member(create_organisation("Another shop"), "stranger", Role.OPERATOR, PASSWORD)


@pytest.fixture
def scoped(organisation):
    with scope(organisation=organisation):
        yield organisation


@pytest.fixture
def api(db):
    """`api(member)` calls with a real key of theirs, and `api(None)` with none."""
    return lambda member: Api(member and issue_key(member, "test"))


@pytest.fixture
def browser(db):
    """`browser(member)` is a logged-in Django client, and `browser(None)` a visitor's."""

    def open_as(member):
        client = Client()
        if member:
            client.force_login(member)
        return client

    return open_as
