import pytest

from apps.accounts.models import AuditEntry
from apps.releases.models import Version
from apps.tools.models import Registration


def returning(value):
    return {"kind": "python", "code": f"def run(arguments, context):\n    return {value!r}\n"}


@pytest.fixture
def ops(api, operator, scoped):
    return api(operator)


def output(ops, name="tool", **more):
    return ops.post(f"/tools/{name}/call", more).json()["output"]


def test_a_tool_goes_from_draft_to_deletion(ops):
    def state():
        found = ops.get("/tools/tool").json()
        return found["state"], found["stable"], found["latest"]

    ops.post("/tools", {"name": "tool", **returning(1)})
    assert (state(), output(ops)) == (("draft", None, 1), 1)
    ops.post("/tools/tool/publish")
    ops.post("/tools/tool/versions", returning(2))
    assert (state(), output(ops), output(ops, version=2)) == (("published", 1, 2), 1, 2)
    ops.post("/tools/tool/publish")
    ops.post("/tools/tool/versions", {**returning(3), "publish": True})
    assert [ops.post("/tools/tool/rollback").json().get("stable") for _ in range(3)] == [2, 1, None]
    ops.post("/tools/tool/offline")
    assert state() == ("offline", None, 3)
    assert ops.post("/tools/tool/rollback").json()["stable"] == 1
    assert ops.delete("/tools/tool").status_code == 204
    assert not Version.objects.exists()
    assert {"tool.create", "tool.roll_back", "tool.delete"} <= set(AuditEntry.objects.values_list("action", flat=True))


def test_saving_the_same_adds_nothing_and_a_stale_edit_is_refused(ops):
    ops.post("/tools", {"name": "tool", **returning(1)})
    assert ops.post("/tools/tool/versions", returning(1)).json()["number"] == 1
    assert ops.post("/tools/tool/versions", {**returning(2), "based_on": 1}).json()["number"] == 2
    assert ops.post("/tools/tool/versions", {**returning(3), "based_on": 1}).status_code == 409


def test_fields_keep_their_order(ops):
    parameters = {"type": "object", "properties": {"longer": {}, "z": {}, "ab": {}}}
    ops.post("/tools", {"name": "tool", **returning(1), "parameters": parameters})
    assert list(ops.get("/tools/tool").json()["parameters"]["properties"]) == ["longer", "z", "ab"]


def http(url="https://example.com/a", **more):
    return {"kind": "http", "code": "", "http": {"url": url, **more}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "查询"}, "Latin letters"),
        ({"name": "recall"}, "taken"),
        ({"name": "query_reports"}, "taken"),
        ({"code": "def run(:"}, "Line 1: SyntaxError"),
        ({"code": "x = 1"}, "define the function run"),
        ({"calls": ["nothing"]}, "not published: nothing"),
        ({"calls": ["tool"]}, "lead back to itself"),
        ({"kind": "http"}, "needs “http”"),
        ({"parameters": {"type": "thing"}}, "not a valid JSON Schema"),
        ({"parameters": {"type": "array"}}, "of type object"),
        ({"parameters": {"properties": {"a": {"pattern": "("}}}}, "not a valid JSON Schema"),
        ({"output": {"$ref": "https://example.com/schema"}}, "not in it"),
        ({"samples": {"positive": ["Hi"], "negative": ["hi"]}}, "two kinds"),
        ({"tags": ["a" * 51]}, "50 characters"),
        (http("file:///notes"), "http://"),
        (http("https://example.com:port/"), "http://"),
        (http("https://{host}/a"), "stand for the server"),
        (http("https://me:pw@example.com/"), "cannot hold a password"),
        (http("https://example.com/?api_key=abc"), "looks like a secret"),
        (http(headers={"authorization": "Bearer abc"}), "looks like a secret"),
        (http(headers={"Host": "other"}), "name of a header"),
        (http(places={"id": {"where": "path"}}), "no placeholder"),
        ({**http(), "auth": {"type": "bearer"}}, "No credential is saved"),
    ],
)
def test_a_bad_tool_is_refused_with_its_cause_and_leaves_nothing(ops, change, cause):
    response = ops.post("/tools", {"name": "tool", **returning(1), "publish": True, **change})
    assert 400 <= response.status_code < 500
    assert cause in response.json()["detail"]
    assert not Registration.objects.exclude(kind="built_in").exists()


def test_a_placeholder_becomes_a_required_argument(ops):
    made = ops.post("/tools", {"name": "tool", **http("https://example.com/orders/{id}", method="get")}).json()
    assert (made["parameters"]["required"], made["writes"]) == (["id"], False)


def test_a_tool_in_use_says_so_before_it_goes(ops, make):
    make("inner")
    make("outer", calls=["inner"])
    for response in (ops.post("/tools/inner/offline"), ops.delete("/tools/inner")):
        assert (response.status_code, "outer" in response.json()["detail"]) == (409, True)
    assert ops.get("/tools/inner").json()["state"] == "published"
    assert ops.post("/tools/inner/offline?force=true").json()["state"] == "offline"


def test_code_writes_as_long_as_any_tool_that_it_reaches_does(ops, make):
    make("leaf", http={"url": "https://example.com/a"})
    make("middle", calls=["leaf"], writes=False)
    make("top", calls=["middle"])
    assert not ops.get("/tools/top").json()["writes"]
    ops.post("/tools/leaf/versions", {**http(method="POST"), "publish": True})
    assert ops.get("/tools/top").json()["writes"]
    ops.post("/tools/leaf/rollback")
    assert not ops.get("/tools/top").json()["writes"]


def test_built_in_tools_are_listed_and_take_tags_but_no_versions(ops, make):
    make("mine", tags=["Billing"], description="Invoices")
    assert {"query_reports", "mine"} <= {each["name"] for each in ops.get("/tools").json()["items"]}
    for query in ({"tag": "BILLING"}, {"q": "invoice"}, {"kind": "python"}):
        assert [each["name"] for each in ops.get("/tools", query).json()["items"]] == ["mine"]
    assert ops.patch("/tools/query_reports", {"tags": ["data_agent", "x"]}).json()["tags"] == ["data_agent", "x"]
    assert ops.delete("/tools/query_reports").status_code == 409


def test_a_grant_cannot_name_another_organisations_member(ops, make, stranger):
    make("tool")
    assert ops.patch("/tools/tool", {"member_ids": [str(stranger.id)]}).status_code == 400
