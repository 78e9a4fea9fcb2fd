from django.urls import reverse

from apps.accounts.models import Notice
from apps.ads.tools import QUERY_TOOL
from apps.evaluation.datasets.actions import golden_set
from apps.evaluation.labels.models import Contribution
from apps.knowledge.models import Document
from apps.stories.evolution.models import ConfirmedRun
from apps.tools.models import Sample
from tests.evaluation.labels.making import BAD, GOOD, case_of, give


def test_a_golden_case_is_added_once_and_follows_its_label(post, annotator, case, scoped):
    assert post(annotator, case, "contributions", kind="golden").status_code == 409
    give(annotator, case, **BAD, must_contain=["15个工作日"])
    first, again = (post(annotator, case, "contributions", kind="golden").json() for _ in range(2))
    assert (first, first["state"]) == (again, "added")
    assert [each.expected for each in golden_set(scoped).items] == [{"must_contain": ["15个工作日"]}]
    give(annotator, case, **GOOD)
    assert [each.expected for each in golden_set(scoped).items] == [{"status": "success", "reference": case.answer}]
    give(annotator, case, **BAD)
    assert not golden_set(scoped).items.exists()


def test_each_click_says_what_the_label_lacks(post, annotator, case):
    give(annotator, case, **BAD)
    for kind, word in [
        ("golden", "a phrase"),
        ("sample", "right tool"),
        ("knowledge", "right answer"),
        ("run", "policy"),
    ]:
        assert word in post(annotator, case, "contributions", kind=kind).json()["detail"]


def test_samples_and_knowledge_are_masked_and_wait_for_approval(
    api, browser, post, advertiser, annotator, operator, scoped
):
    case = case_of(advertiser, "我的手机13812345678，发票多久能开")
    give(annotator, case, **BAD, tool=QUERY_TOOL, reference="15个工作日内发到 someone@example.com")
    samples = Sample.objects.filter(text__contains="发票多久")
    made = [post(annotator, case, "contributions", kind=kind).json() for kind in ("sample", "knowledge", "sample")]
    assert ([each["state"] for each in made], made[0]) == (["waiting"] * 3, made[2])
    assert (samples.count(), Document.objects.count()) == (0, 0)
    assert Notice.objects.filter(member=operator, url=reverse("labels:approvals")).count() == 1
    assert reverse("labels:approvals") in browser(operator).get(reverse("accounts:overview")).text
    for each in made * 2:
        assert api(operator).post(f"/evaluation/contributions/{each['id']}/approve").json()["state"] == "added"
    document, sample = Document.objects.get(), samples.get(approved=True, tool__name=QUERY_TOOL)
    assert (document.state, document.title, sample.text) == ("ready", case.masked_question, case.masked_question)
    assert not any(secret in document.title + document.text for secret in ("13812345678", "someone"))
    assert api(operator).post(f"/evaluation/contributions/{made[0]['id']}/decline").status_code == 409


def test_an_operator_rewords_or_declines_and_a_second_click_does_not_ask_again(
    browser, post, annotator, operator, case, scoped
):
    give(annotator, case, **BAD, tool=QUERY_TOOL, reference="15天")
    for kind in ("sample", "knowledge"):
        post(annotator, case, "contributions", kind=kind)
    give(annotator, case, **BAD, tool=QUERY_TOOL, reference="15个工作日")
    knowledge, sample = Contribution.objects.order_by("kind")
    client = browser(operator)
    assert "15个工作日" in client.get(knowledge.get_absolute_url()).text
    reworded = {"question": "推广费发票多久开出", "answer": "15个工作日内。"}
    assert client.post(knowledge.get_absolute_url(), reworded).url == sample.get_absolute_url()
    assert list(Document.objects.values_list("title", "text")) == [tuple(reworded.values())]
    client.post(reverse("labels:approvals"), {"bulk": "decline", "ids": [sample.id]})
    assert post(annotator, case, "contributions", kind="sample").json()["state"] == "declined"


def test_a_run_stays_confirmed_only_while_its_label_is_good(post, advertiser, annotator, scoped):
    case = case_of(advertiser, route="policy")
    give(annotator, case, **GOOD)
    post(annotator, case, "contributions", kind="run")
    assert ConfirmedRun.objects.get().trace == case.trace
    give(annotator, case, **BAD)
    assert not ConfirmedRun.objects.exists()
