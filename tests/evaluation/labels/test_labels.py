from datetime import date

import pytest
from django.urls import reverse

from apps.accounts.models import Notice
from apps.evaluation.labels.agreement import Measure, measure
from apps.evaluation.labels.models import Label
from apps.tickets.models import Link, Ticket
from tests.evaluation.labels.making import BAD, GOOD, QUESTIONS, case_of, give


def test_a_bad_label_gives_its_ticket_and_a_correction_takes_it_back(post, annotator, advertiser, case, scoped):
    assert post(advertiser, case, "labels", **BAD).status_code == 403
    first = post(annotator, case, "labels", **BAD, must_contain=["15个工作日"]).json()
    assert first["ticket_id"] == str(Ticket.objects.get().id)
    assert post(annotator, case, "labels", **BAD, must_contain=["15个工作日"]).json() == first
    corrected = post(annotator, case, "labels", **GOOD).json()
    assert (corrected["id"], corrected["ticket_id"], corrected["category"]) == (first["id"], None, "")
    assert not Link.objects.exists()


def test_a_label_that_no_answer_could_meet_is_refused(post, annotator, case, scoped):
    for said, status, cause in [
        ({"must_contain": ["138••••••••"]}, 400, "masked"),
        ({"must_contain": ["15 Days"], "must_not_contain": ["days"]}, 400, "both required and forbidden"),
        ({"tool": "nothing"}, 400, "no tool named"),
        ({"scores": {"accuracy": 6}}, 422, "scores"),
        ({"must_contains": ["x"]}, 422, "must_contains"),
        ({"model": "judge"}, 403, "role"),
    ]:
        response = post(annotator, case, "labels", **BAD, **said)
        assert (response.status_code, cause in response.json()["detail"]) == (status, True)
    assert not Label.objects.exists()


def test_only_an_operator_overrules_and_then_the_label_stands(post, annotator, second, operator, case):
    post(annotator, case, "labels", **GOOD)
    assert post(second, case, "labels", **BAD).status_code == 409
    ruling = post(operator, case, "labels", **BAD).json()
    assert (ruling["is_ruling"], ruling["settled"], bool(ruling["ticket_id"])) == (True, True, True)
    assert post(annotator, case, "labels", **GOOD).json() == {"detail": "An operator has settled this case."}


def test_two_who_label_doubly_never_see_each_others_label(api, browser, post, annotator, second, case, double):
    first = post(annotator, case, "labels", **BAD, note="first's note", must_contain=["first's phrase"]).json()
    assert (first["settled"], first["ticket_id"]) == (False, None)

    def seen():
        pages = [reverse("labels:case", args=[case.id]), reverse("labels:list"), case.get_absolute_url()]
        paths = ["/evaluation/labels", f"/evaluation/cases/{case.id}/labels", f"/evaluation/cases/{case.id}"]
        return "".join(each.text for each in [*map(browser(second).get, pages), *map(api(second).get, paths)])

    before = seen()
    assert post(second, case, "labels", **BAD, note="my note").json()["ticket_id"]
    after = seen()
    assert "my note" in after
    assert not any(secret in before + after for secret in ("s note", "s phrase"))


def test_a_conflict_goes_to_an_operator_who_settles_it(api, browser, annotator, second, operator, case, double, scoped):
    give(annotator, case, **GOOD)
    bad = give(second, case, **BAD, must_contain=["网银"])
    [conflict] = api(operator).get("/evaluation/conflicts").json()["items"]
    assert [each["verdict"] for each in conflict["labels"]] == ["good", "bad"]
    assert [each.url for each in Notice.objects.filter(member=operator)] == [reverse("labels:conflicts")]
    assert not Ticket.objects.exists()
    adopt = reverse("labels:adopt", args=[bad.id])
    assert adopt in browser(operator).get(bad.get_absolute_url()).text
    browser(operator).post(adopt)
    assert Link.objects.get().expectation == {"must_contain": ["网银"]}
    assert api(operator).get("/evaluation/conflicts").json()["count"] == 0
    assert api(operator).get("/evaluation/agreement").json()["items"][0]["verdict"]["share"] == 0


