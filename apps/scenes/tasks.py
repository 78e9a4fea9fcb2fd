"""Jobs and schedules register as they are imported."""

from datetime import timedelta

from apps.jobs.schedule import periodic
from apps.scenes import statistics
from apps.scenes.patrol import tasks as patrol  # noqa: F401
from apps.scenes.writing import tasks as writing  # noqa: F401

periodic("scenes.sweep", every=timedelta(minutes=10))(statistics.sweep)
