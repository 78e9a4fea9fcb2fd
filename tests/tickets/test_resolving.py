from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils import timezone, translation

from apps.accounts.models import Member
from apps.ads.actions import create_account
from apps.evaluation.datasets.actions import regression_set
from apps.evaluation.datasets.replaying import replay_item
from apps.evaluation.labels.reviewing import Choice, judge, waiting
from apps.evaluation.runs import trying
from apps.evaluation.runs.actions import start_run
from apps.evaluation.runs.models import Run, Task
from apps.evaluation.runs.naming import Named, start_named
from apps.evaluation.scoring import scorers
from apps.tickets import actions, resolving
from apps.tickets.console.evidence import evidence_of, links_of
from apps.tickets.models import State
from tests.ads.helpers import load_report
from tests.evaluation.cases.making import make_case
from tests.jobs.helpers import run_jobs
from tests.tickets.helpers import FACT, QUESTION, fresh, heard, label, popups, teach, verbs

pytestmark = pytest.mark.usefixtures("scoped")


@pytest.fixture
def ticket(annotator, advertiser):
    return label(annotator, make_case(advertiser), must_contain=[FACT])


def night(operator):
    run = start_run(operator, Task.objects.get())
    run_jobs()
    return Run.objects.get(id=run.id, stage="finished")


def test_it_is_refused_until_mended_and_each_asker_is_told_once(
    api, operator, annotator, advertiser, colleague, ticket
):
    make_case(advertiser)
    make_case(colleague, f"{QUESTION}？")
    client, path = api(operator), f"/tickets/{ticket.id}/resolve"
    teach(operator, "很快。")
    refused = client.post(path)
    assert refused.status_code == 409
    assert QUESTION in refused.json()["detail"]
    assert FACT in refused.json()["detail"]
    assert (fresh(ticket).state, heard(advertiser), verbs(ticket)[-1]) == (State.OPEN, [], "refuse")
    teach(operator)
    resolved = client.post(path).json()
    assert (resolved["state"], [each["outcome"] for each in resolved["replays"]]) == ("resolved", ["passed"] * 2)
    assert client.post(path).json() == resolved
    assert heard(advertiser) == [f"你问过“{QUESTION}”。这个回答已经修正，请再问一次。"]
    assert [each.ask_again["question"] for each in popups(colleague)] == [f"{QUESTION}？"]
    assert heard(operator) == heard(annotator) == []


def test_an_override_is_recorded_and_reopens_only_once_it_has_passed(operator, advertiser, ticket):
    assert actions.resolve(operator, ticket, "Finance changed the rule").outcome == "overridden"
    assert ticket.history.last().text == "Resolved by override: Finance changed the rule"
    assert (night(operator).score, fresh(ticket).state) == (0, State.RESOLVED)
    teach(operator)
    assert night(operator).score == 1
    teach(operator, "很快。")
    night(operator)
    assert (fresh(ticket).state, fresh(ticket).reopenings) == (State.OPEN, 1)
    assert "open again" in heard(operator)[-1]
    (shown,) = evidence_of(ticket, links_of(ticket))
    assert (shown.replay.outcome, FACT in shown.replay.reason, "很快" in shown.replayed[0].html) == (
        "failed",
        True,
        True,
    )
    teach(operator)
    actions.resolve(operator, ticket)
    assert len(popups(advertiser)) == 1


def test_reasons_are_in_the_readers_language(operator, ticket):
    teach(operator, "很快。")
    with translation.override("en"), pytest.raises(resolving.StillFailing):
        actions.resolve(operator, ticket)
    for language, is_english in (("en", True), ("zh-hans", False)):
        with translation.override(language):
            for text in (ticket.attempts.get().replays.get().reason, ticket.history.last().text):
                assert (FACT in text, "The answer lacks" in text) == (True, is_english)


def test_a_case_that_strays_into_a_change_reopens_its_ticket(operator, ticket, monkeypatch):
    teach(operator)
    actions.resolve(operator, ticket)
    monkeypatch.setattr(trying, "replay_item", lambda *given: replace(replay_item(*given), was_held_back=True))
    assert (night(operator).score, fresh(ticket).state) == (0, State.OPEN)


def test_a_change_that_was_passed_as_right_reopens_nothing(operator, annotator, advertiser):
    ticket = label(annotator, make_case(advertiser, "记住我只看ROI"))
    actions.resolve(operator, ticket)
    assert ticket.attempts.get().replays.get().was_held_back
    judge(annotator, waiting().get(), Choice.PASS)
    assert (night(operator).score, fresh(ticket).state) == (None, State.RESOLVED)


