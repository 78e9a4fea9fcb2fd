import json
from urllib.parse import parse_qsl

import pytest

from apps.core.errors import Problem, TooLarge
from apps.tools.actions import NAME
from apps.tools.checking import closed, misfits
from apps.tools.credentials import Credential
from apps.tools.definition import Auth
from apps.tools.openapi import read_document, reading
from apps.tools.running import sent

BASE = "http://127.0.0.1:9"
TEXT, INTEGER = {"type": "string"}, {"type": "integer"}
LIST = {"type": "array", "items": INTEGER}
SWAGGER = {"swagger": "2.0"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def parameter(name, where="query", schema=TEXT, **more):
    return {"name": name, "in": where, "schema": schema, **more}


def taking(schema, media_type="application/json", **more):
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema, **more}}}}


def read(paths, base_url=BASE, source_url="", schemas=None, **root):
    version = {} if "swagger" in root else {"openapi": "3.0.3", "components": {"schemas": schemas}}
    return read_document(json.dumps({**version, "paths": paths, **root}).encode(), base_url, source_url)


def defined(operation, path="/a", method="post", **more):
    document = read({path: {method: operation}}, **more)
    assert not document.skipped
    return document.operations[0].definition


def fits(definition, arguments):
    return not misfits(arguments, closed(definition.parameters))


@pytest.fixture
def received(web):
    def call(operation, arguments, **more):
        definition = defined(operation, base_url=web.url + "/v1/", **more)
        assert misfits(arguments, closed(definition.parameters)) == ""
        sent(definition, arguments, Credential(definition.auth, "s3cret"))
        return web.asked[-1]

    return call


def test_parameters_reach_their_places(web):
    components = {
        "parameters": {"id": parameter("id", "path", INTEGER), "a/b": {"$ref": "#/components/parameters/id"}},
        "requestBodies": {"pet": taking({"properties": {"id": TEXT, "tag": {"type": "object"}}})["requestBody"]},
        "pathItems": {
            "pet": {
                "parameters": [{"$ref": "#/components/parameters/a~1b"}, parameter("ids")],
                "put": {
                    "parameters": [
                        parameter("ids", schema=LIST, explode=False),
                        parameter("f", schema={"type": "object"}, style="deepObject"),
                        {"name": "j", "in": "query", "content": {"application/json": {"schema": LIST}}},
                        parameter("id", "header"),
                        parameter("seen", "cookie", {"type": "boolean"}),
                        parameter("Content-Length", "header", required=True),
                        parameter("gone", "path"),
                    ],
                    "requestBody": {"$ref": "#/components/requestBodies/pet"},
                },
            }
        },
    }
    paths = {"/pets/{id}": {"$ref": "#/components/pathItems/pet"}}
    (operation,) = read(paths, web.url + "/v1?stage=test", components=components).operations
    arguments = {"id": 7, "ids": [1, 2], "f": {"a": 1}, "j": [3], "header_id": "h", "seen": True}
    arguments |= {"body_id": "b", "tag": {"name": "风"}}
    assert (operation.key, operation.definition.parameters["required"]) == ("PUT /pets/{id}", ["id"])
    assert fits(operation.definition, arguments)
    sent(operation.definition, arguments, Credential())
    (asked,) = web.asked
    assert web.targets == ["/v1/pets/7?stage=test&ids=1,2&f%5Ba%5D=1&j=%5B3%5D"]
    assert (asked.method, asked.headers["id"], asked.headers["Cookie"]) == ("PUT", "h", "seen=true")
    assert asked.body.decode() == '{"id":"b","tag":{"name":"风"}}'


@pytest.mark.parametrize(
    ("path", "parameters", "target"),
    [
        ("/a/{id}", [], "/v1/a/7"),
        ("a/{id:[0-9]{1,3}}", [parameter("id", "path", INTEGER)], "/v1/a/7"),
        ("/a?id={id}", [parameter("id", schema=INTEGER)], "/v1/a?id=7"),
        ("/a?op=get#x", [parameter("op", required=True), parameter("id", schema=INTEGER)], "/v1/a?op=get&id=7"),
    ],
)
def test_the_path_decides(received, web, path, parameters, target):
    received({"parameters": parameters}, {"id": 7}, path=path)
    assert web.targets == [target]


