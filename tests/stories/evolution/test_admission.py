from datetime import timedelta

import pytest
from django.utils import timezone

from apps.accounts.actions import add_member
from apps.accounts.models import Notice, Role
from apps.configuration import reading
from apps.configuration.settings import Settings
from apps.core.errors import Forbidden
from apps.jobs.models import Job
from apps.stories.evolution import actions, evolving, tasks
from apps.stories.evolution.cases import recent_cases
from apps.stories.evolution.models import Candidate
from apps.stories.models import Origin, StoredStory
from apps.traces.actions import rate
from apps.traces.models import Rating, Trace
from tests.jobs.helpers import run_jobs
from tests.stories.evolution import shop

COUPON = shop.KINDS["coupon"]


def learnt():
    return StoredStory.objects.filter(origin=Origin.EVOLVED)


def test_the_job_calls_nothing_and_a_second_pass_adds_nothing(teacher, api, operator):
    teacher.teach("coupon")
    beside = evolving.proposals(operator.organisation)
    teacher.llm.play()
    teacher.server.otherwise = lambda asked: pytest.fail(asked.path)
    started = api(operator).post("/stories/evolve").json()
    run_jobs()
    result = api(operator).get(f"/jobs/{started['job_id']}").json()["result"]
    assert result["admitted"] == [learnt().get().name]
    assert not teacher.llm.requests
    assert evolving.settle(operator.organisation, beside) == []
    assert teacher.evolve()["admitted"] == []


def test_dissenters_count_and_a_rejection_is_tried_again_only_with_new_cases(teacher):
    teacher.teach("parcel")
    dissent = teacher.confirm(
        shop.KINDS["parcel"].question(7777, 2), [("shop_notices", {})], "节假日照常营业，请耐心等待。"
    )
    assert "5 of 6" in teacher.evolve()["rejected"][0]["reason"]
    assert [each.trace_id for each in Candidate.objects.get().replayed if each.difference] == [dissent.id]
    assert teacher.evolve()["rejected"] == []
    teacher.teach("parcel", range(1006, 1010))
    assert "9 of 10" in teacher.evolve()["rejected"][0]["reason"]
    teacher.teach("parcel", [1010])
    assert teacher.evolve()["admitted"] == [Candidate.objects.get().name]


def test_a_case_is_recent_and_still_confirmed(teacher, annotator, advertiser):
    old, changed, vouched, _kept = teacher.teach("coupon", range(1001, 1005), by=advertiser)
    Trace.objects.filter(id=old.id).update(created_at=timezone.now() - timedelta(days=8))
    actions.confirm(changed, annotator)
    rate(advertiser, changed, Rating.DOWN)
    rate(advertiser, vouched, None)
    actions.confirm(vouched, annotator)
    assert [each.by_staff for each in recent_cases()] == [True, False]
    assert "needs 5" in teacher.evolve()["rejected"][0]["reason"]
    with pytest.raises(Forbidden):
        actions.confirm(changed, advertiser)


def test_one_askers_story_waits_for_an_operator(teacher, advertiser, operator, api, browser):
    teacher.teach("parcel", by=advertiser)
    assert teacher.evolve()["waiting"]
    assert not learnt()
    assert Notice.objects.filter(member=operator).count() == 1
    candidate = Candidate.objects.get()
    detail = api(operator).get(f"/stories/candidates/{candidate.id}").json()
    assert [each["is_kept"] for each in detail["original"]] == [False, True, True]
    assert len(detail["replays"]) == 5
    assert "shop_notices" in browser(operator).get(candidate.get_absolute_url()).text
    assert candidate.title in browser(operator).get("/stories/candidates/").text
    assert api(operator).post(f"/stories/candidates/{candidate.id}/approve").json()["state"] == "live"
    assert learnt().get().release.stable
    assert api(operator).post(f"/stories/candidates/{candidate.id}/decline").status_code == 409


@pytest.mark.parametrize("needs_approval", [False, True])
def test_three_askers_suffice_unless_the_organisation_says_otherwise(teacher, operator, needs_approval):
    actions.choose(operator, True, needs_approval)
    askers = [add_member(operator.organisation, f"asker{each}", Role.ADVERTISER) for each in range(3)]
    for number in range(5):
        teacher.teach("coupon", [1001 + number], by=askers[number % 3])
    teacher.learn()
    assert learnt().exists() != needs_approval


def test_what_was_declined_never_goes_live_by_itself(teacher, operator, advertiser):
    teacher.teach("coupon", by=advertiser)
    teacher.learn()
    actions.decline(operator, teacher.candidates[0])
    assert teacher.evolve()["admitted"] == []
    teacher.teach("coupon", range(1006, 1011))
    assert "declined" in teacher.evolve()["waiting"][0]["reason"]
    assert not learnt()


def test_a_story_that_writes_waits(teacher, make, operator):
    parameters = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
    make(
        "hurry",
        description="给快递发催件通知",
        http={"url": teacher.server.url, "method": "POST"},
        parameters=parameters,
    )
    for number in range(1001, 1006):
        trace = teacher.ask(f"A{number}太慢了，让快递那边快点", ("hurry", {"order_id": f"A{number}"}))
        rate(operator, trace, Rating.UP)
    assert teacher.learn().tools == ["hurry"]
    assert "change" in teacher.candidates[0].reason
    assert not learnt()


def test_a_new_wording_joins_the_live_story(teacher):
    teacher.teach("coupon")
    teacher.learn()
    solution = COUPON.solution(1006)
    teacher.confirm(COUPON.question(1006, 1), solution.calls, solution.replies[0])
    outcome = teacher.evolve()
    assert (outcome["admitted"], outcome["extended"]) == ([], [learnt().get().name])
    assert teacher.ask(COUPON.question(1007, 1)).route == "story"


def test_only_a_chosen_small_model_improves_the_title_and_triggers(teacher, scripted, monkeypatch):
    teacher.teach("coupon")
    small = scripted("small")
    monkeypatch.setattr(reading, "DEFAULTS", reading.Configured(0, Settings(models={"small": small.endpoint.id})))
    small.play('["券的核销率", "券{coupon_id}用掉多少了", "券{other}用掉多少了", "今天天气{coupon_id}"]')
    story = teacher.learn()
    assert (story.title, story.triggers[1:]) == ("券的核销率", ["券{coupon_id}用掉多少了"])
    assert "C1001" not in small.prompts[0]


def test_the_night_skips_those_who_have_no_cases_or_want_none(teacher, operator):
    tasks.evolve_nightly()
    teacher.teach("coupon", [1001])
    tasks.evolve_nightly()
    actions.choose(operator, False, False)
    tasks.evolve_nightly()
    assert Job.objects.filter(kind=tasks.evolve.kind).count() == 1
