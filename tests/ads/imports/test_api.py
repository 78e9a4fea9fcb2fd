import zipfile
from io import BytesIO

import pytest

from apps.ads.actions import grant, revoke, start_import
from apps.ads.imports import figures, uploads
from apps.ads.models import AdAccount, Import
from apps.jobs.models import Job
from tests.ads.helpers import load_report, upload
from tests.ads.imports.reading_back import snapshot, spend
from tests.ads.imports.samples import ALL_TIME, AMBIGUOUS_DATES, GOOGLE, PLAIN, UNKNOWN, UNKNOWN_COLUMNS
from tests.jobs.helpers import run_jobs


@pytest.fixture
def client(api, advertiser):
    return api(advertiser)


def outcome(client, response):
    assert response.status_code == 202, response.text
    run_jobs()
    return client.get(f"/ads/imports/{response.json()['id']}").json()


def send(client, account, content):
    return outcome(client, client.upload(f"/ads/accounts/{account.id}/imports", upload(content)))


def answer(client, source, **choices):
    return outcome(client, client.post(f"/ads/imports/{source['id']}/answer", choices))


def test_an_upload_is_a_job_whose_result_is_the_files_totals(client, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 7)
    account = client.post("/ads/accounts", {"name": "Shop"}).json()
    source = outcome(client, client.upload(f"/ads/accounts/{account['id']}/imports", upload(PLAIN)))
    job = client.get(f"/jobs/{source['job_id']}").json()
    assert (job["state"], job["result"]["totals"]) == ("succeeded", {"spend": 3.75, "clicks": 7})
    [cut] = client.get(f"/ads/accounts/{account['id']}").json()["coverage"]
    assert cut["periods"] == [["2026-05-01", "2026-05-02"]]
    assert client.post(f"/ads/imports/{source['id']}/undo").json()["state"] == "undone"
    assert client.get(f"/ads/accounts/{account['id']}").json()["coverage"] == []


def test_a_bad_cell_is_named_and_nothing_is_stored(client, account):
    source = send(client, account, PLAIN + "2026-05-03,A,lots,1\n")
    assert source["state"] == "failed"
    assert "row 4, column “Spend”" in source["error"]
    assert spend(account) == {}


def test_a_fault_in_mid_store_changes_nothing(client, account, monkeypatch):
    load_report(account, "Date,Campaign,Spend,Clicks\n2026-05-01,B,9,9\n")
    before = snapshot(account)
    monkeypatch.setattr(figures, "replace", lambda *arguments: 1 / 0)
    assert send(client, account, PLAIN)["state"] == "working"
    assert snapshot(account) == before


def test_a_file_that_unpacks_past_the_limit_is_refused_in_the_request(client, account):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("report.csv", bytes(201 * 1024 * 1024))
    response = client.upload(f"/ads/accounts/{account.id}/imports", upload(packed.getvalue(), "big.zip"))
    assert response.status_code == 413
    assert "200 MB" in response.json()["detail"]
    assert not Import.objects.exists()


def test_a_mapping_is_asked_for_remembered_and_forgotten(client, account):
    source = send(client, account, UNKNOWN)
    question = source["question"]
    assert (source["state"], question["kind"], question["samples"][0][1]) == ("asking", "mappings", "A")
    source = answer(client, source, mappings={question["signature"]: UNKNOWN_COLUMNS})
    assert (source["state"], source["summary"]["totals"]) == ("imported", {"spend": 5, "clicks": 2})
    assert send(client, account, UNKNOWN)["state"] == "imported"
    [mapping] = client.get("/ads/mappings").json()["items"]
    assert client.delete(f"/ads/mappings/{mapping['id']}").status_code == 204
    assert send(client, account, UNKNOWN)["state"] == "asking"


def test_a_mapping_that_failed_is_not_remembered_and_can_be_mended(client, account):
    source = send(client, account, UNKNOWN)
    signature = source["question"]["signature"]
    source = answer(client, source, mappings={signature: UNKNOWN_COLUMNS | {"spend": "Thing", "campaign": "Outlay"}})
    assert (source["state"], client.get("/ads/mappings").json()["count"]) == ("asking", 0)
    assert answer(client, source, mappings={signature: UNKNOWN_COLUMNS})["state"] == "imported"


