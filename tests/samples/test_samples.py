import pytest
from django.urls import reverse

from apps.accounts.models import AuditEntry
from apps.tools.models import Sample
from apps.tools.samples import actions
from apps.tools.samples.questions import key_of
from apps.traces.models import Origin, Step
from tests.traces.samples import record


@pytest.mark.parametrize(
    ("one", "other"),
    [("查询 ROI？", "查询ｒｏｉ"), ("What's  my balance?!", "what's my balance"), ("还剩多少……", "还剩多少。")],
)
def test_case_width_spacing_and_closing_marks_do_not_matter(one, other):
    assert key_of(one) == key_of(other)


@pytest.mark.parametrize(("one", "other"), [("出价1.5", "出价15"), ("计划 1 2", "计划 12"), ("涨10%", "涨10")])
def test_marks_that_change_the_question_matter(one, other):
    assert key_of(one) != key_of(other)


def test_a_question_is_added_once_and_keeps_its_kind_unless_moved(api, operator, tool, held, touched):
    def add(**body):
        stored = api(operator).post("/tools/balance/samples", body).json()
        return {outcome: [each["text"] for each in samples] for outcome, samples in stored.items() if samples}

    assert add(texts=[" 查 余额 ", "", "查余额？"]) == {"added": ["查 余额"], "present": ["查 余额"]}
    assert add(texts=["查余额"], kind="evaluation") == {"other_kind": ["查 余额"]}
    assert (held(), touched) == ({"查 余额": "positive"}, ["balance"])
    assert add(texts=["查余额"], kind="evaluation", move=True) == {"moved": ["查 余额"]}
    assert (held(), touched) == ({"查 余额": "evaluation"}, ["balance"] * 2)
    assert AuditEntry.objects.filter(action="sample.move").get().details == {"kind": "evaluation", "text": "查 余额"}


@pytest.mark.parametrize(
    ("texts", "status", "cause"),
    [(["长" * 1001], 400, "1000 characters"), (["？！"], 400, "needs a letter"), (["b", "c", "d"], 413, "at most 3")],
)
def test_limits_refuse_the_whole_request(api, operator, tool, held, monkeypatch, texts, status, cause):
    monkeypatch.setattr(actions, "MAX_SAMPLES", 3)
    actions.add_samples(operator, tool, Sample.Kind.POSITIVE, ["a"])
    response = api(operator).post("/tools/balance/samples", {"texts": texts})
    assert (response.status_code, list(held())) == (status, ["a"])
    assert cause in response.json()["detail"]


def test_editing_and_deleting(api, operator, tool, held, touched):
    first, second = actions.add_samples(operator, tool, Sample.Kind.POSITIVE, ["one", "two"])
    client = api(operator)
    assert client.patch(f"/tool-samples/{first.id}", {"text": "Two?"}).status_code == 409
    assert client.patch(f"/tool-samples/{first.id}", {"text": "three", "kind": "negative"}).status_code == 200
    assert client.delete(f"/tool-samples/{second.id}").status_code == 204
    assert (held(), len(touched)) == ({"three": "negative"}, 3)
    assert client.get("/tool-samples", {"tool": "balance", "kind": "negative", "q": "THR"}).json()["count"] == 1


def test_a_batch_does_not_reach_another_organisation(api, operator, stranger, tool, held):
    (sample,) = actions.add_samples(operator, tool, Sample.Kind.POSITIVE, ["one"])
    body = {"action": "delete", "ids": [str(sample.id)]}
    assert api(stranger).post("/tool-samples/batch", body).json() == {"count": 0}
    assert api(operator).post("/tool-samples/batch", body).json() == {"count": 1}
    assert held() == {}


def test_typing_a_question_that_awaits_approval_settles_it(operator, tool, held):
    actions.add_samples(operator, tool, Sample.Kind.POSITIVE, ["one"], Sample.Origin.VARIED)
    assert actions.add_samples(operator, tool, Sample.Kind.NEGATIVE, ["one"])
    assert (held(), held("approved")) == ({"one": "negative"}, {"one": True})


def test_the_page_moves_a_single_question_but_not_one_of_many(browser, operator, tool, held):
    client, url = browser(operator), reverse("samples:of_tool", args=[tool.id])
    client.post(url, {"texts": "one\r\n<b>two</b>", "kind": "positive"})
    page = client.post(url, {"texts": "one\r\nthree", "kind": "negative"}, follow=True).text
    assert "Left under another kind: 1" in page
    assert "<b>two" not in page
    assert held()["one"] == "positive"
    assert "has been moved" in client.post(url, {"texts": "one", "kind": "negative"}, follow=True).text
    assert held()["one"] == "negative"
    assert "kept\n???</textarea>" in client.post(url, {"texts": "kept\n???", "kind": "negative"}).text


def test_the_list_approves_in_bulk_on_a_query_budget(browser, operator, tool, held, django_assert_max_num_queries):
    first, second, *_ = actions.add_samples(operator, tool, Sample.Kind.POSITIVE, "abcdefgh", Sample.Origin.VARIED)
    client, url = browser(operator), reverse("samples:list")
    client.post(url, {"bulk": "approve", "ids": [first.id]})
    client.post(url, {"bulk": "reject", "ids": [first.id, second.id]})
    with django_assert_max_num_queries(12):
        assert len(client.get(url, {"state": "waiting"}).context["page"]) == 6
    assert [each.text for each in client.get(url, {"state": "approved"}).context["page"]] == ["a"]
    client.post(reverse("samples:approve_all"))
    assert held("approved") == dict.fromkeys("acdefgh", True)


def test_a_trace_offers_its_question_to_the_tools_that_it_met(api, browser, operator, make, tool, held):
    make("query"), make("other")
    trace = record(operator, "还剩多少钱")
    recalled = {"tools": [{"name": "balance", "score": 0.7}, {"name": "deleted", "score": 0.2}], "match": None}
    trace.steps.create(number=9, kind=Step.Kind.PLANNER, name="recall", output=recalled, started_ms=0)
    client, url = browser(operator), reverse("samples:from_trace", args=[trace.id])
    assert url in client.get(trace.get_absolute_url()).text
    client.post(url, {"tool": "other", "kind": "positive"})
    assert "Already added" in client.post(url, {"tool": "other", "kind": "negative"}).text
    assert (held(), held("trace")) == ({"还剩多少钱": "negative"}, {"还剩多少钱": trace.id})
    offers = api(operator).get(f"/traces/{trace.id}/samples").json()["items"]
    assert [(each["tool"], each["called"], each["score"], bool(each["sample"])) for each in offers] == [
        ("query", True, None, False),
        ("balance", False, 0.7, False),
        ("other", False, None, True),
    ]


def test_a_direct_call_has_no_question_to_add(api, browser, operator, tool):
    trace = record(operator, "balance", origin=Origin.CALL)
    assert "from-trace" not in browser(operator).get(trace.get_absolute_url()).text
    assert api(operator).post(f"/traces/{trace.id}/samples", {"tool": "balance", "kind": "positive"}).status_code == 404
