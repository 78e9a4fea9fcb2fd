"""A real `adsteward up` with the demo, on the home whose database this process's models use too."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from django_scopes import scope

from apps.accounts.actions import issue_key
from apps.accounts.models import Member
from apps.jobs.models import UNFINISHED, Job
from apps.project.home import Home
from benchmarks.harness import fetch_embedder
from tests.instance import Instance, eventually


@contextmanager
def running(**environment: str) -> Iterator[tuple[Instance, Member]]:
    """It gives the instance once the help is indexed, and the demo's operator, inside their scope."""
    fetch_embedder()
    home = Home.current().path
    try:
        with Instance(folder=home, environment={"ADSTEWARD_SECRET_KEY": settings.SECRET_KEY, **environment}) as live:
            operator = Member.everyone.get(username="operator")
            try:
                with scope(organisation=operator.organisation):
                    live.http.headers["Authorization"] = f"Bearer {issue_key(operator, 'benchmark')}"
                    eventually(lambda: live.http.get("/api/v1/search/model").json()["state"] == "ready", seconds=600)
                    settle()
                    yield live, operator
            finally:
                connection.close()
                connection.close_pool()  # type: ignore[attr-defined]
    finally:
        shutil.rmtree(home, ignore_errors=True)


def settle() -> None:
    eventually(lambda: not Job.objects.filter(state__in=UNFINISHED, due_at__lte=Now()).exists(), seconds=600)
