"""Periodic work for test_cluster.py. While a test wants it, each firing pops up, and names its due time."""

import time
from datetime import timedelta

from django.db import connection

from apps.accounts.models import Member
from apps.accounts.notices import AskAgain, notify
from apps.jobs.models import Schedule
from apps.jobs.schedule import periodic

WANTED = "probe.wanted"


@periodic("probe", every=timedelta(seconds=1))
def fire():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM jobs_schedule WHERE name = %s FOR KEY SHARE", [WANTED])
        if not cursor.rowcount:
            return
    due = Schedule.objects.get(name="probe").due_at
    notify(Member.everyone.get(username="advertiser"), f"Probe {due}", ask_again=AskAgain("spend yesterday"))
    time.sleep(1.1)  # the other scheduler's tick comes meanwhile
