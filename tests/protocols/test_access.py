import pytest

TASKS = "/ap/v1/agent/tasks"
CHAT = {"model": "adsteward", "messages": [{"role": "user", "content": "hello"}]}
LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


def reason(path, response):
    """Where each protocol's clients look for it."""
    return response.json()["message"] if path.startswith("/ap/") else response.json()["error"]["message"]


@pytest.fixture
def task_requests(http, advertiser):
    own = http(advertiser)
    task = f"{TASKS}/{own.post(TASKS, json={'input': 'hello'}).json()['task_id']}"
    file = {"files": {"file": ("note.md", b"mine")}}
    step, artifact = own.post(f"{task}/steps").json(), own.post(f"{task}/artifacts", **file).json()
    return [
        ("GET", task, {}),
        ("GET", f"{task}/steps", {}),
        ("POST", f"{task}/steps", {}),
        ("GET", f"{task}/steps/{step['step_id']}", {}),
        ("GET", f"{task}/artifacts", {}),
        ("POST", f"{task}/artifacts", file),
        ("GET", f"{task}/artifacts/{artifact['artifact_id']}", {}),
    ]


def test_every_operation_needs_an_askers_key_and_a_cookie_is_none(http, browser, task_requests, advertiser, annotator):
    requests = [
        *task_requests,
        ("GET", TASKS, {}),
        ("POST", TASKS, {}),
        ("GET", "/v1/models", {}),
        ("GET", "/v1/models/adsteward", {}),
        ("POST", "/v1/chat/completions", {"json": CHAT}),
        ("POST", "/mcp", {"json": LIST_TOOLS, "headers": ACCEPT}),
    ]
    visitor = http(None)
    visitor.cookies.update({name: cookie.value for name, cookie in browser(advertiser).cookies.items()})
    for client, status in ((http(advertiser), 200), (visitor, 401), (http(annotator), 403)):
        for method, path, options in requests:
            response = client.request(method, path, **options)
            assert response.status_code == status, (method, path)
            assert status == 200 or reason(path, response)
            assert ("WWW-Authenticate" in response.headers) == (status == 401)


def test_a_task_is_its_members_alone(http, task_requests, colleague, operator, stranger):
    for client in map(http, (colleague, operator, stranger)):
        assert client.get(TASKS).json()["tasks"] == []
        mine = f"{TASKS}/{client.post(TASKS).json()['task_id']}"
        for method, path, options in task_requests:
            assert client.request(method, path, **options).status_code == 404, (method, path)
        for _method, path, _options in (task_requests[3], task_requests[6]):
            assert client.get(path.replace(task_requests[0][1], mine)).status_code == 404


def test_anothers_account_is_not_found(http, account, colleague):
    client, chosen = http(colleague), {"account_id": str(account.id)}
    responses = [
        client.post(TASKS, json={"additional_input": chosen}),
        client.post("/v1/chat/completions", json=CHAT | {"metadata": chosen}),
        client.post("/v1/chat/completions", json=CHAT | {"model": f"adsteward:{account.id}"}),
        client.post("/mcp", params=chosen, json=LIST_TOOLS, headers=ACCEPT),
    ]
    assert [each.status_code for each in responses] == [404] * 4


def test_mcp_refuses_another_sites_page_an_unknown_host_and_a_huge_body(http, site, advertiser):
    def status(body=LIST_TOOLS, **headers):
        return client.post("/mcp", json=body, headers=ACCEPT | headers).status_code

    client = http(advertiser)
    assert [status(Origin=each) for each in (site, "http://elsewhere.example", "null")] == [200, 403, 403]
    assert status(Host="elsewhere.example") == 400
    assert status(LIST_TOOLS | {"params": {"cursor": "x" * 3_000_000}}) == 413


def test_a_full_pool_refuses_at_once(http, advertiser, settings):
    client = http(advertiser)
    task = client.post(TASKS, json={"input": "hello"}).json()["task_id"]
    settings.TURN_THREADS = 0
    assert client.post("/api/v1/ask", json={"input": "hello"}).status_code == 429
    assert client.post(f"{TASKS}/{task}/steps").status_code == 429
    for stream in (False, True):
        assert client.post("/v1/chat/completions", json=CHAT | {"stream": stream}).status_code == 429
    assert "busy" in client.post("/mcp", json=LIST_TOOLS, headers=ACCEPT).text
