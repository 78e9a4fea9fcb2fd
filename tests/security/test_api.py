"""No operation answers 500: to schemathesis's requests, or to a valid one with one awkward value in it."""

import json
import reprlib
import traceback
from functools import cache
from urllib.parse import quote, urlencode

import pytest
from django.core.files import File
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable

from apps.project.api import api as ninja_api
from tests.security import awkward
from tests.security.offline import offline  # noqa: F401
from tests.test_routes import EXPECTED, OPERATIONS, prepare

PREFIX = "/api/v1"
MULTIPART = "multipart/form-data"
GENERATED, AWKWARD = 2, 5  # for each operation: times --fuzz, and times its square
SHORT = reprlib.Repr()
SHORT.maxdict = 12


@cache
def document():
    return json.loads(json.dumps(ninja_api.get_openapi_schema(), default=str))


@cache
def schema():
    import schemathesis

    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    return schemathesis.openapi.from_dict(json.loads(json.dumps(document())), config=config)


@cache
def described():
    paths = document()["paths"].items()
    return {
        f"{verb.upper()} {path.removeprefix(PREFIX)}": each for path, verbs in paths for verb, each in verbs.items()
    }


def test_the_schema_is_valid_and_can_be_navigated():
    schema().validate()
    operations = described()
    assert set(operations) == OPERATIONS
    assert len({each["operationId"] for each in operations.values()}) == len(operations)
    assert [name for name, each in operations.items() if len(each.get("tags", [])) != 1] == []


def generated(name, valid, count, chance):
    """Schemathesis's cases, some under the valid body. A deeper run has those that break the schema too."""
    from schemathesis import GenerationMode
    from schemathesis.core import NOT_SET
    from schemathesis.core.control import SkipTest

    method, path = name.split()
    operation, cases = schema()[PREFIX + path][method], []
    if not (operation.query or operation.body):
        return
    modes = GenerationMode if count > GENERATED else [GenerationMode.POSITIVE]
    for mode in modes:

        @seed(chance.getrandbits(32))
        @settings(max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(mode, path_parameters=valid["path"] or None))
        def collect(case):
            cases.append(case)

        try:
            collect()
        except (Unsatisfiable, SkipTest):
            assert mode is GenerationMode.NEGATIVE  # any text is a valid query
    for case in cases:
        body = None if case.body is NOT_SET else case.body
        if isinstance(body, dict) and valid["body"] and chance.random() < 0.6:
            body = body | valid["body"]
        yield valid | {"query": dict(case.query or {}), "body": body}


def changes(name, valid):
    """Each place in a request, with each awkward value for it."""
    operation, components = described()[name], document()["components"]["schemas"]
    fields = {(each["in"], each["name"]): each["schema"] for each in operation["parameters"] if each["in"] in valid}
    for content in operation.get("requestBody", {}).get("content", {}).values():
        body = content["schema"]
        for option in body.get("anyOf") or body.get("allOf") or [body]:
            shape = components[option["$ref"].rpartition("/")[2]] if "$ref" in option else option
            fields |= {("body", key): each for key, each in shape.get("properties", {}).items()}
    for place, field in fields.items():
        if field.get("format") == "binary":
            yield from ((place, SimpleUploadedFile(*each)) for each in awkward.FILES)
        else:
            yield from ((place, value) for value in awkward.for_schema(field, components))
    for place, there in awkward.places(valid["body"], ("body",)):
        if len(place) > 2 and not isinstance(there, File):
            yield from ((place, value) for value in awkward.like(there))
        elif isinstance(there, list):
            yield place, there * 2


def as_bytes(value):
    return (value if isinstance(value, str) else json.dumps(value, default=str)).encode(errors="surrogatepass")


def spread(values):
    """As a query or a form has them: lists repeat their key, and null is left out."""
    listed = {str(key): value if isinstance(value, list) else [value] for key, value in values.items()}
    return {key: [each for each in value if each is not None] for key, value in listed.items()}


def as_part(value):
    if isinstance(value, File):
        value.seek(0)
        return value
    return SimpleUploadedFile("a.csv", value.data) if type(value).__name__ == "Binary" else as_bytes(value)


def send(client, name, request):
    """Whatever it did is undone, once the database has checked the constraints that wait for a commit."""
    method, path = name.split()
    address = PREFIX + path.format(**{key: quote(as_bytes(value)) for key, value in request["path"].items()})
    query = urlencode(
        [(as_bytes(key), as_bytes(v)) for key, values in spread(request["query"]).items() for v in values]
    )
    body, kind = request["body"], "application/json"
    if MULTIPART in described()[name].get("requestBody", {}).get("content", {}) and isinstance(body, dict):
        parts = {key: [as_part(each) for each in values] for key, values in spread(body).items()}
        data, kind = encode_multipart(BOUNDARY, parts), MULTIPART_CONTENT
    else:
        data = "" if body is None else json.dumps(body, default=str)
    with transaction.atomic():
        response = client.generic(method, f"{address}?{query}", data, kind)
        response.getvalue()
        if method != "GET" and response.status_code < 400:
            connection.check_constraints()
        transaction.set_rollback(True)
    return response.status_code


def requests_for(name, valid, effort, chance):
    yield "valid", valid
    for request in generated(name, valid, GENERATED * effort, chance):
        yield "generated", request
    every = list(changes(name, valid))
    for place, value in chance.sample(every, min(len(every), AWKWARD * effort * effort)):
        yield "awkward", awkward.with_value(valid, place, value)


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("name", sorted(OPERATIONS))
def test_no_request_gets_a_500(name, operator, api, effort, chance, tried):
    arguments, data = prepare(EXPECTED[name], operator)
    data = {key: each if isinstance(each, File) else plain(each) for key, each in (data or {}).items()}
    in_query = name.startswith("GET")
    valid = {"path": plain(arguments), "query": data if in_query else {}, "body": {} if in_query else data}
    client, faults = api(operator).client, {}
    for kind, request in requests_for(name, valid, effort, chance):
        tried(kind)
        try:
            status = send(client, name, request)
        except Exception as error:
            ours = [each for each in traceback.extract_tb(error.__traceback__) if "/apps/" in each.filename]
            where = " < ".join(f"{each.filename.rpartition('/apps/')[2]}:{each.lineno}" for each in ours[:-4:-1])
            faults.setdefault(f"{type(error).__name__} at {where}", f"{error!s:.200} for {SHORT.repr(request)}")
            continue
        tried(f"{status // 100}xx")
        assert status != 500, request
        assert kind != "valid" or status not in (401, 403, 404), "The valid request must reach its object."
    if faults:
        pytest.fail("\n".join(f"{where}: {what}" for where, what in faults.items()), pytrace=False)


def plain(value):
    return json.loads(json.dumps(value, default=str))
