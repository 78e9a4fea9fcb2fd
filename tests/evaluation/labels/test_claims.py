from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from apps.accounts.actions import add_member
from apps.accounts.models import Member, Role
from apps.evaluation.labels import work
from apps.evaluation.labels.models import Claim, Label, Queue
from apps.evaluation.labels.reviewing import Choice, judge
from tests.evaluation.labels.making import BAD, GOOD, QUESTIONS, case_of, give, review_of


@pytest.fixture
def take(api):
    def next_case(member, query=""):
        response = api(member).post(f"/evaluation/claims{query}")
        return response.json()["case_id"] if response.status_code == 200 else response.status_code

    return next_case


@pytest.mark.django_db(transaction=True)
def test_people_who_work_at_once_get_each_case_as_often_as_it_has_seats(organisation, advertiser):
    people = [add_member(organisation, f"annotator-{number}", Role.ANNOTATOR) for number in range(4)]
    Queue.objects.create(organisation=organisation, name="Twice", words=["发票"], double=True)
    seats = {case_of(advertiser, each).id: 2 if "发票" in each else 1 for each in QUESTIONS * 2}
    seats |= {review_of(advertiser, "答案").id: 1 for _ in range(4)}
    start = Barrier(len(people))

    def drain(member):
        got = []
        try:
            with scope(organisation=organisation):
                start.wait()
                while item := work.next_for(member):
                    if isinstance(item, Claim):
                        got.append(give(member, item.case, **GOOD).case_id)
                    else:
                        judge(member, item, Choice.PASS)
                        got.append(item.id)
        finally:
            connection.close()
        return got

    with ThreadPoolExecutor(len(people)) as pool:
        got = [each for some in pool.map(drain, people) for each in some]
    # One who found the last case locked has left, and may have been the only one who could take its second seat.
    got += [each for member in people for each in finish(member)]
    assert Counter(got) == seats
    with scope(organisation=organisation):
        assert Label.objects.filter(settled=True).count() == 12


def finish(member):
    with scope(organisation=member.organisation):
        while claim := work.next_for(member):
            yield give(member, claim.case, **GOOD).case_id


def test_a_case_is_held_until_its_lease_ends(take, post, annotator, second, case, scoped):
    assert [take(annotator), take(annotator), take(second)] == [str(case.id), str(case.id), 204]
    assert post(second, case, "labels", **BAD).json() == {"detail": "Someone else is labelling this case."}
    Claim.objects.update(until=timezone.now())
    assert take(second) == str(case.id)
    assert post(annotator, case, "labels", **BAD).status_code == 409


def test_a_late_label_is_taken_while_nobody_else_has_come(take, post, annotator, case, scoped):
    take(annotator)
    Claim.objects.update(until=timezone.now())
    assert post(annotator, case, "labels", **GOOD).json()["settled"]


def test_what_was_rated_down_comes_first_and_a_skipped_case_goes_to_others(
    api, take, post, advertiser, annotator, second
):
    sampled, rated = case_of(advertiser, reason="sampled"), case_of(advertiser)
    assert take(annotator) == str(rated.id)
    post(annotator, rated, "skip")
    assert [take(annotator), take(second)] == [str(sampled.id), str(rated.id)]
    post(annotator, sampled, "skip")
    assert take(annotator) == 204
    api(annotator).delete("/evaluation/skips")
    assert take(annotator) == str(sampled.id)


def test_a_queue_filters_and_reserves_its_cases(api, take, post, advertiser, annotator, second, operator, scoped):
    invoice = case_of(advertiser, "Invoice 100% late", status="unsupported")
    others = [case_of(advertiser, "Invoice 100% late"), case_of(advertiser, "invoice 1000", status="unsupported")]
    given = {"name": "Finance", "words": ["invoice 100%"], "statuses": ["unsupported"], "annotators": [second.id]}
    queue = api(operator).post("/evaluation/queues", given).json()
    assert (queue["waiting"], api(operator).post("/evaluation/queues", given).status_code) == (1, 409)
    assert api(annotator).get("/evaluation/queues").json()["count"] == 0
    assert [take(annotator), take(annotator, f"?queue_id={queue['id']}")] == [str(others[0].id), 403]
    assert post(annotator, invoice, "labels", **GOOD).status_code == 409
    assert take(second, f"?queue_id={queue['id']}") == str(invoice.id)
    Member.objects.filter(id=second.id).update(is_active=False)
    assert post(annotator, invoice, "labels", **GOOD).status_code == 201


def test_an_assignment_takes_the_case_from_its_holder_and_comes_first(
    api, take, advertiser, annotator, second, operator
):
    older, newer = case_of(advertiser), case_of(advertiser)

    def assign(case, member):
        return api(operator).put(f"/evaluation/cases/{case.id}/assignment", {"member_id": member.id}).status_code

    assert (assign(newer, advertiser), assign(newer, second)) == (400, 204)
    assert [take(second), take(annotator)] == [str(newer.id), str(older.id)]
    assert (assign(older, second), take(annotator)) == (204, 204)
    give(second, older, **GOOD)
    assert assign(older, annotator) == 409
