import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import AuditEntry
from apps.core.yamls import read_yaml, write_yaml
from apps.tools.actions import grant
from apps.tools.files import FORMAT, import_file
from apps.tools.models import Registration, Sample
from apps.tools.samples.actions import add_samples
from tests.console.pages import words
from tests.console.test_editor import RICH

FILE = """\
format: adsteward-tools/1
tools:
- name: stock
  tags: [no, 2026]
  definition:
    kind: http
    label: 查库存
    description:
    http: {url: "https://erp.example.com/stock"}
    parameters:
      properties:
        country: {enum: [NO, on], default: 2026-01-01}
  samples:
  - {text: 还有货吗}
  - {text: 库存多少, origin: model}
- name: second
  definition: {kind: python, code: "def run(arguments, context): return 1"}
"""


def upload(text, encoding="utf-8"):
    return SimpleUploadedFile("tools.yaml", text.encode(encoding))


def test_an_export_imports_as_the_same_tools_without_secrets_or_members(api, operator, stranger, advertiser, make):
    tool = make("rich", secret="s3cret-value", positive=["no"], negative=["1e3"], tags=["erp"], **RICH)
    make("code", calls=["rich"], code="def run(arguments, context):\n\treturn '😀' \n", limits={"seconds": 3})
    add_samples(operator, tool, Sample.Kind.POSITIVE, ["生成的"], Sample.Origin.MODEL)
    grant(operator, tool, roles=["operator"], member_ids=[advertiser.id])
    ours, theirs = api(operator), api(stranger)

    exported = ours.get("/tool-files").text
    assert not [each for each in ("s3cret", *tool.secrets.values(), str(advertiser.id)) if each in exported]
    imported = {each["name"]: each for each in theirs.upload("/tool-files", upload(exported)).json()["tools"]}

    assert (imported["rich"]["outcome"], imported["rich"]["needs_credential"]) == ("created", True)
    for name in ("rich", "code"):
        old, new = (each.get(f"/tools/{name}/versions/1").json()["definition"] for each in (ours, theirs))
        assert (new, theirs.get(f"/tools/{name}").json()["state"]) == (old, "draft")
    assert theirs.get("/tool-files").text == exported
    assert {each["outcome"] for each in ours.upload("/tool-files", upload(exported)).json()["tools"]} == {"unchanged"}


def test_a_typed_file_in_gbk_keeps_its_words(page, scoped):
    assert "stock Draft v1 2" in words(page.post("/tools/import/", {"file": upload(FILE.replace("\n", "\r\n"), "gbk")}))
    tool = Registration.objects.get(name="stock")
    assert (tool.label, tool.tags) == ("查库存", ["no", "2026"])
    country = tool.release.latest.content["parameters"]["properties"]["country"]
    assert country == {"enum": ["NO", "on"], "default": "2026-01-01"}
    assert dict(tool.samples.values_list("origin", "approved")) == {"imported": True, "model": False}


def test_an_import_changes_nothing_of_a_published_tool_but_its_draft_and_samples(api, operator, make):
    make("stock")
    [stock, _second] = api(operator).upload("/tool-files", upload(FILE)).json()["tools"]
    assert (stock["outcome"], stock["version"], stock["access_differs"]) == ("new_version", 2, True)
    after = api(operator).get("/tools/stock").json()
    assert (after["stable"], after["tags"]) == (1, ["controller_agent"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("kind: python", "kind: perl", "Tool second: kind:"),
        ("- name: second", "- name: reply", "Tool reply: The name reply is taken"),
        ("- name: second", "- name: stock", "“stock” is there twice"),
        ("- name: second", "- nam: second", "Tool 2: name: Field required"),
        ("- name: second", "- name: second\n  roles: [boss]", "Tool second: A tool can be granted"),
        ("- name: second", "- name: third\n- name: second", "Tool third: it needs"),
        ("origin: model", "origin: me", "Tool stock: samples.1.origin:"),
        ("tools/1", "tools/2", "format is adsteward-tools/2"),
        ("format: adsteward-tools/1", "openapi: 3.1.0", "OpenAPI"),
        ("format: adsteward-tools/1", "", "has the line"),
    ],
)
def test_one_fault_stops_the_whole_import_and_is_named(api, operator, scoped, old, new, cause):
    response = api(operator).upload("/tool-files", upload(FILE.replace(old, new)))
    assert (response.status_code, cause in response.json()["detail"]) == (400, True), response.json()
    assert not Registration.objects.exclude(kind="built_in").exists()


def test_many_tools_take_no_more_queries_than_few(operator, scoped):
    def queries(stem, count, label):
        definition = {"kind": "http", "label": label, "http": {"url": "https://erp.example.com/stock"}}
        entry = {"roles": ["operator"], "definition": definition, "samples": [{"text": label}]}
        tools = [{"name": f"{stem}{number}", **entry} for number in range(count)]
        with CaptureQueriesContext(connection) as sent:
            import_file(operator, upload(write_yaml({"format": FORMAT, "tools": tools})))
        return len(sent)

    queries("first", 1, "old")
    assert queries("many", 12, "old") == queries("few", 2, "old")
    assert queries("many", 12, "new") == queries("few", 2, "new")
    connection.check_constraints()
    tool = Registration.objects.get(name="many11")
    assert (tool.label, tool.roles, tool.release.latest.number, tool.samples.count()) == ("new", ["operator"], 2, 2)
    logged = AuditEntry.objects.filter(target_id=tool.id).order_by("created_at").values_list("action", flat=True)
    assert list(logged) == ["tool.create", "tool.save", "tool.grant", "tool.save"]


def test_the_ticked_tools_are_exported(page, make):
    tool, _other = make("stock"), make("other")
    response = page.post("/tools/export/", {"ids": [tool.id]})
    assert 'filename="stock.yaml"' in response["Content-Disposition"]
    assert [each["name"] for each in read_yaml(response.content)["tools"]] == ["stock"]
    assert page.get("/tools/export/?ids=x").status_code == 422
