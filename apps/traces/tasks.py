from datetime import timedelta

from apps.jobs.schedule import periodic
from apps.traces import tallies

periodic("traces.fold", every=timedelta(seconds=30))(tallies.fold)
