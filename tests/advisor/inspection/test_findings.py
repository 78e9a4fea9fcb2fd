from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from apps.accounts.notices import notices_of
from apps.ads.demo import create_demo_account
from apps.ads.models import AdAccount, Import
from apps.ads.signals import imported
from apps.advisor.inspection import tasks
from apps.advisor.inspection.actions import inspect
from apps.advisor.inspection.models import Finding
from apps.advisor.inspection.reading import open_findings
from apps.jobs.models import Job
from tests.advisor.inspection.shop import load

DEAR = ("Chairs", range(3), {"cpc": 2})


def test_a_finding_is_told_when_it_opens_or_worsens_and_closes_when_it_clears(account, advertiser, colleague):
    for changes, notices in ([DEAR], 1), ([DEAR], 1), ([("Chairs", range(3), {"cpc": 4})], 2), ([], 2), ([DEAR], 2):
        load(account, *changes)
        inspect(account)
        assert (len(open_findings(advertiser, account)), notices_of(advertiser).count()) == (len(changes), notices)
    assert Finding.objects.count() == 1
    assert (open_findings(colleague, account), notices_of(colleague).count()) == ([], 0)


def test_a_mute_outlives_the_fault_and_can_lapse_or_be_lifted(account, advertiser, api):
    load(account, DEAR)
    client = api(advertiser)
    (finding,) = client.post(f"/ads/accounts/{account.id}/inspection").json()["findings"]
    path = f"/findings/{finding['id']}/mute"
    assert client.post(path, {"days": 0}).status_code == 400
    assert client.post(path, {}).json()["state"] == "muted"
    for changes in [], [("Chairs", range(3), {"cpc": 5})]:
        load(account, *changes)
        inspect(account)
    assert (client.get("/findings").json()["count"], notices_of(advertiser).count()) == (0, 0)
    assert client.get("/findings", {"state": "muted"}).json()["count"] == 1
    assert client.delete(path).json()["state"] == "open"
    client.post(path, {"days": 7})
    Finding.objects.update(muted_until=timezone.now() - timedelta(1))
    assert client.get("/findings").json()["count"] == 1


def test_the_page_ranks_by_money_keeps_names_as_text_and_links_to_what_is_lacking(account, advertiser, browser):
    load(account, DEAR, ("<b>Rugs", [0], {"impressions": 0}), plans=("Lamps", "Chairs", "<b>Rugs"))
    client = browser(advertiser)
    client.post(f"/findings/accounts/{account.id}/inspect/")
    page = client.get("/findings/").text
    assert page.index("&lt;b&gt;Rugs: Delivery stopped") < page.index("Chairs: Dearer clicks")
    assert f"/ads/{account.id}/plans/" in page
    finding = open_findings(advertiser, account)[1]
    assert finding.text in client.get(finding.get_absolute_url()).text
    client.post(f"/findings/{finding.id}/mute/", {"days": 7})
    assert "Muted until" in client.get("/findings/muted/").text
    assert client.get("/findings/", {"account": "nonsense"}).status_code == 200


def test_an_import_and_the_schedule_start_one_job(account, django_capture_on_commit_callbacks):
    load(account)
    assert tasks.accounts_due() == [account]
    with django_capture_on_commit_callbacks(execute=True):
        imported.send(Import, account=account)
    tasks.inspect_due()
    assert Job.objects.filter(kind="advisor.inspect").count() == 1
    inspect(account)
    assert tasks.accounts_due() == []


def test_each_finding_of_the_demo_opens_its_diagnosis(scoped, advertiser, api):
    demo = create_demo_account(scoped, [advertiser])
    client = api(advertiser)
    for question in ("账户有什么问题", "anything wrong?"):
        answer = client.post("/ask", {"input": question}).json()
        findings = answer["output"]["findings"]
        assert {"stopped", "no_orders", "fading_ctr"} <= {each["kind"] for each in findings}
        assert findings[0]["text"] in answer["additionalOutput"]["text"]
        for each in findings[:: 1 if question.isascii() else 2]:
            diagnosis = client.post("/ask", {"input": each["question"], "additionalInput": {"account_id": demo.id}})
            assert diagnosis.json()["outputType"] == "diagnosis", each["question"]


def test_a_pinned_date_is_answered_as_of_then_and_stores_nothing(account, advertiser, api):
    end = load(account, DEAR, ago=100)
    asked = {"input": "巡检一下", "additionalInput": {"today": str(end + timedelta(1))}}
    assert [each["kind"] for each in api(advertiser).post("/ask", asked).json()["output"]["findings"]] == [
        "dear_clicks"
    ]
    assert not Finding.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_runs_at_once_make_no_duplicates(account, advertiser):
    load(account, DEAR)

    def run(_number):
        try:
            with scope(organisation=account.organisation):
                inspect(AdAccount.objects.get(id=account.id))
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, range(3)))
    assert (Finding.objects.count(), notices_of(advertiser).count()) == (1, 1)


def test_a_finding_is_found_by_its_title_in_either_language(account, advertiser, browser):
    load(account, DEAR, ("Rugs", [0], {"impressions": 0}), plans=("Lamps", "Chairs", "Rugs"))
    inspect(account)
    for asked in "dearer clicks", "Chairs: Dearer clicks", "点击变贵":
        page = browser(advertiser).get("/findings/", {"q": asked}).text
        assert "<strong>Chairs: Dearer clicks" in page
        assert "Rugs: Delivery stopped" not in page
