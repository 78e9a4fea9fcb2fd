from django.urls import reverse
from django.utils import timezone

from apps.evaluation.labels.models import Claim, Label, Queue
from tests.evaluation.labels.making import BAD, GOOD, QUESTIONS, case_of, give, review_of

HTMX = {"HX-Request": "true", "HX-Target": "bench"}


def test_saving_answers_with_the_next_case_and_a_way_back(browser, advertiser, annotator, scoped):
    first, following = case_of(advertiser, "<b>电话13812345678</b>"), case_of(advertiser, QUESTIONS[1])
    client = browser(annotator)
    page = client.get("/", follow=True)
    assert (page.context["case"], "13812345678" in page.text, "<b>电话" in page.text) == (first, False, False)
    typed = {**BAD, "accuracy": "2", "must_contain": " 网银\r\n\r\n即时 ", "reference": "一\r\n二"}
    page = client.post(reverse("labels:case", args=[first.id]), typed, headers=HTMX)
    label = Label.objects.get()
    assert (label.scores, label.expectation) == (
        {"accuracy": 2},
        {"must_contain": ["网银", "即时"], "reference": "一\n二"},
    )
    assert (page.context["case"], page.context["back"], "<html" in page.text) == (following, label, False)
    back = client.get(label.get_absolute_url(), headers=HTMX).text
    assert all(each in back for each in ('name="accuracy" value="2" checked', "网银\n即时", "You are correcting"))


def test_a_refusal_keeps_what_was_typed(browser, annotator, second, case):
    client, url = browser(annotator), reverse("labels:case", args=[case.id])
    assert "Choose good or bad first." in client.post(url, {"note": "my words"}).text
    assert "At most 50 lines" in client.post(url, {**BAD, "must_contain": "x" * 501}).text
    client.post(reverse("labels:skip", args=[case.id]))
    give(second, case, **GOOD)
    page = client.post(url, {**BAD, "note": "my words"}, headers=HTMX).text
    assert ("my words" in page, "has been labelled already" in page) == (True, True)


def test_typing_renews_the_lease_but_does_not_undo_a_skip(browser, annotator, second, case, scoped):
    client, renew = browser(annotator), reverse("labels:renew", args=[case.id])
    client.get(reverse("labels:bench"))
    Claim.objects.update(until=timezone.now())
    assert [each.post(renew, headers=HTMX).status_code for each in (client, browser(second))] == [204, 409]
    client.post(reverse("labels:skip", args=[case.id]))
    client.post(renew)
    assert Claim.objects.get().skipped


def test_applying_to_the_group_moves_on_if_its_case_was_on_the_bench(browser, advertiser, annotator, case):
    twin, other, client = case_of(advertiser), case_of(advertiser, QUESTIONS[1]), browser(annotator)
    page = client.post(reverse("labels:case", args=[case.id]), BAD, headers=HTMX)
    assert (page.context["case"], "Apply to 1 alike" in page.text) == (twin, True)
    given = {"kind": "group", "showing": twin.id}
    page = client.post(reverse("labels:make", args=[case.id]), given, headers=HTMX | {"HX-Target": "saved"})
    assert (page.context["case"], page.headers["HX-Retarget"], "Applied to 1" in page.text) == (other, "#bench", True)


def test_a_tickets_replay_comes_before_cases_and_a_tasks_answers_after(browser, advertiser, annotator, case):
    late, urgent = review_of(advertiser, "任务的", subject="result"), review_of(advertiser, "回放的", subject="replay")
    client = browser(annotator)
    assert "回放的" in client.get(reverse("labels:bench")).text
    page = client.post(reverse("labels:review", args=[urgent.id]), {"choice": "pass"}, headers=HTMX)
    assert page.context["case"] == case
    assert client.post(reverse("labels:skip", args=[case.id]), headers=HTMX).context["review"] == late
    page = client.post(reverse("labels:review", args=[late.id]), {"skip": "1"}, headers=HTMX)
    assert "Return to the 2 skipped" in page.text


def test_an_operator_makes_a_queue_and_assigns_without_claiming_anything(browser, annotator, operator, case, scoped):
    client = browser(operator)
    given = {"name": "财务", "reasons": ["rated_down"], "words": "发票\n充值", "annotators": [annotator.id]}
    client.post(reverse("labels:new_queue"), given)
    queue = Queue.objects.get()
    assert client.get(reverse("labels:home"), follow=True).context["queues"] == [(queue, 1)]
    assert f'value="{annotator.id}" id="id_annotators_0" checked' in client.get(queue.get_absolute_url()).text
    client.post(reverse("labels:waiting"), {"bulk": str(annotator.id), "ids": [case.id]})
    assert list(Claim.objects.values_list("member", "until")) == [(annotator.id, None)]


def test_an_annotator_is_offered_no_accounts_or_settings(browser, annotator, case):
    client = browser(annotator)
    offered = [entry.url_name for _title, group in client.get("/", follow=True).context["sections"] for entry in group]
    assert "labels:home" in offered
    assert not any(name.startswith(("ads:", "llm:", "tools:", "tickets:")) for name in offered)


def test_pages_have_a_query_budget(
    browser, advertiser, annotator, second, operator, double, django_assert_max_num_queries
):
    for question in QUESTIONS:
        case, waiting = case_of(advertiser, question), case_of(advertiser, question)
        give(annotator, case, **GOOD), give(second, case, **BAD), give(annotator, waiting, **GOOD)
    client = browser(operator)
    for name, budget in {"bench": 45, "list": 12, "waiting": 14, "conflicts": 12, "queues": 16}.items():
        with django_assert_max_num_queries(budget):
            assert client.get(reverse(f"labels:{name}")).status_code == 200
