from uuid import UUID

import pytest

from apps.ads.models import AdAccount
from apps.chat import runner
from apps.protocols.agent import artifacts
from tests.agents.conftest import TODAY, campaign_report
from tests.jobs.helpers import run_jobs

TASKS = "/ap/v1/agent/tasks"


@pytest.fixture
def client(http, advertiser):
    return http(advertiser)


def new_task(client, text=None):
    made = client.post(TASKS, json={"input": text, "additional_input": {"today": TODAY, "mode": ["any"]}})
    assert made.status_code == 200, made.text
    return f"{TASKS}/{made.json()['task_id']}"


def test_an_empty_step_answers_the_task_and_a_further_one_follows_it_up(client, account):
    task = new_task(client, "spend by campaign last week")
    first = client.post(f"{task}/steps").json()
    assert (first["status"], first["is_last"], first["input"]) == ("completed", True, None)
    assert "| Tents | ¥140.00 |" in first["output"]
    assert first["additional_output"]["outputType"] == "table"
    second = client.post(f"{task}/steps", json={"input": "and the week before?"}).json()
    assert "| Chairs | ¥210.00 |" in second["output"]
    assert client.get(f"{task}/steps").json()["steps"] == [first, second]
    assert client.get(f"{task}/steps/{first['step_id']}").json() == first

    read = client.get(task).json()
    assert (UUID(read["task_id"]), read["additional_input"]["mode"]) == (UUID(first["task_id"]), ["any"])
    assert read["artifacts"] == first["artifacts"] + second["artifacts"]
    [table] = first["artifacts"]
    assert table["agent_created"] is True
    assert "Tents,140" in client.get(f"{task}/artifacts/{table['artifact_id']}").text


def test_lists_are_paged_and_hold_only_what_was_made_here(client):
    client.post("/api/v1/ask", json={"input": "hello"})
    for text in "abc":
        new_task(client, text)

    def page(**given):
        found = client.get(TASKS, params=given).json()
        return [each["input"] for each in found["tasks"]], found["pagination"]

    assert page(page_size=2, current_page=2) == (
        ["c"],
        {"total_items": 3, "total_pages": 2, "current_page": 2, "page_size": 2},
    )
    assert page()[1]["page_size"] == 10
    assert page(page_size=2**31 - 1, current_page=2**31 - 1)[0] == []
    assert [client.get(TASKS, params={name: 0}).status_code for name in ("page_size", "current_page")] == [422, 422]


def test_bad_input_is_named(client):
    refusals = [
        (client.post(TASKS, content=b"{"), 422, "parse"),
        (client.post(TASKS, json={"input": 5}), 422, "input"),
        (client.post(TASKS, json={"additional_input": {"today": "soon"}}), 422, "today"),
        (client.post(TASKS, json={"input": "x" * 1001}), 413, "1000"),
        (client.post(TASKS, json={"additional_input": {"x": "x" * 100_001}}), 413, "too large"),
        (client.post(f"{new_task(client)}/steps"), 422, "no input"),
        (client.post(f"{new_task(client)}/artifacts"), 422, "file"),
        (client.get(f"{TASKS}/nonsense"), 404, "does not exist"),
        (client.delete(TASKS), 405, "POST"),
    ]
    for response, status, cause in refusals:
        assert (response.status_code, cause in response.json()["message"]) == (status, True), response.text
    kept = client.post(TASKS, json={"input": "a\0b", "additional_input": {"\0k": "v\0"}}).json()
    assert (kept["input"], kept["additional_input"]) == ("ab", {"k": "v"})


def test_a_file_comes_back_as_it_went_and_only_a_report_is_imported(client, scoped, monkeypatch):
    monkeypatch.setattr(runner, "IMPORT_WAIT_SECONDS", 0)
    path, data = f"{new_task(client, 'spend last week')}/artifacts", b"<script>\0\xff"
    made = client.post(path, files={"file": ("说明.txt", data)}, data={"relative_path": "../notes"}).json()
    assert (made["file_name"], made["relative_path"], made["agent_created"]) == ("说明.txt", "../notes", False)
    back = client.get(f"{path}/{made['artifact_id']}")
    assert (back.content, back.headers["Content-Type"]) == (data, "application/octet-stream")
    assert (made["import_id"], AdAccount.objects.count()) == (None, 0)

    assert client.post(path, files={"file": ("shop.csv", campaign_report().encode())}).json()["import_id"]
    run_jobs()
    assert "¥280.00" in client.post(path.replace("artifacts", "steps")).json()["output"]

    monkeypatch.setattr(artifacts, "MAX_UPLOADS", 2)
    assert "2 uploads" in client.post(path, files={"file": ("a", b"a")}).json()["message"]
    monkeypatch.setattr(artifacts, "MAX_MEGABYTES", 0)
    assert "0 MB" in client.post(path, files={"file": ("a", b"a")}).json()["message"]


def test_a_write_waits_for_a_step_that_confirms_it(client, bank):
    steps = f"{new_task(client)}/steps"
    asked = client.post(
        steps, json={"additional_input": {"action": {"tool": "pay", "arguments": {"amount": 5}}}}
    ).json()
    assert (asked["additional_output"]["outputType"], bank.asked) == ("confirmation", [])
    assert "Done." in client.post(steps, json={"input": "Confirm"}).json()["output"]
    again = {"action": {"confirm": asked["additional_output"]["output"]["id"]}}
    assert "already confirmed" in client.post(steps, json={"additional_input": again}).json()["output"]
    assert len(bank.asked) == 1


def test_deleting_the_conversation_takes_its_answers_and_leaves_the_task_usable(client, account):
    task = new_task(client, "spend by campaign last week")
    conversation = client.post(f"{task}/steps").json()["additional_output"]["additionalOutput"]["conversation_id"]
    assert client.delete(f"/api/v1/conversations/{conversation}").status_code == 204
    assert (client.get(f"{task}/steps").json()["steps"], client.get(task).json()["artifacts"]) == ([], [])
    assert "Tents" in client.post(f"{task}/steps").json()["output"]
