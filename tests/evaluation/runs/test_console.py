import html
import json
import re
from io import BytesIO

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.accounts.models import Notice
from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.datasets.models import Item
from apps.evaluation.runs import actions
from apps.evaluation.runs.models import Run, Task
from apps.jobs.worker import execute
from tests.evaluation.runs.conftest import CTR, CVR, NONSENSE, blocking, item, worked


@pytest.fixture
def dataset(handbook, operator):
    return create_dataset(operator, "terms", [item(CTR), item(CVR, must_contain=["发票"])])


def test_posting_the_same_task_again_adds_to_its_trend(api, browser, operator, dataset):
    client, body = api(operator), {"dataset_id": dataset.id, "method": "golden"}
    for _ in range(2):
        response = client.post("/evaluation/tasks", body)
        assert response.status_code == 202
        execute((started := response.json())["job_id"])
        assert client.get(f"/jobs/{started['job_id']}").json()["result"]["score"] == 0.5
    task, run = f"/evaluation/tasks/{started['task_id']}", f"/evaluation/runs/{started['run_id']}"
    assert [each["number"] for each in client.get(f"{task}/runs").json()["items"]] == [2, 1]
    assert client.get(run).json()["overall"]["low"] == pytest.approx(0.0945, abs=1e-4)
    assert [each["question"] for each in client.get(f"{run}/results?failed=must_contain").json()["items"]] == [CVR]
    page = browser(operator).get(Task.objects.get().get_absolute_url()).text
    assert json.loads(html.unescape(re.search('data-figure="(.*?)"', page)[1]))["data"][0]["y"] == [0.5, 0.5]


def test_a_task_is_saved_changed_and_deleted_by_the_api(api, operator, dataset):
    client = api(operator)
    saved = client.post("/evaluation/tasks", {"dataset_id": dataset.id, "start": False, "threshold": 0.8}).json()
    url = f"/evaluation/tasks/{saved['id']}"
    changed = client.patch(url, {"cadence": "daily"}).json()
    assert (changed["threshold"], bool(changed["due_at"]), Run.objects.count()) == (0.8, True, 0)
    assert [client.patch(url, each).status_code for each in ({"threshold": 80}, {"treshold": 1}, [])] == [422] * 3
    run_id = client.post(f"{url}/runs").json()["run_id"]
    assert client.delete(url).status_code == 409
    assert client.post(f"/evaluation/runs/{run_id}/cancel").json()["state"] == "cancelled"
    assert client.delete(url).status_code == 204


def test_the_form_keeps_what_was_typed_and_reads_back_what_was_saved(browser, operator, dataset):
    client = browser(operator)
    data = {"dataset_id": dataset.id, "method": "rules", "judge": "model", "threshold": "7", "start": ""}
    data |= {"cadence": "manual", "weekday": 0, "at": "03:00", "time_zone": "UTC", "rules-tools": 'f {"a": 1}'}
    page = client.post(reverse("runs:add"), data).text
    assert f'href="{reverse("llm:list")}"' in page
    assert "f {&quot;a&quot;: 1}" in page
    assert "not a JSON object" in client.post(reverse("runs:add"), data | {"rules-output_schema": "{"}).text
    assert client.post(reverse("runs:add"), data | {"judge": "code"}).url == Run.objects.get().get_absolute_url()
    task = Task.objects.get()
    assert (task.threshold, task.rules) == (0.07, {"tools": [{"name": "f", "arguments": {"a": 1}}]})
    page = client.get(reverse("runs:edit", args=[task.id])).text
    assert all(each in page for each in ('value="7"', "f {&quot;a&quot;: 1}"))


def test_progress_is_live_until_the_state_changes(browser, operator, task_of):
    run, client = actions.start_run(operator, task_of(item(CTR))), browser(operator)
    url = reverse("runs:progress", args=[run.id]) + "?state=running"
    assert url in client.get(run.get_absolute_url()).text
    assert url in client.get(url).text
    worked(run)
    assert client.get(url)["HX-Refresh"] == "true"


def test_a_report_filters_its_cases_and_its_queries_do_not_grow(browser, operator, run_of):
    client, counts = browser(operator), []
    for size in (1, 4):
        run = run_of(item(f"<b>{NONSENSE}"), *(item(CTR) for _ in range(size)))
        with CaptureQueriesContext(connection) as queries:
            client.get(run.get_absolute_url())
            client.get(reverse("runs:tasks"))
        counts.append(len(queries))
    assert counts[1] <= counts[0]
    rows = client.get(run.get_absolute_url(), {"outcome": "failed"}, headers={"HX-Target": "list"}).text
    assert (f"&lt;b&gt;{NONSENSE}" in rows, CTR in rows) == (True, False)
    assert run.results[0].trace.get_absolute_url() in client.get(run.results[0].get_absolute_url()).text


@pytest.mark.parametrize("is_paired", [False, True])
def test_the_workbook_is_masked_and_holds_no_formula(browser, operator, run_of, is_paired):
    fields = {"method": "ab", "configuration_b": blocking(operator, "点击率")} if is_paired else {}
    run, client = run_of(item(CTR), item("=1+1 打 13812345678"), name="=SUM(A1)", **fields), browser(operator)
    book = openpyxl.load_workbook(BytesIO(client.get(reverse("runs:download", args=[run.id])).content))
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or "13812345678" in str(cell.value)]
    assert book["Cases"]["B3"].value.startswith("=1+1")
    assert book["Metrics"]["D2"].value == run.score == (0.25 if is_paired else 0.5)
    assert ("sign test" in client.get(run.get_absolute_url()).text) == is_paired


def test_a_run_that_nobody_watches_tells_its_owner_once_that_it_is_partial(browser, operator, task_of, scoped):
    task = task_of(item(CTR), item(CVR, reference="x"))
    first, second = (worked(actions.start_run(scoped, task)) for _ in range(2))
    assert [Notice.objects.filter(url=each.get_absolute_url()).count() for each in (first, second)] == [1, 0]
    client = browser(operator)
    assert "1 of 2 cases could not be scored" in client.get(second.get_absolute_url()).text
    book = openpyxl.load_workbook(BytesIO(client.get(reverse("runs:download", args=[second.id])).content))
    assert [(row[0], *row[4:7]) for row in list(book["Runs"].values)[1:]] == [(1, 2, 1, 1), (2, 2, 1, 1)]


def test_pages_show_the_rules_the_conversation_and_that_a_draft_was_tried(browser, operator, task_of):
    asked = Item(turns=[{"text": "先问 13812345678"}, {"text": CTR}], expected={"reference": "a ratio"})
    task = task_of(asked, method="rules", rules={"must_not_contain": ["sorry"], "route": "workflow"})
    run, client = worked(actions.start_run(operator, task, blocking(operator, "casino"))), browser(operator)
    for page in (client.get(each.get_absolute_url()).text for each in (task, run)):
        assert all(each in page for each in (">sorry<", ">Workflow<", "Not in force"))
    page = client.get(run.results[0].get_absolute_url()).text
    assert ("先问" in page, "a ratio" in page, "13812345678" in page) == (True, True, False)
