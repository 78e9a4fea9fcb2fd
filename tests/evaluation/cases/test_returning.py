import re
from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from apps.agents.models import Picture
from apps.chat import actions as chat
from apps.evaluation.cases import actions, tasks
from apps.evaluation.cases.models import Case, CaseSettings, FrozenTurn, Group
from apps.evaluation.cases.sweep import reasons_for, sweep
from apps.evaluation.labels.models import Label
from apps.traces.actions import rate
from apps.traces.models import Origin, Trace
from tests.evaluation.cases.making import make_case, make_turn


@pytest.fixture(autouse=True)
def no_sample(scoped, operator):
    actions.choose(operator, slow_seconds=5, sample_percent=0)


def swept(organisation):
    sweep(organisation.id, timezone.now())
    return dict(Case.objects.values_list("question", "reasons"))


def ago(**time):
    return timezone.now() - timedelta(**time)


def test_a_turn_rated_down_is_a_case_at_once_with_all_its_reasons(api, advertiser, annotator):
    trace = api(advertiser).post("/ask", {"input": "今天天气怎么样"}).json()["additionalOutput"]["trace_id"]
    for _time in range(2):
        api(advertiser).post(f"/traces/{trace}/feedback", {"rating": "down"})
    (case,) = api(annotator).get("/evaluation/cases", {"trace_id": trace}).json()["items"]
    assert (case["reasons"], case["group_count"]) == (["rated_down", "unsupported"], 1)


def test_a_rating_taken_back_leaves_nothing(advertiser):
    trace = make_turn(advertiser).trace
    rate(advertiser, trace, "down")
    rate(advertiser, trace, None)
    assert (Case.objects.count(), Group.objects.count(), FrozenTurn.objects.count()) == (0, 0, 0)


def test_a_labelled_case_outlives_its_rating(scoped, advertiser):
    case = make_case(advertiser)
    Label.objects.create(organisation=scoped, case=case, verdict="good", by=advertiser)
    rate(advertiser, case.trace, "up")
    assert Case.objects.get().reasons == []


def test_the_sweep_returns_each_kind_and_only_production_turns(scoped, advertiser):
    make_turn(advertiser, "甲", status="unsupported", duration_ms=5000)
    make_turn(advertiser, "乙", status="failed")
    make_turn(advertiser, "丙")
    make_turn(advertiser, "丁", status="stopped")
    make_turn(advertiser, "戊", status="failed", origin=Origin.EVALUATION)
    rate(advertiser, make_turn(advertiser, "己", status="failed", origin=Origin.CALL).trace, "down")
    assert swept(scoped) == swept(scoped) == {"甲": ["unsupported", "slow"], "乙": ["failed"]}


def test_a_sample_is_drawn(scoped, operator):
    actions.choose(operator, slow_seconds=0, sample_percent=100)
    make_turn(operator, "甲", duration_ms=10**6)
    assert swept(scoped) == {"甲": ["sampled"]}


def test_a_trace_that_commits_late_is_found(scoped, advertiser):
    make_turn(advertiser, "甲")
    assert swept(scoped) == {}
    make_turn(advertiser, "乙", status="failed", created_at=ago(minutes=1))
    make_turn(advertiser, "丙")
    assert swept(scoped) == {"乙": ["failed"]}


def test_the_first_wording_comes_back_when_its_asker_repeats_it_soon(scoped, advertiser, colleague):
    make_turn(advertiser, "怎么退款", created_at=ago(minutes=20))
    make_turn(advertiser, "如何退钱", created_at=ago(minutes=2))
    first = make_turn(advertiser, "怎么充值")
    make_turn(colleague, "如何充值")
    assert swept(scoped) == {}
    make_turn(advertiser, "请问账户如何充钱", conversation=first.conversation)
    assert swept(scoped) == {"怎么充值": ["asked_again"]}


def test_the_periodic_sweep_keeps_organisations_apart(advertiser, stranger):
    for member in (advertiser, stranger):
        with scope(organisation=member.organisation):
            make_turn(member, status="failed", created_at=ago(seconds=9))
    with scopes_disabled():
        tasks.sweep_all()
        owners = Case.objects.values_list("organisation", "group__organisation")
        assert set(owners) == {(each.organisation_id,) * 2 for each in (advertiser, stranger)}


def test_a_case_holds_the_conversation_up_to_its_turn_even_if_that_is_deleted_first(scoped, advertiser):
    first = make_turn(advertiser, "一", "答一")
    Picture.objects.create(organisation=scoped, member=advertiser, turn=first, media_type="image/png", content=b"x")
    make_turn(advertiser, "二", "答二", conversation=first.conversation, status="unsupported")
    make_turn(advertiser, "三", "答三", conversation=first.conversation)
    chat.delete(advertiser, first.conversation)
    kept = Case.objects.get().conversation
    assert [(each.input, each.text, len(each.pictures)) for each in kept] == [("一", "答一", 1), ("二", "答二", 0)]


def test_a_trace_without_its_turn_keeps_its_words(api, operator, advertiser):
    turn = make_turn(advertiser, "一", "答一")
    turn.conversation.delete()
    made = api(operator).post("/evaluation/cases", {"trace_id": turn.trace_id}).json()
    assert made["reasons"] == ["added"]
    assert "答一" in Case.objects.get().conversation[0].html


def test_settings_are_checked(api, browser, operator):
    assert api(operator).put("/evaluation/case-settings", {"slow_seconds": 1, "sample_percent": 101}).status_code == 422
    assert browser(operator).post("/evaluation/cases/settings/", {"slow_seconds": "nan"}).status_code == 200
    browser(operator).post("/evaluation/cases/settings/", {"slow_seconds": 8, "sample_percent": 2.5})
    assert api(operator).get("/evaluation/case-settings").json() == {"slow_seconds": 8, "sample_percent": 2.5}


def test_the_page_shows_the_turns_before_a_real_one(api, browser, advertiser, annotator):
    asker = api(advertiser)
    first = asker.post("/ask", {"input": "发票寄到哪"}).json()["additionalOutput"]
    asked = {"input": "今天天气怎么样", "additionalInput": {"conversation_id": first["conversation_id"]}}
    trace = asker.post("/ask", asked).json()["additionalOutput"]["trace_id"]
    asker.post(f"/traces/{trace}/feedback", {"rating": "down"})
    page = browser(annotator).get(Case.objects.get().get_absolute_url()).text
    assert re.findall(r'class="frozen-question"[^>]*>([^<]*)', page) == ["发票寄到哪", "今天天气怎么样"]


def test_the_sample_has_the_share_that_was_set():
    chance, settings = Random(1), CaseSettings(sample_percent=2.5)
    traces = (Trace(id=UUID(int=chance.getrandbits(128), version=4), duration_ms=1) for _each in range(8000))
    assert 160 < sum(bool(reasons_for(trace, settings)) for trace in traces) < 240