@pytest.mark.parametrize(
    ("collection", "query"), [(None, "v=1,2"), ("multi", "v=1&v=2"), ("pipes", "v=1%7C2"), ("ssv", "v=1%202")]
)
def test_collection_formats(received, web, collection, query):
    listed = {"name": "v", "in": "query", "collectionFormat": collection, "required": True, **LIST}
    received({"parameters": [listed]}, {"v": [1, 2]}, basePath="/replaced", **SWAGGER)
    assert web.targets == [f"/v1/a?{query}"]


@pytest.mark.parametrize(
    ("operation", "arguments", "content_type", "body"),
    [
        (taking(LIST), {"body": [1]}, "application/json", "[1]"),
        (taking({"additionalProperties": TEXT}), {"body": {"a": "b"}}, "application/json", '{"a":"b"}'),
        (taking({"oneOf": [{"required": ["a"]}, {}]}), {"body": {"a": 1}}, "application/json", '{"a":1}'),
        (taking({"properties": {"a": {}}, "additionalProperties": True}), {"b": 1}, "application/json", '{"b":1}'),
        (taking({"properties": {"a": {}}}, "application/vnd.x+json"), {"a": 1}, "application/vnd.x+json", '{"a":1}'),
        (taking({"properties": {"a": {}}}, "application/xml"), {"body": "<a/>"}, "application/xml", "<a/>"),
        (taking(TEXT, "*/*"), {"body": "a"}, "application/json", '"a"'),
        (
            taking(
                {"properties": {"a": LIST}}, "application/x-www-form-urlencoded", encoding={"a": {"explode": False}}
            ),
            {"a": [1, 2]},
            "application/x-www-form-urlencoded",
            "a=1,2",
        ),
    ],
)
def test_bodies(received, operation, arguments, content_type, body):
    asked = received(operation, arguments)
    assert (asked.headers["Content-Type"], asked.body.decode()) == (content_type, body)


def test_bodies_of_version_2(received):
    definitions = {"Page«a/b»": {"properties": {"a": {"type": "string", "x-nullable": True}}}}
    whole = [parameter("pet", "body", {"$ref": "#/definitions/Page«a/b»"})]
    assert received({"parameters": whole}, {"a": None}, definitions=definitions, **SWAGGER).body == b'{"a":null}'
    fields = [{"name": "a", "in": "formData", **TEXT}]
    assert parse_qsl(received({"parameters": fields}, {"a": "&"}, **SWAGGER).body) == [(b"a", b"&")]
    fields.append({"name": "f", "in": "formData", "type": "file"})
    assert b'name="f"; filename="f"' in received({"parameters": fields}, {"f": "x"}, **SWAGGER).body


def test_the_parts_of_a_body_become_arguments():
    schemas = {
        "Id": {"type": "integer", "readOnly": True},
        "Base": {"properties": {"id": ref("Id"), "name": TEXT}, "required": ["id", "name"]},
        "Pet": {"allOf": [ref("Base"), {"properties": {"name": {"maxLength": 2}, "age": {"required": True}}}]},
    }
    definition = defined(taking(ref("Pet")), schemas=schemas)
    assert list(definition.parameters["properties"]) == definition.parameters["required"] == ["name", "age"]
    assert [fits(definition, {"name": each, "age": 1}) for each in ("ab", "abc", 1)] == [True, False, False]


def test_an_optional_body_with_required_fields_can_be_left_out(received):
    operation = taking({"properties": {"a": TEXT}, "required": ["a"]})
    operation["requestBody"]["required"] = False
    assert received(operation, {}).body == b""
    assert not fits(defined(operation), {"body": {}})


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"type": "string", "enum": ["a"], "nullable": True}, None, "b"),
        ({"allOf": [ref("Text")], "nullable": True}, None, 1),
        ({"type": ["string", None]}, None, 1),
        ({**ref("Text"), "maxLength": 1}, "a", "ab"),
        ({"type": "number", "minimum": 0, "exclusiveMinimum": True}, 0.1, 0),
        ({"type": "number", "maximum": "5", "exclusiveMaximum": False}, 5, 6),
        ({"type": "number", "exclusiveMinimum": 1, "multipleOf": 0.01}, 19.99, 1),
        ({"type": "string", "enum": [1, True]}, "true", 1),
        ({"type": "Long", "enum": ["1"]}, 1, "1"),
        ({"type": "array", "enum": ["a"], "items": {"enum": ["a"]}}, ["a"], ["b"]),
        ({"type": "array", "items": [TEXT]}, ["a"], [1]),
        ({"type": "string", "pattern": r"^\p{L}+$"}, "风", 1),
        ({"type": "string", "pattern": "^[[:alpha:]]+$"}, "ab", 1),
        ({"pattern": r"^(?<a>.)\k<a>$"}, "aa", "ab"),
        ({"properties": {"a": {"required": True}, "b": {"required": True, "readOnly": True}}}, {"a": 1}, {}),
        ({"allOf": [{"properties": {"b": {"readOnly": True}}}, {"required": ["a", "b"]}]}, {"a": 1}, {}),
        ({"properties": {"$ref": TEXT, "enum": ref("Text")}}, {"$ref": "a", "enum": "b"}, {"enum": 1}),
        ({"type": "array", "items": ref("Missing")}, [1], 1),
        ({"type": "array", "items": ref("Loop")}, [1], 1),
        (ref("Pet"), {"name": "a", "lives": 9}, {"name": "a"}),
        (ref("Cat"), {"name": "a", "lives": 9}, {"lives": 9}),
    ],
)
def test_schemas_keep_their_meaning(schema, good, bad):
    schemas = {
        "Text": TEXT,
        "Loop": ref("Loop"),
        "Pet": {"required": ["name"], "oneOf": [ref("Cat")]},
        "Cat": {"allOf": [ref("Pet"), {"required": ["lives"]}]},
    }
    definition = defined(taking({"properties": {"v": schema}}), schemas=schemas)
    assert (fits(definition, {"v": good}), fits(definition, {"v": bad})) == (True, False)


