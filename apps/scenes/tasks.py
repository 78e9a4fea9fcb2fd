"""Jobs and schedules register as they are imported."""

from datetime import timedelta

from apps.jobs.schedule import periodic
from apps.scenes import shipped, statistics

periodic("scenes.install", every=timedelta(seconds=10))(shipped.install_where_due)
periodic("scenes.sweep", every=timedelta(minutes=10))(statistics.sweep)
