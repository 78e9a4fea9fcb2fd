import json
from copy import deepcopy

import pytest
from django.urls import reverse

from apps.tools.actions import save_version
from apps.tools.definition import define
from apps.tools.models import Registration
from tests.console.pages import add, change, filled, remove, words

URL = "https://erp.example.com/stock/{sku}"
RICH = {
    "description": " Two\r\nlines \n",
    "http": {
        "method": "POST",
        "url": URL,
        "headers": {"X-Shop": " a: b"},
        "places": {
            "unlisted": {"where": "cookie"},
            "tags": {"where": "query", "style": "pipeDelimited", "explode": False},
            "shop": {"where": "header", "name": "X-Org"},
            "sku": {"where": "path"},
        },
    },
    "parameters": {
        "required": ["unlisted", "tags", "sku"],
        "properties": {
            "sku": {"type": ["string", "integer"], "title": "Two\nlines", "x-own": 1},
            "tags": {"type": "array", "items": {"enum": [" a", "", None], "type": "string"}, "uniqueItems": True},
            "when": {"type": "string", "format": "date-time", "default": None},
            "size": {"anyOf": [{"type": "integer", "minimum": 1, "multipleOf": 2}, {"type": "null"}], "title": "Size"},
            "tree": {"$ref": "#/$defs/Node", "description": "A tree"},
            "either": {"oneOf": [{"type": "string"}, {"type": "object"}]},
            " odd.name ": True,
            "anything": {"type": "array", "items": True, "default": [1.0]},
        },
        "additionalProperties": False,
        "$defs": {
            "Node": {"type": "object", "properties": {"leaf": {"type": "number"}, "next": {"$ref": "#/$defs/Node"}}}
        },
    },
    "output": {"type": "array", "items": {"type": "object", "properties": {"left": {"type": "integer"}}}},
    "context": {"shop": "organisation"},
    "constants": {"version": "2", "flags": [1, "a"], "nothing": None, "padded": " x\n"},
    "response": {"ok_path": "code", "ok_value": "0", "fields": {"a: b": "c"}},
    "auth": {"type": "key", "where": "query", "name": "k"},
}


def latest(tool):
    return tool.release.versions.order_by("number").last()


@pytest.fixture
def edit(page):
    """`edit(tool, typing)` opens the editor, lets `typing` change what it would send, and saves."""

    def save(tool, typing=lambda data: None, do="save"):
        data = filled(page.get(url := reverse("tools:edit", args=[tool.id])))
        typing(data)
        return page.post(url, {**data, "do": do})

    return save


def test_a_tool_is_registered_field_by_field(page, scoped):
    data = filled(page.get("/tools/new/")) | {"name": "stock", "url": URL, "method": "POST", "tags": "ERP， 库存"}
    data |= {"samples": "Any left?\r\n\r\n还有货吗", "headers": "Accept-Language：zh", "writes": "false"}
    data |= {
        "auth_type": "bearer",
        "secret": "s3cret-value",
        "ok_path": "code",
        "ok_value": "0",
        "output-type": "object",
    }
    add(data, "input", "sku", required="on", pattern="^A", description="The article")
    add(data, "input", "day", type="date", where="query", sent_as="d")
    add(data, "input", "size", type="integer", choices="1\r\n２", default="2", least="1", most="1,000")
    add(
        data, add(data, "input", "lines", type="array", items="object", most="3"), "count", type="number", required="on"
    )
    add(data, "input", "shop", filler="organisation", where="header", sent_as="X-Shop")
    add(data, "input", "v", filler="constant", type="integer", constant="2")
    add(data, "input", "")
    add(data, "output", "left", type="boolean")

    assert page.post("/tools/new/", {**data, "do": "publish"}).status_code == 302

    tool = Registration.objects.get(name="stock")
    content = latest(tool).content
    line = {"type": "object", "properties": {"count": {"type": "number"}}, "required": ["count"]}
    assert content["parameters"] == {
        "type": "object",
        "properties": {
            "sku": {"type": "string", "description": "The article", "pattern": "^A"},
            "day": {"type": "string", "format": "date"},
            "size": {"type": "integer", "enum": [1, 2], "minimum": 1, "maximum": 1000, "default": 2},
            "lines": {"type": "array", "items": line, "maxItems": 3},
        },
        "required": ["sku"],
    }
    assert content["output"] == {"type": "object", "properties": {"left": {"type": "boolean"}}}
    assert (content["context"], content["constants"]) == ({"shop": "organisation"}, {"v": 2})
    assert {name: (each["where"], each["name"]) for name, each in content["http"]["places"].items()} == {
        "day": ("query", "d"),
        "shop": ("header", "X-Shop"),
    }
    assert (content["http"]["headers"], content["response"]["ok_value"]) == ({"Accept-Language": "zh"}, 0)
    assert (tool.state, tool.writes, tool.tags) == ("published", False, ["controller_agent", "erp", "库存"])
    assert (tool.samples.count(), list(tool.sealed)) == (2, ["https://erp.example.com"])


