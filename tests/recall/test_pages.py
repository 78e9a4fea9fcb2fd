import pytest
from django.urls import reverse
from django.utils.http import urlencode

from apps.jobs.models import Job
from apps.jobs.worker import execute
from apps.tools.models import RecallReport, Sample
from apps.tools.samples.actions import add_samples

ENGLISH = {"Accept-Language": "en"}


@pytest.fixture
def report(api, operator):
    def make_one(body=None):
        client = api(operator)
        job_id = client.post("/recall-reports", body).json()["job_id"]
        execute(job_id)
        return client.get(f"/recall-reports/{client.get(f'/jobs/{job_id}').json()['result']['report_id']}").json()

    return make_one


def trying(query):
    return f"{reverse('recall:try')}?{urlencode({'query': query})}"


def test_a_question_that_misses_is_taught_and_untaught_with_a_click(shop, browser, operator):
    client, url = browser(operator), trying("<b>仓里剩几箱")

    def click(kind):
        return client.post(url, {"tool": shop["stock"].id, "kind": kind}, follow=True, headers=ENGLISH).text

    assert "Chat would use no tool" in client.get(url, headers=ENGLISH).text
    page = click("positive")
    assert "Chat would run stock at once." in page
    assert "<b>" not in page
    assert "Kept away by a negative sample" in click("negative")
    assert client.post(url, {"tool": "x", "kind": "positive"}).status_code == 400


def test_the_page_says_when_chat_would_ask_first(make, browser, operator):
    make("cancel", writes=True, positive=["取消全部订单"])
    needs = {"type": "object", "properties": {"order": {"type": "string"}}, "required": ["order"]}
    make("track", parameters=needs, positive=["我的快递到哪了"])
    client = browser(operator)
    assert "ask for confirmation" in client.get(trying("取消全部订单"), headers=ENGLISH).text
    assert "show the form of track" in client.get(trying("我的快递到哪了"), headers=ENGLISH).text


def test_a_report_gives_accuracy_confusions_and_the_change(shop, operator, report, browser):
    evaluation = Sample.Kind.EVALUATION
    add_samples(operator, shop["track_parcel"], evaluation, ["订单B7到哪了", "查下快递进度"])
    add_samples(operator, shop["stock"], evaluation, ["商品还有多少库存", "补货的包裹什么时候送到"])
    add_samples(operator, shop["stock"], evaluation, ["waits for approval"], Sample.Origin.MODEL)
    one = report()
    assert (one["samples"], one["first"], one["first_five"], one["matched"]) == (4, 0.75, 1, 0.75)
    assert [(each["tool"], each["first"]) for each in one["findings"]["by_tool"]] == [
        ("stock", 0.5),
        ("track_parcel", 1),
    ]
    (pair,) = one["findings"]["confused"]
    assert (pair["tools"], pair["questions"][0]["question"]) == (["stock", "track_parcel"], "补货的包裹什么时候送到")
    assert one["findings"]["change"] is None

    add_samples(operator, shop["track_parcel"], Sample.Kind.NEGATIVE, ["补货包裹什么时候送到", "请查下快递进度"])
    add_samples(operator, shop["stock"], Sample.Kind.POSITIVE, ["补货什么时候到"])
    add_samples(operator, shop["stock"], evaluation, ["SKU9还有多少库存"])
    two = report()
    change = two["findings"]["change"]
    assert change["difference"]["first"] == pytest.approx(0.05)
    assert [each["question"] for each in change["broken"]] == ["查下快递进度"]
    assert [each["question"] for each in change["mended"]] == ["补货的包裹什么时候送到"]
    page = browser(operator).get(reverse("recall:report", args=[two["id"]]), headers=ENGLISH).text
    assert "+5.0 points since the last report" in page
    assert report({"tags": ["controller_agent"]})["findings"]["change"] is None


def test_a_report_needs_evaluation_samples(shop, api, operator):
    assert api(operator).post("/recall-reports").status_code == 409


def test_the_page_follows_the_job_to_its_report(shop, operator, browser):
    add_samples(operator, shop["stock"], Sample.Kind.EVALUATION, ["商品还有多少库存"])
    client = browser(operator)
    page = client.post(reverse("recall:reports"), {"start": ""}, follow=True).text
    job = Job.objects.get()
    polled = reverse("recall:progress", args=[job.id])
    assert polled in page
    execute(job.id)
    assert client.get(polled)["HX-Redirect"] == RecallReport.objects.get().get_absolute_url()
    assert "100.0%" in client.get(reverse("recall:reports")).text
