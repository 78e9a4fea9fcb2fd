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
from apps.knowledge.actions.documents import write_document
from apps.knowledge.actions.sources import create_source

# The handbook answers the first two, with no ad account and no model. Nothing answers the third.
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
def handbook(scoped, operator):
    source = create_source(operator, "Handbook", "upload")
    write_document(operator, source, "ctr", CTR, "点击率是点击量除以展现量。")
    write_document(operator, source, "cvr", CVR, "转化率是成交笔数所占的比例。")


@pytest.fixture
def task_of(handbook, operator):
    def make(*items, **fields):
        dataset = create_dataset(operator, f"set {len(made)}", items)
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
