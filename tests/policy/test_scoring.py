import pytest
from django_scopes import scope

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.agents.scoring.questions import questions
from apps.core.errors import Problem
from apps.project import first_start
from apps.project.score import report
from tests.jobs.helpers import run_jobs
from tests.policy.conftest import reply


@pytest.fixture
def organisation(db):
    first_start.populate(demo=True)
    run_jobs()
    return Member.everyone.get(username="operator").organisation


def test_every_question_reaches_the_model_and_only_right_answers_count(llm, organisation, capsys):
    with pytest.raises(Problem, match="It has: scripted"):
        report("other")
    first, *others = questions()
    with scope(organisation=organisation):
        account = AdAccount.objects.get()
        worst = first.facts[0].value(catalog_of(account), account.today())
    llm.play(reply(f"是{worst}。"), *[reply("I do not know.")] * len(others))
    report("scripted")
    printed = capsys.readouterr().out
    assert [line for line in printed.splitlines() if line.startswith("skip")] == []
    assert f"Right: {1 + sum(each.unanswerable for each in others)} of 30 " in printed


def test_without_the_demo_it_says_so(db):
    with pytest.raises(Problem, match="demo"):
        report("")