@pytest.mark.parametrize(
    "definition",
    [
        RICH,
        {"rpc": {"url": "https://erp.example.com/rpc", "method": "a.b", "by_position": True}, "writes": False},
        {"mcp": {"url": "https://erp.example.com/mcp", "tool": "a"}},
        {"code": "\ndef run(arguments, context):\r\n\treturn 1  \n\n", "calls": ["gone"], "writes": True},
        {"parameters": {"properties": {f"f{n}": {"type": "string"} for n in range(201)}}, "constants": {"a": 1}},
    ],
    ids=["http", "rpc", "mcp", "python", "wide"],
)
def test_saving_without_a_change_adds_no_version_by_either_tab(page, make, definition):
    tool = make("same", publish=False, **deepcopy(definition))
    url = reverse("tools:edit", args=[tool.id])
    data = filled(page.get(url))
    assert page.post(url, {**data, "do": "save"}).status_code == 302
    as_yaml = filled(page.post(url, {**data, "do": "switch"}))
    assert page.post(url, {**as_yaml, "do": "save"}).status_code == 302
    assert latest(tool).number == 1


def test_a_change_leaves_all_that_the_form_cannot_show(make, edit):
    tool = make("rich", publish=False, **deepcopy(RICH))
    expected = latest(tool).content

    def typing(data):
        change(data, "size", most="8")
        change(data, "leaf", description="A leaf")
        change(data, "tags", name="labels", choices="a\r\nb")
        remove(data, "when")
        data["input"].insert(0, data["input"].pop(1))

    assert edit(tool, typing).status_code == 302

    fields = expected["parameters"]["properties"]
    fields["size"]["anyOf"][0]["maximum"] = 8
    fields["tree"] = {"description": "A tree", **deepcopy(expected["parameters"]["$defs"]["Node"])}
    fields["tree"]["properties"]["leaf"]["description"] = "A leaf"
    fields["labels"] = fields.pop("tags")
    fields["labels"]["items"]["enum"] = ["a", "b", None]
    del fields["when"]
    expected["parameters"]["required"] = ["labels", "sku", "unlisted"]
    expected["http"]["places"]["labels"] = expected["http"]["places"].pop("tags")
    assert latest(tool).content == expected
    assert list(latest(tool).content["parameters"]["properties"])[:3] == ["labels", "sku", "size"]


def test_a_new_type_drops_the_old_ones_rules(make, edit):
    old = {"type": ["string", "null"], "title": "N", "pattern": "^1", "format": "uuid"}
    tool = make("echo", parameters={"properties": {"n": old}})
    edit(tool, lambda data: change(data, "n", type="integer"))
    assert latest(tool).content["parameters"]["properties"]["n"] == {"type": ["integer", "null"], "title": "N"}


