from django.db.models.functions import Now

from apps.jobs.actions import enqueue
from apps.jobs.models import Worker
from tests.jobs.handlers import greet
from tests.jobs.helpers import run_jobs


def test_a_member_lists_their_own_jobs_and_an_operator_everyones(api, job, advertiser, colleague, operator, stranger):
    counts = [api(member).get("/jobs").json()["count"] for member in (advertiser, colleague, operator, stranger)]
    assert counts == [1, 0, 1, 0]
    assert api(advertiser).get("/jobs", {"state": "failed"}).json() == {"items": [], "count": 0}


def test_cancel_and_retry_by_api(api, job, advertiser):
    client = api(advertiser)
    assert client.post(f"/jobs/{job.id}/retry").status_code == 409
    assert client.post(f"/jobs/{job.id}/cancel").json()["state"] == "cancelled"
    assert client.post(f"/jobs/{job.id}/retry").json()["state"] == "queued"
    run_jobs()
    body = client.get(f"/jobs/{job.id}").json()
    assert (body["state"], body["progress"], body["error"], body["result"]["type"]) == ("succeeded", 1, None, "UUID")
    assert [line["text"] for line in body["log"]] == ["Greeting"]


def test_the_page_polls_until_the_job_ends(browser, job, advertiser):
    client = browser(advertiser)
    assert 'hx-trigger="every' in client.get(job.get_absolute_url()).text
    run_jobs()
    page = client.get(job.get_absolute_url()).text
    assert 'hx-trigger="every' not in page
    assert "Greeting" in page
    assert "&lt;b&gt;Ann" in page
    assert "<b>Ann" not in page


def test_the_pages_warn_when_no_worker_is_alive(browser, job, advertiser):
    client, paths = browser(advertiser), ["/jobs/", job.get_absolute_url()]
    assert all("No worker is running" in client.get(path).text for path in paths)
    Worker.objects.create(name="worker", seen_at=Now())
    assert not any("No worker is running" in client.get(path).text for path in paths)


def test_the_list_has_a_query_budget(browser, advertiser, django_assert_max_num_queries):
    for _ in range(20):
        enqueue(greet(advertiser.id), advertiser)
    client = browser(advertiser)
    with django_assert_max_num_queries(8):
        assert client.get("/jobs/").text.count("Queued") >= 20