def test_a_cycle_is_kept_with_only_what_it_needs():
    tree = {"properties": {"name": ref("Name"), "children": {"type": "array", "items": ref("Tree")}}}
    definition = defined(taking({"items": ref("Tree")}), schemas={"Tree": tree, "Name": TEXT, "Other": TEXT})
    assert list(definition.parameters["$defs"]) == ["Tree"]
    trees = [{"body": [{"children": [{"children": [{"name": each}]}]}]} for each in ("a", 1)]
    assert [fits(definition, each) for each in trees] == [True, False]


def test_schemas_that_double_at_each_step_stay_small():
    schemas = {f"S{step}": {"properties": dict.fromkeys("ab", ref(f"S{step + 1}"))} for step in range(40)}
    responses = {"200": taking(ref("S0"))["requestBody"]}
    definition = defined({**taking(ref("S0")), "responses": responses}, schemas=schemas)
    assert len(json.dumps(definition.dump())) < 10_000


def test_the_output_is_lenient():
    fields = {"id": INTEGER, "state": {"type": "string", "enum": ["on"]}, "tags": {"anyOf": [LIST, {"type": "null"}]}}
    pet = {"type": "object", "properties": fields, "required": ["id"], "additionalProperties": False}
    components = {"responses": {"pet": taking({"allOf": [pet]})["requestBody"]}}
    output = defined({"responses": {"2XX": {"$ref": "#/components/responses/pet"}}}, components=components).output
    assert list(output["properties"]) == ["id", "state", "tags"]
    for answer in (None, "done", {}, {"id": "7", "state": "new", "tags": None, "more": 1}):
        assert misfits(answer, output) == ""
    assert misfits({"tags": {}}, output)


@pytest.mark.parametrize(
    ("scheme", "auth"),
    [
        ({"type": "apiKey", "in": "query", "name": "k"}, Auth(type="key", where="query", name="k")),
        ({"type": "apiKey", "in": "header", "name": "K"}, Auth(type="key", name="K")),
        ({"type": "apiKey", "in": "cookie", "name": "k"}, Auth(type="key", name="Cookie")),
        ({"type": "http", "scheme": "Bearer"}, Auth(type="bearer")),
        ({"type": "oauth2"}, Auth(type="bearer")),
        ({"type": "basic"}, Auth(type="basic")),
        ({"type": "http", "scheme": "digest"}, Auth()),
    ],
)
def test_security_schemes(scheme, auth):
    parameters = [parameter("k", scheme["in"], required=True)] if "in" in scheme else []
    paths = {"/a": {"get": {"parameters": parameters}, "put": {"security": []}}}
    document = read(paths, security=[{}, {"s": []}], components={"securitySchemes": {"s": scheme}})
    assert [document.auth, *(each.definition.auth for each in document.operations)] == [auth, auth, Auth()]
    assert document.operations[0].definition.parameters["properties"] == {}


def test_a_credential_declared_as_a_parameter_is_no_argument(received):
    operation = {"parameters": [parameter("Access-Token", "header", required=True)]}
    assert received(operation, {}).headers["Access-Token"] == "s3cret"


