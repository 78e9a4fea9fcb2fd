import psycopg
import pytest
from django.db import OperationalError, connection
from psycopg import errors
from psycopg_pool import PoolTimeout

from apps.agents import controller
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.core.outages import is_outage
from apps.traces.models import Trace


def fail(cause):
    with connection.wrap_database_errors:
        raise cause


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        (psycopg.OperationalError("server closed the connection unexpectedly"), True),
        (PoolTimeout(), True),
        (errors.AdminShutdown(), True),
        (errors.TooManyConnections(), True),
        (errors.DeadlockDetected(), False),
        (errors.QueryCanceled(), False),
    ],
)
def test_only_a_server_that_is_away_is_an_outage(cause, expected):
    with pytest.raises(OperationalError) as raised:
        fail(cause)
    assert is_outage(raised.value) is expected


def test_an_outage_is_not_stored_as_a_failed_answer(scoped, advertiser, monkeypatch):
    def run(_request):
        yield fail(errors.AdminShutdown())

    monkeypatch.setattr(controller, "AGENTS", [controller.Agent("away", 0, "away", run)])
    with pytest.raises(OperationalError):
        answer(open_turn(advertiser, "spend"))
    assert not Trace.objects.exists()
