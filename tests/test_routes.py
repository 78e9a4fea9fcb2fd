"""Every route of the URLconf, tried as nobody, each wrong role, another tenant and a colleague.

Each app says what it expects in `tests/<app>/routes.py`, apart from the decorators. A route with no entry fails.

    from tests.routes import ASKERS, OPERATORS, PUBLIC, Route

    def account(owner):  # runs in the owner's scope, and returns the URL's arguments
        return {"account_id": create_account(owner, "Shop").pk}

    ROUTES = {
        "ads:accounts": Route(ASKERS),  # a page goes by its URL name, and is tried with GET and POST
        "ads:account": Route(ASKERS, account, private=True),
        "PATCH /ads/accounts/{account_id}": Route(ASKERS, account, data={"name": "New"}, private=True),
    }

roles     who may use it. The first of them owns the object.
make      needed when the URL has arguments. Another organisation's operator must then get 404.
data      the body, or a function of the owner that gives it. An operation checks its body before it looks for the
          object, so it must be valid. One that holds a file is sent as a multipart form.
private   the organisation's other members get 404, except operators.
personal  its other operators get 404 too.
shipped   the object comes with the product, so every organisation may read it.

The owner must be let in, and find the object: otherwise the 404s would prove nothing.
"""

import importlib
import re
from functools import cache
from pathlib import Path
from uuid import UUID

import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.files import File
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django_scopes import scope

from apps.accounts.actions import add_member
from apps.project.api import api as ninja_api
from tests.instance import CHECKOUT
from tests.routes import EVERYONE, PUBLIC


def page_names(resolver, namespace=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from page_names(entry, f"{namespace}{entry.namespace}:" if entry.namespace else namespace)
        elif entry.callback.__module__ != "ninja.operation":
            yield f"{namespace}{entry.name or entry.pattern}"


def operations():
    """From the routers and not the schema, from which an operation can hide."""
    for router in ninja_api._get_bound_routers():
        for path, view in router.path_operations.items():
            full = re.sub(r"\{\w+:", "{", "/" + "/".join(filter(None, f"{router.prefix}/{path}".split("/"))))
            for operation in view.operations:
                yield from (f"{method} {full}" for method in operation.methods)


OPERATIONS = set(operations())
NAMES = sorted({*page_names(get_resolver()), *OPERATIONS})
EXPECTED = {
    name: route
    for table in sorted(Path(__file__).parent.glob("*/**/routes.py"))
    for name, route in importlib.import_module(
        ".".join(table.relative_to(CHECKOUT).with_suffix("").parts)
    ).ROUTES.items()
}


@pytest.fixture
def cast(operator, annotator, advertiser):
    return {"operator": operator, "annotator": annotator, "advertiser": advertiser}


@pytest.fixture
def attempt(api, browser):
    """Send one request and undo whatever it did. A member's key and session are made once, and outlive that."""
    api = cache(api)

    @cache
    def session_of(member):
        """What a log-in leaves behind, in two queries instead of a dozen."""
        session = SessionStore()
        session[auth.SESSION_KEY] = str(member.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
        session[auth.HASH_SESSION_KEY] = member.get_session_auth_hash()
        session.create()
        return session.session_key

    def send(member, name, method, arguments, data=None):
        files = [value for value in (data or {}).values() if isinstance(value, File)]
        for file in files:
            file.seek(0)
        client = api(member) if name in OPERATIONS else browser(None)
        if member and name not in OPERATIONS:
            client.cookies[settings.SESSION_COOKIE_NAME] = session_of(member)
        with transaction.atomic():
            if name not in OPERATIONS:
                response = getattr(client, method.lower())(reverse(name, kwargs=arguments), data)
            elif files:
                response = client.client.post("/api/v1" + name.split()[1].format(**arguments), data)
            else:
                response = getattr(client, method.lower())(name.split()[1].format(**arguments), data)
            transaction.set_rollback(True)
        return response

    return send


def outcome(response):
    """A page sends a visitor to the log-in, where an operation answers 401."""
    return 401 if response.get("Location", "").startswith(reverse("accounts:login") + "?") else response.status_code


def methods_of(name):
    return [name.split()[0]] if name in OPERATIONS else ["GET", "POST"]


def prepare(route, owner):
    with scope(organisation=owner.organisation):
        return route.make(owner) if route.make else {}, route.data(owner) if callable(route.data) else route.data


def test_no_entry_is_left_over():
    assert set(EXPECTED) - set(NAMES) == set()


@pytest.mark.parametrize("name", NAMES)
def test_route_admits_only_whom_it_should(name, cast, stranger, attempt):
    assert name in EXPECTED, "Add this route to tests/<app>/routes.py"
    route = EXPECTED[name]
    owner = cast[(route.roles or EVERYONE)[0]]
    arguments, data = prepare(route, owner)

    def status(member, method):
        return outcome(attempt(member, name, method, arguments, data))

    if route.roles is PUBLIC:
        assert not {status(None, method) for method in methods_of(name)} & {401, 403}
        return

    peers = [add_member(owner.organisation, f"another {role}", role) for role in route.roles]
    shut_out = [peer for peer in peers if route.personal or (route.private and not peer.is_operator)]
    admitted = [owner, *(peer for peer in peers if peer not in shut_out)]
    served = [method for method in methods_of(name) if status(owner, method) != 405]
    assert served
    for method in served:
        assert status(None, method) == 401, f"{method} as nobody"
        for role in set(EVERYONE) - set(route.roles):
            assert status(cast[role], method) == 403, f"{method} as {role}"
        for member in admitted:
            got = status(member, method)
            assert got < 500, f"{method} as {member}"
            assert got not in (401, 403, 404), f"{method} as {member}"
        if route.make and not route.shipped:
            for member in (*shut_out, *([stranger] if "operator" in route.roles else [])):
                assert status(member, method) == 404, f"{method} as {member}"
            if not owner.is_operator:
                foreigner = add_member(stranger.organisation, f"foreign {method}", owner.role)
                assert status(foreigner, method) == 404, f"{method} as another tenant's {owner.role}"


def test_no_list_shows_what_is_someone_elses(cast, stranger, colleague, attempt):
    """Make each kind of object, then read every route without arguments as those who must not see them."""
    secrets = {stranger: set(), colleague: set()}
    for route in {route.make: route for route in EXPECTED.values() if route.make and route.roles}.values():
        arguments, _ = prepare(route, cast[route.roles[0]])
        ids = {str(value) for value in arguments.values() if isinstance(value, UUID)}
        secrets[stranger] |= ids
        if route.private or route.personal:
            secrets[colleague] |= ids
    assert secrets[colleague]

    for name, route in EXPECTED.items():
        if route.roles and not route.make and "GET" in methods_of(name):
            for viewer, ids in secrets.items():
                body = attempt(viewer, name, "GET", {}).getvalue().decode(errors="replace")
                assert not [each for each in ids if each in body], f"{name} as {viewer}"
