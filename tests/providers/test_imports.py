import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.accounts.models import AuditEntry
from apps.jobs.models import Job
from apps.tools.providers.models import Provider
from apps.tools.providers.offerings import free_name
from tests.loopback import Reply
from tests.providers.documents import document, file_of, job_of, operation, parameter, result_of
from tests.providers.mcp_server import TOKEN

BEARER = {"auth": {"type": "bearer"}, "secret": TOKEN}


def imported(client, content, **fields):
    return result_of(client, client.upload("/tools/imports", file_of(content), **fields))


def path_of(result):
    return f"/tool-providers/{result['provider_id']}"


def added(client, **body):
    """The path of a provider with all its operations imported."""
    path = path_of(result_of(client, client.post("/tool-providers", body)))
    result_of(client, client.post(f"{path}/imports"))
    return path


def statuses(client, path):
    return {each["key"]: each["status"] for each in client.get(f"{path}/operations").json()["items"]}


def latest(client, name):
    return client.get(f"/tools/{name}/versions").json()["items"][0]


def call(client, name, **arguments):
    return client.post(f"/tools/{name}/call", {"arguments": arguments}).json()


def test_a_file_becomes_drafts_that_call_the_base_url(client, web):
    result = imported(client, document(), base_url=f"{web.url}/api/", tags=["Shop"])
    assert [(each["name"], each["method"], each["path"]) for each in result["tools"]] == [
        ("list_orders", "GET", "/orders"),
        ("add_order", "POST", "/orders"),
        ("get_order", "GET", "/orders/{id}"),
    ]
    tool = client.get("/tools/add_order").json()
    assert (tool["state"], tool["writes"], tool["tags"]) == ("draft", True, ["shop"])
    assert call(client, "get_order", id="7")["output"] == {"ok": True}
    assert web.asked[0].path == "/api/orders/7"


def test_the_same_file_twice_gives_the_same_tools(client):
    assert imported(client, document()) == imported(client, document())
    assert (client.get("/tool-providers").json()["count"], latest(client, "get_order")["number"]) == (1, 1)


def test_the_same_file_for_another_server_gives_tools_of_their_own(client):
    imported(client, document())
    again = imported(
        client, document(), base_url="https://staging.example", operations=["GET /orders/{id}", "add_order"]
    )
    assert [each["name"] for each in again["tools"]] == ["get_order_2", "add_order_2"]


@pytest.mark.parametrize(
    ("wish", "name"),
    [
        ("recall", "recall_2"),
        ("orders.cancel", "orders_cancel"),
        ("查库存", "tool"),
        ("3d", "tool_3d"),
        ("x" * 70, "x" * 64),
    ],
)
def test_any_wish_gives_a_name(scoped, wish, name):
    assert free_name(wish) == name


def test_an_operation_that_cannot_be_read_is_skipped_with_its_reason(client):
    content = document()
    content["paths"]["/bad"] = {"get": "nonsense"}
    result = imported(client, content)
    assert (len(result["tools"]), [each["key"] for each in result["skipped"]]) == (3, ["GET /bad"])
    assert client.get(f"{path_of(result)}/operations?status=skipped").json()["items"][0]["reason"]


@pytest.mark.parametrize(
    ("size", "fields", "status", "words"),
    [
        (0, {}, 400, "empty"),
        (16 * 2**20 + 1, {}, 413, "up to 16"),
        (1, {"base_url": "shop.example"}, 400, "http://"),
        (1, {"base_url": "https://me:secret@shop.example"}, 400, "password"),
    ],
)
def test_a_bad_upload_is_refused_at_once(client, size, fields, status, words):
    response = client.upload("/tools/imports", SimpleUploadedFile("a.json", b"x" * size), **fields)
    assert (response.status_code, words in response.json()["detail"]) == (status, True)


def test_an_unknown_operation_is_named_and_nothing_is_imported(client):
    job = job_of(client, client.upload("/tools/imports", file_of(document()), operations=["get_order", "GET /no"]))
    assert (job["error"], client.get("/tools/get_order").status_code) == ("There is no such operation: GET /no.", 404)


