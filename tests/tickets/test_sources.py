import pytest

from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.datasets.models import Item
from apps.evaluation.runs.actions import save_task, start_run
from apps.evaluation.runs.definition import Definition
from apps.scenes.patrol.actions import patrol
from apps.stories.upkeep.models import Withdrawal
from apps.stories.upkeep.withdrawing import withdraw
from apps.tickets import actions
from apps.tickets.models import Source, State, Ticket
from tests.evaluation.cases.making import make_turn
from tests.jobs.helpers import run_jobs
from tests.scenes.defence.conftest import released  # noqa: F401
from tests.scenes.defence.test_patrol import watched  # noqa: F401
from tests.tickets.helpers import FACT, QUESTION, popups, teach, verbs

pytestmark = pytest.mark.usefixtures("scoped")


def test_a_task_below_its_threshold_has_one_ticket_until_a_run_passes(operator):
    item = Item(turns=[{"text": QUESTION}], expected={"must_contain": [FACT]})
    task = save_task(operator, Definition(dataset_id=create_dataset(operator, "Finance", [item]).id, threshold=0.9))

    def run():
        start_run(operator, task)
        run_jobs()

    actions.set_rules(operator, actions.RulesChange(from_evaluations=False))
    run()
    assert not Ticket.objects.exists()
    actions.set_rules(operator, actions.RulesChange(from_evaluations=True))
    run()
    run()
    ticket = Ticket.objects.get()
    assert (ticket.source, ticket.owner, verbs(ticket)) == (Source.EVALUATION, operator, ["open", "recur"])
    teach(operator)
    with pytest.raises(actions.StillFailing, match=r"Run 3 scored 0\.0%"):
        actions.resolve(operator, ticket)
    run()
    assert actions.resolve(operator, ticket).outcome == "resolved"


def test_a_patrols_ticket_is_patrolled_again_even_after_a_merge(operator, watched):  # noqa: F811
    scene, call = watched()
    call(stock=1)
    patrol(scene)
    actions.merge(operator, Ticket.objects.get(), into := actions.open_ticket(operator, "Cards"))
    with pytest.raises(actions.StillFailing, match="patrol"):
        actions.resolve(operator, into)
    call(left=3)
    actions.resolve(operator, into)
    assert (into.state, verbs(into)[-2:]) == (State.RESOLVED, ["clear", "resolve"])


def test_a_withdrawn_story_brings_the_runs_that_counted(scoped, operator, advertiser):
    story, turn = teach(operator), make_turn(advertiser, status="failed")
    counts = {"version": 1, "bad": 5, "judged": 5, "askers": 1}
    withdraw(Withdrawal(organisation=scoped, story=story, cause="failing", **counts), [turn.trace_id])
    ticket = Ticket.objects.get()
    with pytest.raises(actions.StillFailing, match="still offline"):
        actions.resolve(operator, ticket)
    teach(operator)
    actions.resolve(operator, ticket)
    assert (ticket.state, len(popups(advertiser))) == (State.RESOLVED, 1)
