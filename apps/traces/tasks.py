from datetime import timedelta

from apps.jobs.schedule import periodic
from apps.traces import tallies
from apps.traces.retention import tasks as _retention  # noqa: F401

periodic("traces.fold", every=timedelta(seconds=30))(tallies.fold)