@pytest.mark.parametrize(
    ("root", "item", "url"),
    [
        ({"servers": [{"url": "http://a.test:{p}/", "variables": {"p": {"default": 81}}}]}, {}, "http://a.test:81/a"),
        ({"servers": [{"url": "http://a.test"}]}, {"servers": [{"url": "http://b.test"}]}, "http://b.test/a"),
        ({"servers": [{"url": "wss://a.test"}, {"url": "../v2"}]}, {}, "http://docs.test/v2/a"),
        ({}, {}, "http://docs.test/a"),
        ({**SWAGGER, "host": "a.test", "basePath": "/v/", "schemes": ["http", "https"]}, {}, "https://a.test/v/a"),
        ({**SWAGGER, "basePath": "v2"}, {}, "http://docs.test/v2/a"),
    ],
)
def test_servers(root, item, url):
    document = read({"/a": {"get": {}, **item}}, "", "http://docs.test/api/spec.json?key=1", **root)
    assert (document.operations[0].definition.http.url, document.base_url + "/a") == (url, url)


def test_without_a_server_the_base_url_is_asked_for():
    with pytest.raises(Problem, match="base URL"):
        read({"/a": {"get": {}}}, "")


def test_names_are_valid_distinct_and_independent_of_order():
    identifiers = ["find pet by id", "list", "List", "查询v2", "2fa", "x" * 99, "x" * 98, 7, None]
    paths = {f"/p{index}/{{id}}": {"get": {"operationId": each}} for index, each in enumerate(identifiers)}
    paths |= {"/宠物": {"get": {}}, "/商品": {"get": {}}}
    names, backwards = (
        {op.key: op.name for op in read(each).operations} for each in (paths, dict([*paths.items()][::-1]))
    )
    assert names == backwards
    assert len({name.lower() for name in names.values() if NAME.fullmatch(name)}) == len(paths)
    assert (names["GET /p0/{id}"], names["GET /p8/{id}"]) == ("find_pet_by_id", "get_p8_by_id")


def test_a_bad_operation_is_skipped_and_nothing_is_fetched(web):
    bad = {
        "get": {"parameters": [{"$ref": web.url + "/common.json#/id"}]},
        "put": taking(ref("Missing")),
        "post": {"parameters": "id"},
        "patch": {"parameters": [parameter("a b", "header")]},
        "head": {"parameters": [{"in": "query"}]},
        "delete": None,
        "trace": {},
    }
    good = {"get": {"responses": {"200": {"$ref": web.url}}}}
    document = read({"/bad": bad, "/far": {"$ref": "far.yaml"}, "/good": good, "x-note": {"get": {}}})
    reasons = {each.key: each.reason for each in document.skipped}
    assert [each.key for each in document.operations] == ["GET /good"]
    assert set(reasons) == {"/far", *(f"{method.upper()} /bad" for method in bad)}
    assert "not fetched" in reasons["GET /bad"]
    assert not web.asked


YAML = """
swagger: 2.0
info: {title: 风扇店}
x-query: &query {in: query, type: string}
paths:
  /a:
    get:
      summary: 查询开关
      tags: [2024]
      parameters:
        - {<<: *query, name: on, enum: [on, no, 2026-01-01, 010]}
      responses:
        200: {schema: {properties: {1: {type: boolean}}}}
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_yaml_is_read_as_written(encoding):
    document = read_document(YAML.encode(encoding), BASE)
    (operation,) = document.operations
    assert (document.title, operation.summary, operation.tags) == ("风扇店", "查询开关", ["2024"])
    assert operation.definition.parameters["properties"]["on"]["enum"] == ["on", "no", "2026-01-01", "010"]
    assert list(operation.definition.output["properties"]) == ["1"]


@pytest.mark.parametrize("data", [b"", b"[]", b"<html>", b"\xff\xd8\xff\0", b"swagger: '1.2'", b"openapi: 3.1.0"])
def test_other_files_are_refused(data):
    with pytest.raises(Problem):
        read_document(data, BASE)


def test_limits(monkeypatch):
    bomb = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    for data in (b" " * (reading.MAX_BYTES + 1), bomb.encode()):
        with pytest.raises(TooLarge):
            read_document(data, BASE)
    with pytest.raises(TooLarge, match="operations"):
        read({f"/{n}": {"get": {}} for n in range(reading.MAX_OPERATIONS + 1)})
    monkeypatch.setattr(reading, "MAX_SECONDS", -1)
    with pytest.raises(TooLarge, match="too long"):
        read({"/a": {"get": {}}})