def test_faults_are_named_and_the_form_keeps_all_but_the_secret(page, scoped):
    data = filled(page.get("/tools/new/")) | {"name": ["stock"], "url": [URL], "headers": ["no colon"]}
    add(data, "input", "a", type="integer", default="many")
    add(data, "input", "b", pattern="(")
    add(data, "input", "c", least="5", most="2")
    add(data, "input", "d", choices="x", default="y")
    add(data, "input", "", description="Nameless")
    add(data, "input", "e", filler="constant", type="number")
    nest = add(data, "input", "f", type="object")
    add(data, nest, "twin")
    add(data, nest, "twin")

    response = page.post("/tools/new/", {**data, "secret": "s3cret-value", "do": "save"})

    faults = words(response, ".errorlist, .alert.error")
    for cause in (
        "name: value",
        "“many” is not a whole",
        "regular expression",
        "range is empty",
        "not one of",
        "a name",
    ):
        assert cause in faults
    assert "“” is not a number" in faults
    assert "“twin” is there twice" in faults
    kept = filled(response)
    assert all(kept[name] == value for name, value in data.items() if name != "csrfmiddlewaretoken")
    assert "s3cret" not in response.text
    assert not Registration.objects.filter(name="stock").exists()


def test_a_closed_gate_saves_nothing_and_keeps_the_code(make, edit):
    tool = make("echo")
    response = edit(tool, lambda data: data.update(code="def run(:"), "publish")
    assert "Line 1" in words(response, ".alert.error")
    assert (filled(response)["code"], latest(tool).number) == (["def run(:"], 1)


def test_a_blank_credential_keeps_the_saved_one(make, edit):
    tool = make("stock", http={"url": URL}, auth={"type": "bearer"}, secret="s3cret-value")
    before = dict(tool.secrets)
    edit(tool, lambda data: data.update(label="Stock"), "publish")
    tool.refresh_from_db()
    assert (tool.secrets, tool.label) == (before, "Stock")
    response = edit(tool, lambda data: data.update(url="https://other.example.com/"), "publish")
    assert "No credential is saved for https://other.example.com" in words(response)


def test_a_concurrent_edit_is_shown_before_it_can_be_overwritten(page, make, edit, operator):
    tool = make("stock", http={"url": URL})

    def typing(data):
        save_version(operator, tool, define({"kind": "http", "http": {"url": URL}, "label": "Theirs"}))
        data["description"] = "Mine"

    response = edit(tool, typing)
    assert "Version 2 was saved while you were editing" in words(response)
    assert "label: Theirs" in words(response, ".diff .removed")
    page.post(reverse("tools:edit", args=[tool.id]), {**filled(response), "do": "save"})
    assert (latest(tool).number, latest(tool).content["description"]) == (3, "Mine")


def test_what_was_typed_goes_along_between_the_tabs(page, scoped):
    data = filled(page.get("/tools/new/")) | {"name": "stock", "label": "no"}
    as_yaml = filled(page.post("/tools/new/", {**data, "do": "switch"}))
    assert "label: 'no'" in as_yaml["yaml"][0]
    assert "must begin with http" in words(page.post("/tools/new/", {**as_yaml, "do": "switch"}))

    as_yaml["yaml"] = as_yaml["yaml"][0].replace("url: ''", f"url: {URL}") + "output: {minProperties: 1}"
    again = filled(page.post("/tools/new/", {**as_yaml, "do": "switch"}))
    assert (again["name"], again["label"], again["input-0-name"]) == (["stock"], ["no"], ["sku"])
    page.post("/tools/new/", {**again, "do": "save"})
    assert latest(Registration.objects.get(name="stock")).content["output"] == {"minProperties": 1}


def test_fields_reordered_as_yaml_stay_so_in_the_form(page, make, edit):
    tool = make("echo", parameters={"properties": {"a": {}, "b": {}}})
    url, as_yaml = reverse("tools:edit", args=[tool.id]), filled(edit(tool, do="switch"))
    swapped = as_yaml["yaml"][0].replace("a: {}\r\n    b: {}", "b: {}\r\n    a: {}")
    page.post(url, {**filled(page.post(url, {**as_yaml, "yaml": swapped, "do": "switch"})), "do": "save"})
    assert list(latest(tool).content["parameters"]["properties"]) == ["b", "a"]


@pytest.mark.parametrize(
    "posted", [{"base": "{"}, {"base": json.dumps({"kind": 1})}, {"yaml": "- 1"}, {"input": "x-y"}]
)
def test_a_garbled_form_is_refused(page, scoped, posted):
    assert page.post("/tools/new/", {"name": "stock", "do": "save", **posted}).status_code in (200, 400)
    assert not Registration.objects.filter(name="stock").exists()