def test_a_refresh_shows_what_differs_and_a_change_is_only_a_draft(client):
    content = document()
    path = path_of(imported(client, content))
    assert len(result_of(client, client.post(f"{path}/publish"))["published"]) == 3
    content["paths"]["/orders"]["get"]["parameters"].append(parameter("page"))
    content["paths"]["/stock"] = {"get": operation("stock")}
    del content["paths"]["/orders"]["post"]

    counts = result_of(client, client.upload(f"{path}/file", file_of(content)))
    assert [counts[status] for status in ("new", "changed", "unchanged", "gone")] == [1, 1, 1, 1]
    assert "parameters.page" in client.get(f"{path}/operations?status=changed").json()["items"][0]["changes"]
    assert latest(client, "list_orders")["number"] == 1

    result_of(client, client.post(f"{path}/imports"))
    tools = {name: client.get(f"/tools/{name}").json() for name in ("list_orders", "get_order", "add_order", "stock")}
    assert [(tool["stable"], tool["latest"]) for tool in tools.values()] == [(1, 2), (1, 1), (1, 1), (None, 1)]
    assert sorted(statuses(client, path).values()) == ["gone", "unchanged", "unchanged", "unchanged"]


def test_the_operators_edits_survive_a_refresh(client):
    content = document()
    path = path_of(imported(client, content))
    edits = {
        "label": "订单",
        "description": "Ours",
        "writes": True,
        "context": {"buyer": "user"},
        "constants": {"v": 2},
    }
    mine = latest(client, "list_orders")["definition"] | edits
    mine["limits"]["seconds"], mine["response"]["root"] = 3, "data"
    mine["parameters"]["properties"]["sort"]["description"] = "By date"
    assert client.post("/tools/list_orders/versions", mine).status_code == 200

    content["paths"]["/orders"]["get"] = operation(
        "renamed", parameter("buyer", required=True), parameter("day", required=True)
    )
    result_of(client, client.upload(f"{path}/file", file_of(content)))
    result_of(client, client.post(f"{path}/imports"))

    now = latest(client, "list_orders")["definition"]
    assert {key: now[key] for key in edits} == edits
    assert (now["limits"]["seconds"], now["response"]["root"]) == (3, "data")
    assert (list(now["parameters"]["properties"]), now["parameters"]["required"]) == (["day"], ["day"])


def test_a_bad_file_or_a_deleted_tool_leaves_the_rest_alone(client):
    path = path_of(imported(client, document()))
    client.delete("/tools/add_order")
    assert job_of(client, client.upload(f"{path}/file", file_of({"not": "it"})))["state"] == "failed"
    assert list(statuses(client, path).values()) == ["unchanged", "available", "unchanged"]


def test_an_operation_that_returns_finds_its_tool_again(client):
    content = document()
    path = path_of(imported(client, content))
    del content["paths"]["/orders"]
    for each in (content, document()):
        result_of(client, client.upload(f"{path}/file", file_of(each)))
    assert set(statuses(client, path).values()) == {"unchanged"}


def test_the_credential_goes_to_the_api_and_not_to_the_documents_host(client, web, serve, scoped):
    host = serve()
    host.otherwise = Reply(document(web.url))
    path = added(client, kind="openapi", url=f"{host.url}/shop.json", **BEARER)
    result_of(client, client.post(f"{path}/refresh"))
    call(client, "get_order", id="7")
    assert [each.headers["Authorization"] for each in (*host.asked, *web.asked)] == [None, None, f"Bearer {TOKEN}"]
    stored = [list(model.objects.values()) for model in (Provider, Job, AuditEntry)]
    assert TOKEN not in f"{stored} {client.get(path).content} {latest(client, 'get_order')}"


def test_a_document_behind_the_credential_is_fetched_with_it(client, web):
    web.routes["/shop.json"] = lambda asked: Reply(document(), 200 if asked.headers["Authorization"] else 401)
    response = client.post("/tool-providers", {"kind": "openapi", "url": f"{web.url}/shop.json", **BEARER})
    assert "as the base URL" in job_of(client, response)["error"]
    change = client.patch(f"/tool-providers/{response.json()['id']}", {"base_url": web.url, "secret": TOKEN})
    assert result_of(client, change)["available"] == 3


