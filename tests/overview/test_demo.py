import pytest

from apps.accounts.models import Notice
from apps.ads.demo import create_demo_account
from apps.agents.models import Conversation
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import Label
from apps.evaluation.labels.queues import waiting
from apps.evaluation.runs.models import Run
from apps.jobs import worker
from apps.jobs.actions import enqueue
from apps.overview import demo
from apps.overview.figures import figures_of
from apps.tickets import actions
from apps.tickets.models import Ticket


def test_the_demo_goes_from_real_answers_to_a_real_fix_and_survives_a_crash(operator, advertiser, scoped, monkeypatch):
    create_demo_account(operator.organisation, [advertiser])
    job = enqueue(demo.play(operator.id, advertiser.id), operator.organisation)
    with monkeypatch.context() as patched:
        patched.setattr(actions, "resolve", lambda *_: 1 / 0)
        worker.execute(job.id)
    job.refresh_from_db()
    assert job.state == "queued", job.error
    job.due_at = job.created_at.replace(year=2000)
    job.save()
    worker.execute(job.id)
    job.refresh_from_db()
    assert job.state == "succeeded", job.error

    before, after = Run.objects.filter(task=job.result["task_id"]).order_by("number")
    worker.execute(after.job_id)
    after.refresh_from_db()
    assert (before.score, after.score) == (pytest.approx(6 / 11), pytest.approx(7 / 11))
    assert [each.question for each in after.results.filter(change="mended")] == ["上周各计划的回血率"]
    tickets = [(each.kind, each.state, each.override_reason) for each in Ticket.objects.order_by("number")]
    assert tickets == [
        ("fault", "resolved", ""),
        ("fault", "open", ""),
        ("request", "proposed", ""),
        ("fault", "open", ""),
        ("request", "proposed", ""),
    ]
    assert [each.title for each in Ticket.objects.order_by("number")][3:] == [
        "“Payback multiple” is not understood",
        "Show what competitors spend",
    ]

    assert set(Label.objects.values_list("model", "settled")) == {("sample data", False)}
    assert waiting().count() == Case.objects.count() > Label.objects.count()
    assert not Conversation.objects.filter(member=advertiser).exists()
    assert not Notice.objects.filter(member=advertiser).exists()
    figures = figures_of(7)
    assert (figures.total.turns, figures.total.unsupported, figures.unanswered[0].count) == (16, 7, 2)
