import gc
import os
import shutil

import psycopg
import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from xdist.scheduler import LoadFileScheduling

from apps.project.embedded.servers import running
from apps.project.home import Home

pytest_plugins = ["tests.cast", "tests.search.fixtures", "tests.loopback", "tests.tools.fixtures", "tests.scripted"]

JOURNEYS, FAULTS = "tests/journeys/", "tests/faults/"
# These go first, so that no worker is left alone with one of them at the end.
SLOWEST = (JOURNEYS, FAULTS, "tests/project/test_up.py", "tests/test_", "tests/project/", "tests/stories/evolution/")
MIGRATED = ("django_content_type", "auth_permission")  # filled by `migrate`, and by no test

hypothesis_settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")
    parser.addoption("--journeys-on-up", action="store_true", help="run the journeys on `adsteward up`, not a cluster")
    parser.addoption("--fuzz", type=int, default=1, help="try this many times more inputs in tests/security")
    parser.addoption("--fuzz-seed", type=int, default=0, help="try other inputs in tests/security")


class Scheduling(LoadFileScheduling):
    """A file goes to one worker, and so do the journeys and the faults, each of which share an instance."""

    def _split_scope(self, nodeid):
        return next((each for each in (JOURNEYS, FAULTS) if nodeid.startswith(each)), super()._split_scope(nodeid))


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits: for a process, a lease or the browser."""
    return (yield) + 1


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    def place(item):
        rank = next((n for n, path in enumerate(SLOWEST) if item.nodeid.startswith(path)), len(SLOWEST))
        # The browser opens late, since its event loop keeps the ORM and asyncio.run from working.
        return rank, "chromium" in item.fixturenames

    items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so the collector need not walk it again and again
    gc.set_threshold(100_000)  # and memory matters less here than in a server


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which --no-skips does not allow.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def servers():
    """PostgreSQL and Valkey. Every test that uses the database gets them; a test of Valkey alone asks for this."""
    home = Home.current()
    try:
        with running(home):
            if not os.environ.get("DATABASE_URL"):
                with psycopg.connect(home.database_url, autocommit=True) as connection:
                    connection.execute("ALTER SYSTEM SET fsync = off")
                    connection.execute("SELECT pg_reload_conf()")
            yield
    finally:
        shutil.rmtree(home.path, ignore_errors=True)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers):
    """pytest-django asks for this just before it creates the test database."""


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """Empty the tables after a test that commits. Django's TRUNCATE makes a new file for each table and index."""

    def delete_every_row(_test):
        tables = connection.introspection.django_table_names(only_existing=True, include_views=False)
        names = [connection.ops.quote_name(name) for name in tables if name not in MIGRATED]
        with transaction.atomic(), connection.cursor() as cursor:  # foreign keys are checked at the end
            cursor.execute(f"LOCK TABLE {', '.join(names)}")  # wait for any thread that is still writing
            cursor.execute(";".join(f"DELETE FROM {name}" for name in names))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_every_row)
        yield


@pytest.fixture(autouse=True)
def default_language():
    """A request through the test client leaves its language active on the thread."""
    translation.deactivate()