def test_an_operator_who_was_one_of_the_two_still_counts_as_having_disagreed(api, annotator, operator, case, double):
    give(operator, case, **GOOD)
    give(annotator, case, **BAD)
    assert give(operator, case, **BAD).is_ruling
    assert api(operator).get("/evaluation/agreement").json()["items"][0]["verdict"]["share"] == 0


def test_a_lone_label_becomes_the_verdict_when_double_labelling_ends(api, annotator, operator, case, double, scoped):
    give(annotator, case, **BAD)
    api(operator).put(f"/evaluation/queues/{double}", {"name": "Once"})
    assert Label.objects.get(settled=True).ticket_id == Ticket.objects.get().id


def test_kappa_is_cohens():
    pairs = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert measure(pairs) == Measure(0.7, pytest.approx(0.4))
    assert measure([("y", "n"), ("n", "y")]) == Measure(0, -1)
    assert measure([("y", "y")] * 3) == Measure(1, None)


def test_agreement_is_reported_for_people_and_for_each_model(
    api, browser, post, advertiser, annotator, second, operator, double
):
    for question, one, other in zip(QUESTIONS, [GOOD, GOOD, BAD, BAD], [GOOD, BAD, BAD, BAD], strict=False):
        case = case_of(advertiser, question)
        give(annotator, case, **one), give(second, case, **other)
        post(operator, case, "labels", **BAD, model="judge-1")
    rows = api(operator).get("/evaluation/agreement", {"queue_id": double}).json()["items"]
    assert [(row["names"], row["is_model"], row["cases"], row["verdict"]) for row in rows] == [
        ([], False, 4, {"share": 0.75, "kappa": 0.5}),
        (["annotator", "second"], False, 4, {"share": 0.75, "kappa": 0.5}),
        (["judge-1"], True, 3, {"share": pytest.approx(2 / 3), "kappa": 0}),
    ]
    page = browser(operator).get(reverse("labels:queues")).text
    assert all(each in page for each in ("75%", "0.50", "Model: judge-1"))


def test_a_models_label_is_shown_as_one_settles_nothing_and_sways_nobody(browser, post, annotator, operator, case):
    label = post(operator, case, "labels", **BAD, model="judge-1", note="call 13812345678").json()
    assert (label["model"], label["by_id"], label["settled"], label["ticket_id"]) == ("judge-1", None, False, None)
    assert "Model: judge-1" in browser(operator).get(reverse("labels:list")).text
    assert "judge-1" not in browser(annotator).get(reverse("labels:bench")).text
    page = browser(annotator).get(give(annotator, case, **GOOD).get_absolute_url()).text
    assert ("Model: judge-1" in page, "13812345678" in page) == (True, False)


def test_a_verdict_goes_to_the_group_and_so_does_its_correction(
    api, post, advertiser, colleague, annotator, second, case, scoped
):
    twin, later = case_of(colleague), case_of(colleague, today=date(2026, 4, 1))
    held, _declined = case_of(advertiser), case_of(advertiser, status="unsupported")
    api(second).put(f"/evaluation/cases/{held.id}/claim")
    ticket_id = post(annotator, case, "labels", **BAD, must_contain=["花费", "1,200"]).json()["ticket_id"]
    copies = post(annotator, case, "labels/group").json()
    assert [(each["case_id"], each["ticket_id"], each["expectation"]["must_contain"]) for each in copies] == [
        (str(twin.id), ticket_id, ["花费", "1,200"]),
        (str(later.id), ticket_id, ["花费"]),
    ]
    assert {each.asker for each in Link.objects.filter(how="label")} == {advertiser, colleague}
    assert post(annotator, case, "labels/group").json() == []
    post(annotator, case, "labels", **GOOD)
    assert list(Label.objects.values_list("verdict", "ticket_id")) == [("good", None)] * 3