def test_a_judge_that_broke_reopens_nothing(operator, ticket, monkeypatch):
    teach(operator)
    actions.resolve(operator, ticket)
    assert timezone.now() < Task.objects.get().due_at <= timezone.now() + timedelta(1)
    monkeypatch.setattr(scorers, "says", lambda *_given: 1 / 0)
    assert (night(operator).score, fresh(ticket).state) == (None, State.RESOLVED)


def test_the_nightly_run_has_the_day_and_the_figures_that_passed(operator, annotator):
    account, report = create_account(operator, "Shop"), "日期,计划名称,花费,点击量,展现量\n2026-03-17,春季,{},3,90\n"
    load_report(account, report.format("123.45"))
    case = make_case(operator, "昨天花了多少钱", account=account, today=date(2026, 3, 18))
    ticket = label(annotator, case, must_contain=["123.45"])
    actions.resolve(operator, ticket)
    load_report(account, report.format("999.00"))
    assert (night(operator).score, fresh(ticket).state) == (1, State.RESOLVED)
    label(annotator, case, "good")
    assert not regression_set(operator.organisation).items.exists()


@pytest.mark.parametrize(("language", "name"), [("en", "Nightly regression"), ("zh-hans", "每晚回归")])
@pytest.mark.parametrize("resolved_in", ["en", "zh-hans"])
def test_the_nightly_task_is_shown_and_found_in_either_language(operator, ticket, resolved_in, language, name):
    teach(operator, FACT)
    with translation.override(resolved_in):
        actions.resolve(operator, ticket)
    with translation.override(language):
        assert str(task := Task.objects.get()) == name
    assert start_named(operator, Named(task=name)).task_id == task.id


def test_an_annotator_judges_what_code_cannot(operator, annotator, advertiser, django_capture_on_commit_callbacks):
    ticket = label(annotator, make_case(advertiser), note="Say how long")
    teach(operator, "很快。")
    actions.resolve(operator, ticket)
    with django_capture_on_commit_callbacks(execute=True):
        actions.resolve(operator, ticket)
    review = waiting().get()
    assert (ticket.state, review.a["text"].splitlines()[0]) == (State.JUDGING, "很快。")
    assert "备注：Say how long" in review.guidance
    judge(annotator, review, Choice.FAIL, "Vague")
    assert (fresh(ticket).state, popups(advertiser)) == (State.IN_PROGRESS, [])
    assert "Vague" in ticket.history.last().text
    teach(operator)
    actions.resolve(operator, ticket)
    judge(annotator, waiting().get(), Choice.PASS)
    assert (fresh(ticket).state, len(popups(advertiser))) == (State.RESOLVED, 1)
    assert FACT in regression_set(operator.organisation).items.get().expectation.reference


def test_a_label_given_while_the_annotator_judges_is_replayed_too(operator, annotator, advertiser, colleague):
    ticket = label(annotator, make_case(advertiser))
    teach(operator, "很快。")
    actions.resolve(operator, ticket)
    label(annotator, make_case(colleague), must_contain=[FACT])
    judge(annotator, waiting().get(), Choice.PASS)
    run_jobs()
    assert (fresh(ticket).state, popups(advertiser)) == (State.IN_PROGRESS, [])


@pytest.mark.parametrize("limit", ["AT_ONCE", "SECONDS"])
def test_past_a_limit_a_job_replays(api, operator, advertiser, ticket, monkeypatch, limit):
    monkeypatch.setattr(resolving, limit, 0)
    teach(operator)
    client = api(operator)
    first, second = (client.post(f"/tickets/{ticket.id}/resolve") for _ in range(2))
    assert (first.status_code, first.json()["job_id"], popups(advertiser)) == (202, second.json()["job_id"], [])
    run_jobs()
    assert client.get(f"/jobs/{first.json()['job_id']}").json()["result"]["outcome"] == "resolved"
    assert len(popups(advertiser)) == 1


def test_an_asker_who_has_left_holds_it_back_only_if_nobody_else_asked(operator, advertiser, colleague, ticket):
    teach(operator)
    Member.objects.filter(id=advertiser.id).update(is_active=False)
    with pytest.raises(actions.StillFailing, match="disabled"):
        actions.resolve(operator, ticket)
    make_case(colleague)
    actions.resolve(operator, ticket)
    assert (len(popups(advertiser)), len(popups(colleague))) == (0, 1)
