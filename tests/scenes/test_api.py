import pytest
from django.db import OperationalError

from apps.accounts.models import AuditEntry
from apps.scenes import live
from apps.scenes.models import Render, Scene
from tests.scenes.conftest import returning

AT = "/cards/scenes/top"
GOOD, FRAGILE = returning("{'title': str(data['name'])}"), returning("{'title': data['name'].strip()}")


@pytest.fixture
def client(api, operator):
    client = api(operator)
    schema = {"type": "object", "required": ["title"]}
    examples = [{"input": {"name": "甲"}, "expected": {"title": "甲"}}]
    assert client.post("/cards/scenes", {"name": "top", "schema": schema, "examples": examples}).status_code == 201
    assert release(client, GOOD, 100).json()["stable"] == 1
    return client


def release(client, code, percent):
    version = client.post(f"{AT}/versions", {"code": code}).json()["version"]
    return client.post(f"{AT}/release", {"version": version, "percent": percent})


def render(client, data, key="k"):
    return client.post(f"{AT}/render", {"input": data, "key": key}).json()


def test_a_failing_canary_is_covered_rolled_back_and_then_kept_out(client):
    assert release(client, FRAGILE, 90).json()["canary"] == 2
    answers = [render(client, {"name": 618}, key) for key in range(25)]
    assert {(each["card"]["title"], each["version"]) for each in answers} == {("618", 1)}
    assert "stable" in {each["fallback"] for each in answers}
    assert client.get(AT).json()["canary"] is None
    assert release(client, FRAGILE + "# again\n", 50).status_code == 409
    canary, stable = client.get(f"{AT}/renders").json()["items"]
    assert (stable["renders"], stable["stood_in"]) == (25, canary["failures"])


def test_a_canary_that_left_a_required_field_out_is_kept_out(client):
    latest = client.patch(AT, {"required": ["title"]}).json()["latest"]
    client.post(f"{AT}/release", {"version": latest, "percent": 100})
    for key in range(6):
        render(client, {"name": "丙"}, key)
    forgetful = returning("{'title': data['name'].replace('乙', '')}")
    assert release(client, forgetful, 99).status_code == 200
    assert {render(client, {"name": "乙"}, key)["card"]["title"] for key in range(12)} == {"乙"}
    assert client.get(AT).json()["canary"] is None
    assert "Required fields are empty: title" in release(client, forgetful, 50).json()["detail"]


@pytest.mark.parametrize(("data", "status"), [({"name": 618}, 409), ({"neither": "can"}, 200)])
def test_a_canary_is_not_promoted_past_an_input_that_it_alone_failed(client, scoped, data, status):
    release(client, FRAGILE, 99)
    for key in range(4):
        render(client, data, key)
    release_id = Scene.objects.get(name="top").release_id
    assert client.patch(f"/releases/{release_id}/canary", {"percent": 100}).status_code == status


def test_a_refusal_gives_each_fault_once(client):
    render(client, {"name": "乙"})
    assert release(client, returning("1 / 0"), 100).json()["detail"].count("ZeroDivisionError") == 1


def test_restoring_a_draft_is_audited_as_its_approval(client, scoped):
    client.post(f"{AT}/versions", {"code": FRAGILE})
    assert client.post(f"{AT}/restore", {"version": 2}).json()["stable"] == 2
    assert AuditEntry.objects.filter(action="scene.release").count() == 2


def test_a_name_may_begin_with_a_digit(client):
    assert client.post("/cards/scenes", {"name": "618大促"}).status_code == 201
    assert client.get("/cards/scenes/618大促").json()["name"] == "618大促"


def test_the_default_card_is_the_last_resort(client):
    answer = render(client, {"other": "乙"})
    assert (answer["version"], answer["fallback"]) == (None, "default")
    assert answer["card"]["blocks"][0]["items"] == [["other", "乙"]]
    (kept,) = client.get(f"{AT}/inputs", {"failed": True}).json()["items"]
    assert (kept["cause"], kept["failed_version"]) == ("missing_key", 1)
    assert client.delete(f"{AT}/inputs/{kept['id']}").status_code == 204


def test_a_version_that_has_served_can_always_come_back(client, scoped):
    render(client, {})
    assert release(client, returning("{'title': data.get('name', '')}"), 100).json()["stable"] == 2
    assert client.post(f"{AT}/rollback").json()["stable"] == 1
    assert client.post(f"{AT}/restore", {"version": 2}).json()["stable"] == 2
    client.post(f"{AT}/versions", {"code": "nonsense("})
    assert client.post(f"{AT}/restore", {"version": 3}).status_code == 409
    assert render(client, {})["version"] == 2
    assert {"scene.release", "scene.roll_back", "scene.restore"} <= {each.action for each in AuditEntry.objects.all()}


def test_a_new_schema_waits_for_its_release(client):
    changed = client.patch(AT, {"schema": {"required": ["count"]}}).json()
    assert (changed["stable"], changed["latest"], changed["target"]) == (1, 2, {"required": ["count"]})
    assert render(client, {"name": "甲"})["version"] == 1
    assert client.post(f"{AT}/release", {"version": 2}).status_code == 409


def test_a_preview_leaves_nothing_behind(client, scoped):
    tried = client.post(f"{AT}/preview", {"transforms": {"a": FRAGILE, "b": GOOD}, "input": {"name": 1}}).json()
    assert (tried["transform"], tried["others"][0]["cause"], Render.objects.count()) == ("b", "wrong_type", 0)


def test_the_last_good_version_serves_when_reading_fails(client, scoped, monkeypatch):
    def broken(*_arguments):
        raise OperationalError

    live._last_good.clear()
    render(client, {"name": "甲"})
    live._last_good.clear()
    live.warm()
    monkeypatch.setattr(live, "_read", broken)
    assert render(client, {"name": "乙"})["card"] == {"title": "乙"}


def test_a_deleted_scene_is_gone_at_once(client):
    render(client, {"name": "甲"})
    assert client.delete(AT).status_code == 204
    assert client.post(f"{AT}/render", {"input": 1}).status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"name": "top"}, 409),
        ({"name": "kinds"}, 409),
        ({"name": "a/b"}, 400),
        ({"kind": "poem"}, 400),
        ({"tool": "absent"}, 400),
        ({"schema": {"type": "word"}}, 400),
        ({"kind": "table", "schema": {"type": "object"}}, 400),
        ({"schema": {"type": "object"}, "examples": [{"input": 1, "expected": 1}]}, 400),
        ({"examples": [{"input": "x" * 2**20}]}, 413),
    ],
)
def test_a_refused_scene_is_not_stored(client, body, status):
    assert client.post("/cards/scenes", {"name": "new", **body}).status_code == status
    assert client.get("/cards/scenes").json()["count"] == 1


def test_an_advertiser_renders_only_for_a_tool_of_theirs(client, make, api, advertiser):
    make("stock")
    client.patch(AT, {"tool": "stock"})
    assert render(api(advertiser), {"name": "甲"})["version"] == 1
    client.patch("/tools/stock", {"roles": ["operator"]})
    assert api(advertiser).post(f"{AT}/render", {"input": 1}).status_code == 403