def test_a_document_that_names_another_server_does_not_take_the_credential_along(client, web, serve):
    other = serve()
    web.routes["/shop.json"] = Reply(document(web.url))
    path = added(client, kind="openapi", url=f"{web.url}/shop.json", **BEARER)
    web.routes["/shop.json"] = Reply(document(other.url))
    result_of(client, client.post(f"{path}/refresh"))
    result_of(client, client.post(f"{path}/imports"))
    assert client.get(path).json()["lacks_credential"]
    assert "No credential" in str(call(client, "get_order", id="7"))
    assert "No credential" in result_of(client, client.post(f"{path}/publish"))["skipped"][0]["reason"]
    assert other.asked == []


def test_a_key_replaces_its_parameter_and_a_new_secret_is_used_at_once(client, web):
    path = path_of(imported(client, document(web.url)))
    key = {"type": "key", "where": "query", "name": "buyer"}
    assert result_of(client, client.patch(path, {"auth": key, "secret": "first"}))["changed"] == 3
    result_of(client, client.post(f"{path}/imports"))
    call(client, "list_orders")
    client.patch(path, {"secret": "second"})
    call(client, "list_orders")
    assert [each.query for each in web.asked] == [{"buyer": "first"}, {"buyer": "second"}]


def test_a_document_that_asks_for_a_key_can_be_tried_without_one(client, web):
    secured = {
        "security": [{"key": []}],
        "components": {"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
    }
    provider = client.get(path_of(imported(client, document(web.url) | secured))).json()
    assert (provider["lacks_credential"], provider["asked_auth"]["name"]) == (True, "X-Key")
    assert call(client, "get_order", id="7")["status"] == "success"


def test_an_mcp_servers_tools_are_imported_and_called(client, shop):
    path = added(client, kind="mcp", url=f"{shop.url}/locked", **BEARER)
    stock, cancel = client.get("/tools/stock").json(), client.get("/tools/orders_cancel").json()
    assert (stock["label"], stock["description"], stock["writes"]) == ("Stock", "How many are left.", False)
    assert (cancel["writes"], client.get(path).json()["name"]) == (True, "Shop")
    assert call(client, "stock", sku="A1")["output"] == {"sku": "A1", "left": 7}
    assert result_of(client, client.post(f"{path}/refresh"))["unchanged"] == 5


def test_a_wrong_token_fails_the_reading_until_it_is_changed(client, shop):
    body = {"kind": "mcp", "url": f"{shop.url}/locked", **BEARER, "secret": "wrong"}
    response = client.post("/tool-providers", body)
    assert "Check the credential" in job_of(client, response)["error"]
    assert client.post("/tool-providers", body).status_code == 409
    change = client.patch(f"/tool-providers/{response.json()['id']}", {"secret": TOKEN})
    assert result_of(client, change)["available"] == 5


def test_tools_outlive_their_provider_with_its_credential(client, web):
    web.routes["/shop.json"] = Reply(document(web.url))
    assert client.delete(added(client, kind="openapi", url=f"{web.url}/shop.json", **BEARER)).status_code == 204
    call(client, "get_order", id="7")
    assert web.asked[-1].headers["Authorization"] == f"Bearer {TOKEN}"


def test_a_tool_in_use_keeps_its_provider_and_the_others_from_going(client):
    path = path_of(imported(client, document()))
    code = {"kind": "python", "code": "def run(arguments, context):\n    return 1\n", "calls": ["get_order"]}
    client.post("/tools", {"name": "report", **code})
    assert "report" in client.delete(f"{path}?with_tools=true").json()["detail"]
    assert client.get("/tools?kind=http").json()["count"] == 3
    assert client.delete(f"{path}?with_tools=true&force=true").status_code == 204
    assert client.get("/tools?kind=http").json()["count"] == 0


def test_publishing_all_leaves_an_offline_tool_offline(client):
    path = path_of(imported(client, document()))
    result_of(client, client.post(f"{path}/publish", {"tools": ["get_order"]}))
    client.post("/tools/get_order/offline")
    result_of(client, client.patch(path, {"base_url": "https://new.example"}))
    result_of(client, client.post(f"{path}/imports"))
    assert result_of(client, client.post(f"{path}/publish"))["published"] == ["add_order", "list_orders"]
