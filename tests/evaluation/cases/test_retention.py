from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django_scopes import scope

from apps.stories.evolution.models import Candidate, ConfirmedRun
from apps.traces.models import Step, Trace
from apps.traces.retention import actions
from tests.evaluation.cases.making import make_case, make_turn


def old():
    return {"created_at": timezone.now() - timedelta(days=31)}


def test_old_traces_go_in_batches_unless_something_uses_them(scoped, operator, stranger, monkeypatch):
    monkeypatch.setattr(actions, "BATCH", 2)
    for _each in range(3):
        Step.objects.create(trace=make_turn(operator, "old", **old()).trace, number=1, started_ms=0)
    make_turn(operator, "new")
    make_case(operator, "case", **old())
    ConfirmedRun.objects.create(organisation=scoped, by=operator, trace=make_turn(operator, "confirmed", **old()).trace)
    replay = dict.fromkeys(["question", "confirmed", "answer", "difference"], "")
    replay["trace_id"] = str(make_turn(operator, "evidence", **old()).trace_id)
    Candidate.objects.create(organisation=scoped, state="live", cases=1, replays=[replay])
    theirs = make_turn(stranger, **old()).trace
    assert list(actions.delete_expired(scoped.id)) == []
    actions.choose(operator, 30)
    assert list(actions.delete_expired(scoped.id)) == [2, 1]
    assert set(Trace.objects.values_list("input", flat=True)) == {"new", "case", "confirmed", "evidence"}
    with scope(organisation=stranger.organisation):
        assert Trace.objects.get() == theirs


def test_a_conversation_opens_and_goes_on_without_its_traces(scoped, api, browser, operator):
    turn = make_turn(operator, "旧问题", "旧回答", **old())
    assert api(operator).put("/traces/retention", {"days": 30}).json() == {"days": 30}
    assert list(actions.delete_expired(scoped.id)) == [1]
    assert "旧回答" in browser(operator).get(reverse("chat:conversation", args=[turn.conversation_id])).text
    assert api(operator).get(f"/conversations/{turn.conversation_id}").status_code == 200
    asked = api(operator).post(
        "/ask", {"input": "那上周呢", "additionalInput": {"conversation_id": turn.conversation_id}}
    )
    assert asked.json()["status"] == "unsupported"


def test_the_setting_is_checked(api, browser, operator):
    assert api(operator).put("/traces/retention", {"days": -1}).status_code == 422
    assert browser(operator).post("/traces/retention/", {"days": 99999}).status_code == 200
    browser(operator).post("/traces/retention/", {"days": 90})
    assert api(operator).get("/traces/retention").json() == {"days": 90}
