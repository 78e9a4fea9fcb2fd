import re

import pytest
from django.urls import reverse

from apps.evaluation.reviews.models import Review
from apps.evaluation.reviews.signals import reviewed
from tests.evaluation.labels.making import review_of


@pytest.fixture
def heard():
    outcomes = []

    def receive(review, **_rest):
        outcomes.append(review.outcome)

    reviewed.connect(receive)
    yield outcomes
    reviewed.disconnect(receive)


def decide(client, review, choice):
    return client.put(f"/evaluation/reviews/{review.id}/decision", {"choice": choice}).status_code


def test_one_answer_is_masked_held_by_one_person_and_judged_once(api, advertiser, annotator, second, heard):
    review = review_of(advertiser, "请致电13812345678", guidance="mail someone@example.com")
    mine, theirs = api(annotator), api(second)
    shown = mine.post("/evaluation/reviews/claims")
    assert (shown.json()["answers"], "someone" in shown.text) == (["请致电•••••••••••"], False)
    assert (theirs.post("/evaluation/reviews/claims").status_code, decide(theirs, review, "pass")) == (204, 409)
    assert [decide(mine, review, each) for each in ("first", "fail", "fail", "pass")] == [400, 204, 204, 409]
    assert heard == ["fail"]


def test_a_skipped_review_is_free_for_others(api, advertiser, annotator, second):
    review = review_of(advertiser, "答案")
    api(annotator).post("/evaluation/reviews/claims")
    api(annotator).post(f"/evaluation/reviews/{review.id}/skip")
    assert [api(each).post("/evaluation/reviews/claims").status_code for each in (annotator, second)] == [204, 200]


def test_a_pair_comes_in_either_order_and_the_choice_finds_its_side(api, advertiser, annotator, heard):
    client, places = api(annotator), set()
    while len(places) < 2:
        review = review_of(advertiser, "旧的", "新的")
        places.add(place := client.post("/evaluation/reviews/claims").json()["answers"].index("新的"))
        decide(client, review, ["first", "second"][place])
        assert len(heard) < 40
    assert set(heard) == {"b"}


def test_page_and_api_are_the_same_whichever_side_came_first(api, browser, advertiser, annotator, scoped):
    review, client = review_of(advertiser, "旧的", "新的"), browser(annotator)

    def seen(**sides):
        Review.objects.update(**sides)
        page = re.sub(r"\w{64}", "", client.get(reverse("labels:bench")).text)
        return page, api(annotator).get("/evaluation/reviews").text

    straight = seen(swapped=False)
    assert straight == seen(swapped=True, a=review.b, b=review.a)
    assert straight[0].index("旧的") < straight[0].index("新的")
