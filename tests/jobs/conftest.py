import pytest

from apps.jobs.actions import enqueue
from tests.jobs import handlers


@pytest.fixture
def steps():
    yield handlers.steps
    handlers.steps.clear()


@pytest.fixture
def job(advertiser):
    return enqueue(handlers.greet(advertiser.id), advertiser, subject="<b>Ann</b>")
