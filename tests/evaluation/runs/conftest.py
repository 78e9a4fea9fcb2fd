import json

import pytest

from apps.agents.console.actions import save_version
from apps.agents.console.versions import latest, release_of
from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.datasets.models import Item
from apps.evaluation.runs import actions
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.models import Run
from apps.jobs.worker import execute

# The shipped glossary answers the first two, with no ad account and no model. Nothing answers the third.
CTR, CVR, NONSENSE = "什么是点击率", "什么是转化率", "紫色的大象会飞吗"


def item(text, **expected):
    return Item(turns=[{"text": text}], expected=expected)


def says(verdict, reason="because"):
    return json.dumps({"reason": reason, "verdict": verdict})


def worked(run):
    execute(run.job_id)
    return Run.objects.get(id=run.id)


def outcomes(run):
    return [each.outcome for each in run.results]


def blocking(operator, *terms):
    """The number of a draft configuration that declines questions with these terms."""
    based_on = latest(release_of(operator.organisation_id)).number
    return save_version(operator, {"guards": {"blocked_terms": list(terms)}}, based_on).number


@pytest.fixture
def task_of(scoped, operator):
    def make(*items, **fields):
        dataset = create_dataset(operator, f"set {Run.objects.count()} {len(made)}", items)
        made.append(dataset)
        return actions.save_task(operator, Definition(dataset_id=dataset.id, **fields))

    made = []
    return make


@pytest.fixture
def run_of(task_of, operator):
    return lambda *items, **fields: worked(actions.start_run(operator, task_of(*items, **fields)))


@pytest.fixture
def heard():
    """`heard(signal)` is the list of what it is sent with."""
    connected = []

    def listen(signal):
        calls = []
        connected.append((signal, receive := lambda **sent: calls.append(sent)))
        signal.connect(receive)
        return calls

    yield listen
    for signal, receive in connected:
        signal.disconnect(receive)