def test_ambiguous_dates_are_asked_about(client, account):
    source = send(client, account, AMBIGUOUS_DATES)
    assert set(source["question"]["options"]) == {"day_first", "month_first"}
    assert answer(client, source, date_order="day_first")["summary"]["start"] == "2026-02-01"
    assert client.post(f"/ads/imports/{source['id']}/answer", {"date_order": "month_first"}).status_code == 409


def test_an_undated_file_imports_and_takes_its_period_afterwards(client, account):
    source = send(client, account, ALL_TIME)
    assert (source["state"], source["question"]["kind"]) == ("imported", "period")
    assert source["summary"]["warnings"]
    backwards = {"period": {"start": "2026-05-31", "end": "2026-05-01"}}
    assert client.post(f"/ads/imports/{source['id']}/answer", backwards).status_code == 422
    source = answer(client, source, period={"start": "2026-05-01", "end": "2026-05-31"})
    assert source["question"] is None
    assert spend(account) == spend(account, start="2026-05-01", end="2026-05-31") == {"A": 5}


@pytest.mark.parametrize("simulated", [False, True])
def test_a_file_that_does_not_belong_is_offered_a_new_account(client, account, simulated):
    load_report(account, GOOGLE.format("AUD"))
    AdAccount.objects.update(simulated=simulated)
    before = snapshot(account)
    source = send(client, account, GOOGLE.format("AUD" if simulated else "USD"))
    assert source["question"]["kind"] == "account"
    moved = outcome(client, client.post(f"/ads/imports/{source['id']}/move", {}))
    assert moved["state"] == "imported"
    assert spend(AdAccount.objects.get(id=moved["account_id"], name="report")) == {"Brand": 5}
    assert snapshot(account) == before


def test_an_old_job_cannot_bring_back_an_undone_import(client, account):
    first = send(client, account, AMBIGUOUS_DATES)
    answer(client, first, date_order="day_first")
    client.post(f"/ads/imports/{first['id']}/undo")
    assert client.post(f"/jobs/{first['job_id']}/retry").status_code == 200
    run_jobs()
    assert spend(account) == {}


def test_an_upload_does_not_outlive_its_uploaders_access(account, advertiser, operator):
    start_import(advertiser, account, upload(PLAIN))
    revoke(operator, account, advertiser)
    run_jobs()
    assert (Job.objects.get().state, spend(account)) == ("failed", {})


def test_operators_grant_and_revoke(api, account, operator, colleague, annotator, stranger):
    path, client = f"/ads/accounts/{account.id}", api(operator)
    assert client.put(f"{path}/members/{colleague.id}").status_code == 204
    assert api(colleague).get(path).status_code == 200
    assert client.delete(f"{path}/members/{colleague.id}").status_code == 204
    assert api(colleague).get(path).status_code == 404
    assert client.put(f"{path}/members/{annotator.id}").status_code == 400
    assert client.put(f"{path}/members/{stranger.id}").status_code == 404


def test_only_an_operator_deletes_a_shared_account(api, client, account, operator, colleague):
    send(client, account, PLAIN)
    grant(operator, account, colleague)
    assert client.delete(f"/ads/accounts/{account.id}").status_code == 403
    assert api(operator).delete(f"/ads/accounts/{account.id}").status_code == 202
    run_jobs()
    assert [job.kind for job in Job.objects.all()] == ["erasure.ad_account"]


@pytest.mark.parametrize("change", [{"name": " "}, {"name": "x" * 101}, {"time_zone": "../Mars"}])
def test_bad_settings_are_refused(client, account, change):
    assert client.patch(f"/ads/accounts/{account.id}", change).status_code in (400, 422)
    account.refresh_from_db()
    assert (account.name, account.time_zone) == ("Shop", "Asia/Shanghai")


def test_an_upload_comes_back_byte_for_byte(account, advertiser, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 100)
    content = bytes(range(256)) * 5
    start_import(advertiser, account, upload(PLAIN))
    with uploads.opened(start_import(advertiser, account, upload(content))) as file:
        assert file.read() == content
